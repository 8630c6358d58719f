//go:build unix

package audio

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"

	"drumhero/internal/check"
)

// fakeMac is Core Audio with a microphone, speakers and Bluetooth headphones. It spells out Apple's constants,
// and reads structures by their offsets, so that it shares no mistake with the driver.
type fakeMac struct {
	sync.Mutex
	epoch time.Time
	// properties holds the bytes of each, by its object, and its selector and scope.
	properties map[fakeProperty][]byte
	unit       map[[2]uint32][]byte
	// refuseStart and mute are faults: an error, and a unit that starts but never calls.
	refuseStart, mute bool
	stop              chan struct{}
	disposed          bool
	// lose is how many frames the device will pass over, and onset the instant at which sound was first heard.
	lose  float64
	onset time.Time
}

type fakeProperty struct {
	object uint32
	name   string
}

const (
	microphone, speakers, headphones = 10, 20, 30
	// These are the speakers', in frames at 48 kHz.
	fakeSafetyOffset, fakeDeviceLatency, fakeStreamLatency = 48, 96, 480
)

func bytesOf[T any](values ...T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

func at[T any](p unsafe.Pointer, offset int) *T { return (*T)(unsafe.Add(p, offset)) }

func letters(p unsafe.Pointer, offset int) string {
	n := *at[uint32](p, offset)
	return string([]byte{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(n)})
}

func newFakeMac() *fakeMac {
	m := &fakeMac{epoch: time.Now(), unit: map[[2]uint32][]byte{}, properties: map[fakeProperty][]byte{
		{1, "dev#glob"}:            bytesOf[uint32](microphone, speakers, headphones),
		{1, "dOutglob"}:            bytesOf[uint32](speakers),
		{speakers, "saftoutp"}:     bytesOf[uint32](fakeSafetyOffset),
		{speakers, "ltncoutp"}:     bytesOf[uint32](fakeDeviceLatency),
		{speakers + 1, "ltncglob"}: bytesOf[uint32](fakeStreamLatency),
		{headphones, "tranglob"}:   []byte("eulb"),
		{microphone, "lnamglob"}:   bytesOf[uintptr](microphone),
	}}
	for device, least := range map[uint32]float64{speakers: 15, headphones: 256} {
		m.set(device, "lnamglob", bytesOf(uintptr(device)))
		m.set(device, "stm#outp", bytesOf(device+1))
		m.set(device, "livnglob", bytesOf[uint32](1))
		m.set(device, "nsrtglob", bytesOf(48000.0))
		m.set(device, "fsizglob", bytesOf[uint32](512))
		m.set(device, "fsz#glob", bytesOf(least, 4096))
	}
	return m
}

func (m *fakeMac) set(object uint32, name string, value []byte) {
	m.Lock()
	defer m.Unlock()
	m.properties[fakeProperty{object, name}] = slices.Clone(value)
}

func (m *fakeMac) get(object uint32, name string) []byte {
	m.Lock()
	defer m.Unlock()
	return m.properties[fakeProperty{object, name}]
}

func (m *fakeMac) hal() *hal {
	const refused, unitHandle = -50, 7
	name := func(a *halAddress) string { return letters(unsafe.Pointer(a), 0) + letters(unsafe.Pointer(a), 4) }
	return &hal{
		propertySize: func(object uint32, a *halAddress, _ uint32, _ unsafe.Pointer, size *uint32) int32 {
			*size = uint32(len(m.get(object, name(a))))
			return 0
		},
		getProperty: func(object uint32, a *halAddress, _ uint32, _ unsafe.Pointer, size *uint32, data unsafe.Pointer) int32 {
			value := m.get(object, name(a))
			if len(value) != int(*size) {
				return refused
			}
			copy(unsafe.Slice((*byte)(data), *size), value)
			return 0
		},
		setProperty: func(object uint32, a *halAddress, _ uint32, _ unsafe.Pointer, size uint32, data unsafe.Pointer) int32 {
			m.set(object, name(a), unsafe.Slice((*byte)(data), size))
			return 0
		},
		findComponent: func(_ uintptr, d *componentDescription) uintptr {
			p := unsafe.Pointer(d)
			if letters(p, 0)+letters(p, 4)+letters(p, 8) != "auouahalappl" || unsafe.Sizeof(*d) != 20 {
				return 0
			}
			return 1
		},
		newUnit: func(_ uintptr, unit *uintptr) int32 {
			*unit = unitHandle
			return 0
		},
		setUnitProperty: func(_ uintptr, property, scope, _ uint32, data unsafe.Pointer, size uint32) int32 {
			m.unit[[2]uint32{property, scope}] = slices.Clone(unsafe.Slice((*byte)(data), size))
			return 0
		},
		initializeUnit: func(uintptr) int32 {
			const linearPCM, packedFloat = 0x6C70636D, 9
			want := append(bytesOf(48000.0), bytesOf[uint32](linearPCM, packedFloat, 8, 1, 8, 2, 32, 0)...)
			if !slices.Equal(m.unit[[2]uint32{8, 1}], want) {
				return refused
			}
			return 0
		},
		startUnit: func(uintptr) int32 {
			if m.refuseStart {
				return refused
			}
			if !m.mute {
				m.stop = make(chan struct{})
				device := *at[uint32](unsafe.Pointer(&m.unit[[2]uint32{2000, 0}][0]), 0)
				go m.play(device, *at[uintptr](unsafe.Pointer(&m.unit[[2]uint32{23, 1}][0]), 8), m.stop)
			}
			return 0
		},
		stopUnit: func(uintptr) int32 {
			if m.stop != nil {
				m.stop <- struct{}{}
			}
			return 0
		},
		disposeUnit: func(unit uintptr) int32 {
			m.disposed = unit == unitHandle
			return 0
		},
		takeString: func(s uintptr) string {
			return map[uintptr]string{microphone: "Microphone", speakers: "Speakers", headphones: "Pods"}[s]
		},
		until: func(hostTime uint64) time.Duration { return time.Duration(hostTime) - time.Since(m.epoch) },
	}
}

// play calls back a period and a safety offset before each period is due at the hardware, and sometimes later.
func (m *fakeMac) play(device uint32, context uintptr, stop chan struct{}) {
	start, sampleTime := time.Since(m.epoch), 1000.0
	timeOf := func(frames float64) time.Duration { return start + time.Duration(frames*float64(time.Second)/48000) }
	for n := 0; ; n++ {
		frames := *at[uint32](unsafe.Pointer(&m.get(device, "fsizglob")[0]), 0)
		late := time.Duration(n%4) * 300 * time.Microsecond
		select {
		case <-stop:
			return
		case <-time.After(timeOf(sampleTime-float64(frames)-fakeSafetyOffset) + late - time.Since(m.epoch)):
		}
		out := make([]float32, 2*frames)
		stamp, list := unsafe.Pointer(new(halTimeStamp)), unsafe.Pointer(new(halBufferList))
		*at[float64](stamp, 0), *at[uint64](stamp, 8), *at[uint32](stamp, 56) = sampleTime, uint64(timeOf(sampleTime)), 3
		*at[uint32](list, 0), *at[uint32](list, 8), *at[uint32](list, 12), *at[*float32](list, 16) = 1, 2, 8*frames, &out[0]
		renderForUnit(context, new(uint32), (*halTimeStamp)(stamp), 0, frames, (*halBufferList)(list))

		m.Lock()
		first := slices.IndexFunc(out, func(sample float32) bool { return sample != 0 })
		if first >= 0 && m.onset.IsZero() {
			m.onset = m.epoch.Add(timeOf(sampleTime + float64(first/2) + fakeDeviceLatency + fakeStreamLatency))
		}
		sampleTime += float64(frames) + m.lose
		m.lose = 0
		m.Unlock()
	}
}

// onMac runs a test with an output of a fake Mac open.
func onMac(t *testing.T, device string, test func(*testing.T, *fakeMac, *engine)) {
	synctest.Test(t, func(t *testing.T) {
		m := newFakeMac()
		e, err := m.hal().open(Options{Device: device, Buffer: DefaultBuffer})
		check.OK(t, err)
		defer e.Close()
		test(t, m, e)
	})
}

func TestCoreAudioListsOnlyOutputs(t *testing.T) {
	_, devices := newFakeMac().hal().outputs()
	check.Same(t, devices, []Device{{"Speakers", true}, {"Pods", false}})
}

func TestCoreAudiosClockIsTrueThroughAResizeAndADropout(t *testing.T) {
	onMac(t, "", func(t *testing.T, m *fakeMac, e *engine) {
		check.Same(t, e.Status().Buffer, 5*ms)
		e.Resize(10 * ms)
		time.Sleep(2 * time.Second)
		m.Lock()
		m.lose = 480
		m.Unlock()
		time.Sleep(2 * time.Second)
		start := e.Do(tone(t, 1))
		time.Sleep(100 * ms)
		m.Lock()
		defer m.Unlock()
		if miss := e.Clock(m.onset) - e.rate.Duration(start); miss.Abs() > ms/5 {
			t.Errorf("the clock is %v out when the tone is heard", miss)
		}
		s := e.Status()
		if s.Buffer != 10*ms || (s.Latency-23*ms).Abs() > ms || s.Dropouts != 1 || s.Wireless || s.Idle || s.Err != nil {
			t.Errorf("the status is %+v", s)
		}
	})
}

func TestCoreAudioKnowsBluetoothAndKeepsToItsLeastPeriod(t *testing.T) {
	onMac(t, "Pods", func(t *testing.T, _ *fakeMac, e *engine) {
		if s := e.Status(); !s.Wireless || (s.Buffer-e.rate.Duration(512)).Abs() > time.Microsecond {
			t.Errorf("the status is %+v", s)
		}
	})
}

func TestCoreAudioGivesUpADeviceThatNoLongerSuits(t *testing.T) {
	for _, c := range []struct {
		opened string
		change fakeProperty
		to     []byte
		lost   bool
	}{
		{"", fakeProperty{1, "dOutglob"}, bytesOf[uint32](headphones), true},
		{"Speakers", fakeProperty{1, "dOutglob"}, bytesOf[uint32](headphones), false},
		{"Speakers", fakeProperty{speakers, "livnglob"}, bytesOf[uint32](0), true},
		{"Speakers", fakeProperty{speakers, "nsrtglob"}, bytesOf(44100.0), true},
	} {
		onMac(t, c.opened, func(t *testing.T, m *fakeMac, e *engine) {
			m.set(c.change.object, c.change.name, c.to)
			time.Sleep(1500 * ms)
			if err := e.Status().Err; errors.Is(err, errLost) != c.lost {
				t.Errorf("with %q open, a change of %s gave %v", c.opened, c.change.name, err)
			}
		})
	}
}

func TestTheTrialFailsADriverThatRefusesOrStaysSilent(t *testing.T) {
	for want, fault := range map[string]func(*fakeMac){
		"":                                   func(*fakeMac) {},
		"Speakers would not open: error -50": func(m *fakeMac) { m.refuseStart = true },
		"the output asks for no sound":       func(m *fakeMac) { m.mute = true },
	} {
		synctest.Test(t, func(t *testing.T) {
			m := newFakeMac()
			fault(m)
			got := ""
			if err := trial(m.hal().open); err != nil {
				got = err.Error()
			}
			if got != want || !m.disposed {
				t.Errorf("got %q, want %q; the unit was disposed of: %v", got, want, m.disposed)
			}
		})
	}
}

func TestATrialThatCrashesOrHangsIsAFailure(t *testing.T) {
	check.OK(t, tryBy([]string{"true"}, time.Minute))
	crash := tryBy([]string{"sh", "-c", "echo bad pointer; echo at some path; kill -SEGV $$"}, time.Minute)
	if crash == nil || !strings.HasSuffix(crash.Error(), ": bad pointer") {
		t.Errorf("a crash gave %v", crash)
	}
	if hang := tryBy([]string{"sleep", "60"}, 50*ms); hang == nil || !strings.Contains(hang.Error(), "hung") {
		t.Errorf("a hang gave %v", hang)
	}
}
