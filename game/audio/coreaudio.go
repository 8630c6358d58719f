//go:build unix

package audio

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"drumhero/xmtools/mix"
)

// mostPeriodFrames is the most that the output unit is allowed to ask for at once.
const mostPeriodFrames = 4096

// coreAudioStream plays through a HAL output unit, which calls back on Core Audio's own real-time thread.
type coreAudioStream struct {
	*engine
	hal    *hal
	device uint32
	unit   uintptr
	// number is how the callback finds the stream, as C may not keep a pointer to it.
	number uintptr
	// hardwareLatency lies past the time that a callback is given, and safetyOffset before it.
	hardwareLatency, safetyOffset atomicDuration
	// nextSampleTime is the device's time for the next callback, if it loses no frames. Zero is unknown.
	nextSampleTime float64
}

var (
	coreAudioStreams sync.Map // of *coreAudioStream, by number
	coreAudioOpened  atomic.Uintptr
)

// open plays on the output that the options name.
func (h *hal) open(o Options) (*engine, error) {
	ids, devices := h.outputs()
	i, err := choose(devices, o.Device)
	if err != nil {
		return nil, err
	}
	s := &coreAudioStream{hal: h, device: ids[i], number: coreAudioOpened.Add(1)}
	rate := s.deviceRate()
	if rate <= 0 {
		return nil, fmt.Errorf("%s has no sample rate", devices[i].Name)
	}
	wireless := []uint32{transportBluetooth.number(), transportBluetoothLE.number(), transportAirPlay.number()}
	s.engine = newEngine(rate, Status{
		Driver: "coreaudio", Device: devices[i].Name, Retimed: true,
		Wireless: slices.Contains(wireless, halValue[uint32](h, s.device, halTransport, scopeGlobal)),
	})
	coreAudioStreams.Store(s.number, s)
	if err := s.startUnit(o.Buffer); err != nil {
		_ = s.close()
		return nil, fmt.Errorf("%s would not open: %w", devices[i].Name, err)
	}
	mustBeDefault := o.Device == "" && devices[i].Default
	go s.keepWhile(func() bool {
		s.readLatencies()
		alive := halValue[uint32](h, s.device, halAlive, scopeGlobal) != 0
		return alive && s.deviceRate() == rate && (!mustBeDefault || h.defaultOutput() == s.device)
	})
	return s.start(s), nil
}

func (s *coreAudioStream) deviceRate() mix.Rate {
	return mix.Rate(math.Round(halValue[float64](s.hal, s.device, halRate, scopeGlobal)))
}

func (s *coreAudioStream) startUnit(buffer time.Duration) error {
	h := s.hal
	component := h.findComponent(0, &componentDescription{
		kind: unitTypeOutput.number(), subtype: unitSubtypeHAL.number(), maker: unitMakerApple.number(),
	})
	if component == 0 {
		return errors.New("the system has no output unit")
	}
	format := streamDescription{
		rate: float64(s.rate), format: formatLinear.number(), flags: formatIsFloat | formatIsPacked,
		packetSize: frameBytes, framesPerPacket: 1, frameSize: frameBytes, channels: 2, bits: 32,
	}
	status := h.newUnit(component, &s.unit)
	for _, step := range []func() int32{
		func() int32 { return setUnit(s, unitCurrentDevice, unitScopeGlobal, s.device) },
		func() int32 { return setUnit(s, unitStreamFormat, unitScopeInput, format) },
		func() int32 { return setUnit(s, unitMostFrames, unitScopeGlobal, uint32(mostPeriodFrames)) },
		func() int32 {
			return setUnit(s, unitRenderCallback, unitScopeInput, callbackDescription{h.renderCallback, s.number})
		},
		func() int32 {
			s.resize(buffer)
			return h.initializeUnit(s.unit)
		},
		func() int32 { return h.startUnit(s.unit) },
	} {
		if status == 0 {
			status = step()
		}
	}
	if status != 0 {
		return fmt.Errorf("error %d", status)
	}
	return nil
}

type unitProperty interface {
	uint32 | streamDescription | callbackDescription
}

// setUnit sets a property of the unit's element 0, which is its side toward the speakers.
func setUnit[T unitProperty](s *coreAudioStream, property, scope uint32, value T) int32 {
	return s.hal.setUnitProperty(s.unit, property, scope, 0, unsafe.Pointer(&value), uint32(unsafe.Sizeof(value)))
}

// resize makes the period half of the buffer: one period plays while the next is mixed.
// The setting is this program's own, and changes nothing for others.
func (s *coreAudioStream) resize(buffer time.Duration) {
	period := uint32(min(s.rate.Frames(buffer/2, 1), mostPeriodFrames))
	if limits := halValue[[2]float64](s.hal, s.device, halPeriodRange, scopeGlobal); limits[1] > 0 {
		period = min(max(period, uint32(limits[0])), uint32(limits[1]))
	}
	at := halAddress{selector: halPeriod.number(), scope: scopeGlobal.number()}
	s.hal.setProperty(s.device, &at, 0, nil, 4, unsafe.Pointer(&period)) // If it is refused, the old period serves.
	s.readLatencies()
}

// readLatencies is repeated while the stream plays, as a Bluetooth device changes its latency.
func (s *coreAudioStream) readLatencies() {
	read := func(object uint32, property, scope fourCC) time.Duration {
		return s.rate.Duration(mix.Frame(halValue[uint32](s.hal, object, property, scope)))
	}
	latency := read(s.device, halLatency, scopeOutput)
	if streams := s.hal.objects(s.device, halStreams, scopeOutput); len(streams) > 0 {
		latency += read(streams[0], halLatency, scopeGlobal)
	}
	s.hardwareLatency.Store(latency)
	s.safetyOffset.Store(read(s.device, halSafetyOffset, scopeOutput))
	s.buffer.Store(2 * read(s.device, halPeriod, scopeGlobal))
}

// renderForUnit is the AURenderCallback of every stream.
//
//nolint:unparam,nolintlint // Core Audio takes a status from it.
func renderForUnit(number uintptr, _ *uint32, stamp *halTimeStamp, _, frames uint32, list *halBufferList) int32 {
	if list == nil || list.count != 1 || list.first.data == nil {
		return 0
	}
	out := unsafe.Slice(list.first.data, list.first.size/4)
	found, ok := coreAudioStreams.Load(number)
	if !ok || list.first.channels != 2 || len(out) < 2*int(frames) {
		clear(out)
		return 0
	}
	found.(*coreAudioStream).serve(stamp, out[:2*frames])
	return 0
}

// serve mixes frames, of which the first will reach the hardware at the stamp's time.
func (s *coreAudioStream) serve(stamp *halTimeStamp, out []float32) {
	frames := mix.Frame(len(out) / 2)
	if stamp.flags&sampleTimeValid != 0 {
		skipped := s.nextSampleTime != 0 && stamp.sampleTime > s.nextSampleTime+1
		if skipped && s.now() > s.disturbed.Load()+settleTime/4 {
			s.ranDry()
		}
		s.nextSampleTime = stamp.sampleTime + float64(frames)
	}
	wait := s.rate.Duration(frames) + s.safetyOffset.Load()
	if stamp.flags&hostTimeValid != 0 {
		// A time that is far off is some driver's mistake, and would throw the clock out.
		if stated := s.hal.until(stamp.hostTime); (stated - wait).Abs() < MaxBuffer {
			wait = stated
		}
	}
	s.latency.Store(wait + s.rate.Duration(frames) + s.hardwareLatency.Load())
	s.fill(out)
}

func (s *coreAudioStream) close() error {
	if s.unit != 0 {
		s.hal.stopUnit(s.unit) // It waits for a callback that is under way.
		s.hal.disposeUnit(s.unit)
	}
	coreAudioStreams.Delete(s.number)
	return nil
}
