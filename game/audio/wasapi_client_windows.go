package audio

import (
	"cmp"
	"errors"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"drumhero/xmtools/mix"
)

// referenceTime is WASAPI's unit of time.
const referenceTime = 100 * time.Nanosecond

// wasapiClient is an initialized IAudioClient. Its buffer cannot change, so a resize makes another.
type wasapiClient struct {
	client, renderer, clock *comObject
	exclusive               bool
	format                  waveFormat
	// The device takes a period at a time, and the client keeps queue frames waiting for it.
	period, queue mix.Frame
	// leastLatency is what the stream adds to the queue, by its own account.
	leastLatency time.Duration
	written      mix.Frame
	stereo       []float32

	// The calls that are made in every period put their results here, so that nothing is allocated.
	padding                             uint32
	data                                *byte
	position, positionsPerSecond        uint64
	positionTime, ticks, ticksPerSecond int64
}

// startClient starts to play on a device, with about the buffer asked for. Windows then sets event in each period.
func startClient(device endpoint, exclusive bool, buffer time.Duration, event windows.Handle) (*wasapiClient, error) {
	c := &wasapiClient{exclusive: exclusive}
	err := c.initialize(device, buffer)
	if err == nil {
		err = c.start(event)
	}
	if err != nil {
		c.release()
		return nil, err
	}
	return c, nil
}

func (c *wasapiClient) rate() mix.Rate { return mix.Rate(c.format.rate) }

// renew replaces the client, which cannot be initialized twice even if the first try failed.
func (c *wasapiClient) renew(device endpoint) (err error) {
	c.client.release()
	c.client, err = device.activate()
	return err
}

func (c *wasapiClient) initialize(device endpoint, buffer time.Duration) error {
	err := c.renew(device)
	if err != nil {
		return err
	}
	c.format, err = mixFormat(c.client)
	if err != nil {
		return err
	}
	var usual, least time.Duration // The call gives these in reference time.
	err = c.client.call(clientGetDevicePeriod, uintptr(unsafe.Pointer(&usual)), uintptr(unsafe.Pointer(&least)))
	if err != nil {
		return err
	}
	if c.exclusive {
		return c.initializeExclusive(device, max(buffer/2, least*referenceTime))
	}
	frames := c.rate().Frames(buffer, 1)
	if c.initializeShortPeriod(frames / 2) {
		c.queue = c.period
		return nil
	}
	if err := c.renew(device); err != nil {
		return err
	}
	// While Windows plays one period, the queue holds the rest of the buffer.
	c.period = c.rate().Frames(usual*referenceTime, 1)
	c.queue = max((frames+c.period/2)/c.period-1, 1) * c.period
	return c.initializeAs(shareModeShared, c.rate().Duration(c.queue+c.period), 0)
}

func (c *wasapiClient) initializeAs(mode uintptr, buffer, period time.Duration) error {
	rounded := func(d time.Duration) uintptr { return uintptr((d + referenceTime/2) / referenceTime) }
	return c.client.call(clientInitialize, mode, streamFlagEventCallback, rounded(buffer), rounded(period),
		uintptr(unsafe.Pointer(&c.format)), 0)
}

// initializeShortPeriod asks for a shared stream with a period under the usual 10 ms, and reports whether it got one.
// That needs Windows 10, a driver that offers one, and no other program holding the device at another period.
func (c *wasapiClient) initializeShortPeriod(wanted mix.Frame) bool {
	client, err := c.client.get(unknownQueryInterface, &iidAudioClient3)
	if err != nil {
		return false
	}
	defer client.release()
	var usual, step, least, most uint32
	err = client.call(clientGetSharedModeEnginePeriod, uintptr(unsafe.Pointer(&c.format)),
		uintptr(unsafe.Pointer(&usual)), uintptr(unsafe.Pointer(&step)),
		uintptr(unsafe.Pointer(&least)), uintptr(unsafe.Pointer(&most)))
	if err != nil || step == 0 {
		return false
	}
	period := max((uint32(wanted)+step-1)/step*step, least)
	c.period = mix.Frame(period)
	return period < usual && client.call(clientInitializeSharedAudioStream, streamFlagEventCallback,
		uintptr(period), uintptr(unsafe.Pointer(&c.format)), 0) == nil
}

// initializeExclusive takes the device. Windows makes two buffers of one period, and plays one while the other is filled.
func (c *wasapiClient) initializeExclusive(device endpoint, period time.Duration) error {
	if err := c.chooseExclusiveFormat(); err != nil {
		return err
	}
	refusal := c.initializeAs(shareModeExclusive, period, period)
	if refusal != nil && !errors.Is(refusal, errBufferNotAligned) {
		return refusal
	}
	var frames uint32 // After that refusal, this is the nearest size that the hardware takes.
	if err := c.client.call(clientGetBufferSize, uintptr(unsafe.Pointer(&frames))); err != nil {
		return err
	}
	c.period, c.queue = mix.Frame(frames), mix.Frame(frames)
	if refusal == nil {
		return nil
	}
	if err := c.renew(device); err != nil {
		return err
	}
	return c.initializeAs(shareModeExclusive, c.rate().Duration(c.period), c.rate().Duration(c.period))
}

// chooseExclusiveFormat finds samples that the hardware takes, since in exclusive mode Windows converts nothing.
func (c *wasapiClient) chooseExclusiveFormat() (err error) {
	mixed := c.format
	for _, channels := range []int{2, int(mixed.channels)} {
		for _, f := range []pcmFormat{
			{channels, 4, 32, true}, {channels, 4, 32, false}, {channels, 4, 24, false},
			{channels, 3, 24, false}, {channels, 2, 16, false},
		} {
			c.format = mixed.with(f)
			err = c.client.call(clientIsFormatSupported, shareModeExclusive, uintptr(unsafe.Pointer(&c.format)), 0)
			if err == nil {
				return nil
			}
		}
	}
	return err
}

func (c *wasapiClient) start(event windows.Handle) error {
	var size uint32
	var latency time.Duration // The call gives this in reference time.
	var rendererErr, clockErr error
	c.renderer, rendererErr = c.client.get(clientGetService, &iidRenderClient)
	c.clock, clockErr = c.client.get(clientGetService, &iidAudioClock)
	if err := cmp.Or(rendererErr, clockErr); err != nil {
		return err
	}
	err := cmp.Or(
		c.client.call(clientSetEventHandle, uintptr(event)),
		c.client.call(clientGetBufferSize, uintptr(unsafe.Pointer(&size))),
		c.client.call(clientGetStreamLatency, uintptr(unsafe.Pointer(&latency))),
		c.clock.call(clockGetFrequency, uintptr(unsafe.Pointer(&c.positionsPerSecond))),
	)
	if err != nil {
		return err
	}
	_, _, _ = performanceFrequency.Call(uintptr(unsafe.Pointer(&c.ticksPerSecond)))
	c.queue = min(c.queue, mix.Frame(size))
	c.leastLatency = max(latency*referenceTime, c.rate().Duration(c.period))
	c.stereo = make([]float32, 2*c.queue)
	if err := c.write(c.stereo); err != nil { // A stream that starts empty starts with a dropout.
		return err
	}
	return c.client.call(clientStart)
}

// wanted returns room for as many stereo frames as the queue now lacks.
func (c *wasapiClient) wanted() ([]float32, error) {
	if c.exclusive {
		return c.stereo, nil
	}
	err := c.client.call(clientGetCurrentPadding, uintptr(unsafe.Pointer(&c.padding)))
	return c.stereo[:2*max(c.queue-mix.Frame(c.padding), 0)], err
}

// latencyAfter returns how long it will be until the last of some more frames is heard.
func (c *wasapiClient) latencyAfter(frames mix.Frame) time.Duration {
	least := c.rate().Duration(c.queue) + c.leastLatency
	err := c.clock.call(clockGetPosition, uintptr(unsafe.Pointer(&c.position)), uintptr(unsafe.Pointer(&c.positionTime)))
	if err != nil || c.position == 0 || c.positionsPerSecond == 0 {
		return least
	}
	// The position is that of the sample at the speakers, and comes with the time at which it was read.
	_, _, _ = performanceCounter.Call(uintptr(unsafe.Pointer(&c.ticks)))
	seconds := func(count, perSecond float64) time.Duration {
		return time.Duration(count / perSecond * float64(time.Second))
	}
	age := seconds(float64(c.ticks), float64(c.ticksPerSecond)) - time.Duration(c.positionTime)*referenceTime
	heard := seconds(float64(c.position), float64(c.positionsPerSecond)) + min(max(age, 0), c.leastLatency)
	// On some drivers the position runs on through a dropout, and from then on would give too little.
	return max(c.rate().Duration(c.written+frames)-heard, least)
}

func (c *wasapiClient) write(stereo []float32) error {
	frames, format := len(stereo)/2, c.format.pcm()
	if err := c.renderer.call(rendererGetBuffer, uintptr(frames), uintptr(unsafe.Pointer(&c.data))); err != nil {
		return err
	}
	format.encode(unsafe.Slice(c.data, frames*format.frameSize()), stereo)
	c.written += mix.Frame(frames)
	return c.renderer.call(rendererReleaseBuffer, uintptr(frames), 0)
}

func (c *wasapiClient) release() {
	if c.client != nil {
		_ = c.client.call(clientStop) // It may never have started.
	}
	c.clock.release()
	c.renderer.release()
	c.client.release()
	c.clock, c.renderer, c.client = nil, nil, nil
}
