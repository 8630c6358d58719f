package audio

import (
	"fmt"
	"math/bits"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"drumhero/xmtools/mix"
)

// CanBeExclusive reports whether Options.Exclusive does anything on this platform.
const CanBeExclusive = true

const advice = "connect speakers or headphones, or choose another output in Settings"

// Devices lists the outputs.
func Devices() (devices []Device, err error) {
	err = withCOM(func(enumerator *comObject) error {
		var endpoints []endpoint
		endpoints, devices, err = listEndpoints(enumerator)
		for _, e := range endpoints {
			e.release()
		}
		return err
	})
	return devices, err
}

// wasapiStream plays through WASAPI, on one thread that waits for the device and mixes only then.
type wasapiStream struct {
	*engine
	device endpoint
	client *wasapiClient
	event  windows.Handle
	// The thread takes a new buffer size from resizes. It closes ended when it has let go of the device.
	resizes chan time.Duration
	ended   chan struct{}
}

func openNative(o Options) (*engine, error) {
	if bits.UintSize < 64 { // There a time would have to be passed as two arguments.
		return nil, fmt.Errorf("%w for a 32-bit build", errNoDriver)
	}
	s := &wasapiStream{resizes: make(chan time.Duration), ended: make(chan struct{})}
	opened := make(chan error, 2)
	go func() {
		defer close(s.ended)
		opened <- withCOM(func(enumerator *comObject) error {
			return s.run(enumerator, o, func() { opened <- nil })
		})
	}()
	if err := <-opened; err != nil {
		return nil, err
	}
	return s.start(s), nil
}

// run opens the output that the options name, calls opened, and plays until the engine stops or the device fails.
func (s *wasapiStream) run(enumerator *comObject, o Options, opened func()) error {
	endpoints, devices, err := listEndpoints(enumerator)
	for _, e := range endpoints {
		defer e.release()
	}
	if err != nil {
		return err
	}
	i, err := choose(devices, o.Device)
	if err != nil {
		return err
	}
	err = s.open(endpoints[i], o, Status{Device: devices[i].Name, Wireless: endpoints[i].wireless()})
	if err != nil {
		return fmt.Errorf("%s would not open: %w", devices[i].Name, err)
	}
	if o.Device == "" && devices[i].Default {
		go s.keepWhile(isDefault(endpoints[i].id()))
	}
	opened()
	s.play()
	return nil
}

// isDefault returns a test of whether an output is the default one.
func isDefault(id string) func() bool {
	return func() bool {
		current := id
		_ = withCOM(func(enumerator *comObject) error { // If COM fails, the stream is left alone.
			current = defaultEndpointID(enumerator)
			return nil
		})
		return current == id
	}
}

func (s *wasapiStream) open(device endpoint, o Options, status Status) (err error) {
	s.device = device
	s.event, err = windows.CreateEvent(nil, 0, 0, nil)
	if err != nil {
		return err
	}
	s.client, err = startClient(device, o.Exclusive, o.Buffer, s.event)
	if err != nil {
		_ = windows.CloseHandle(s.event)
		return err
	}
	status.Driver, status.Exclusive, status.Retimed = "wasapi", o.Exclusive, true
	s.engine = newEngine(s.client.rate(), status)
	s.noteSizes()
	return nil
}

func (s *wasapiStream) noteSizes() {
	s.buffer.Store(s.rate.Duration(s.client.queue + s.client.period))
	s.latency.Store(s.client.latencyAfter(0))
	s.disturbed.Store(s.now())
}

// play serves the device until the engine stops or the device fails, and then lets go of it.
func (s *wasapiStream) play() {
	defer func() { _ = windows.CloseHandle(s.event) }()
	defer func() { s.client.release() }()
	defer s.fail(errLost)
	defer prioritizeThread()()
	// Go's clock on Windows moves only with the system's timer, which otherwise ticks every 15.6 ms.
	_ = windows.TimeBeginPeriod(1)
	defer func() { _ = windows.TimeEndPeriod(1) }()
	for s.failure.Load() == nil {
		select {
		case buffer := <-s.resizes:
			if s.restart(buffer) != nil {
				return
			}
		default:
		}
		const patienceMS = 100
		state, err := windows.WaitForSingleObject(s.event, patienceMS)
		switch {
		case err != nil:
			return
		case state == windows.WAIT_OBJECT_0:
			err = s.serve()
		default: // An unplugged device sets no event, but fails every call.
			err = s.client.client.call(clientGetCurrentPadding, uintptr(unsafe.Pointer(&s.client.padding)))
		}
		if err != nil {
			return
		}
	}
}

// serve mixes what the queue lacks.
func (s *wasapiStream) serve() error {
	stereo, err := s.client.wanted()
	if err != nil || len(stereo) == 0 {
		return err
	}
	// WASAPI reports no dropouts, but there has been one if the whole buffer has had time to play since the last visit.
	if s.started.Load() && s.quietFor() > s.buffer.Load() && s.now() > s.disturbed.Load()+settleTime/4 {
		s.ranDry()
	}
	s.latency.Store(s.client.latencyAfter(mix.Frame(len(stereo) / 2)))
	s.fill(stereo)
	return s.client.write(stereo)
}

func (s *wasapiStream) restart(buffer time.Duration) error {
	s.client.release()
	next, err := startClient(s.device, s.client.exclusive, buffer, s.event)
	if err != nil {
		return err
	}
	s.client = next
	if next.rate() != s.rate {
		return errLost
	}
	s.noteSizes()
	return nil
}

func (s *wasapiStream) resize(buffer time.Duration) {
	select {
	case s.resizes <- buffer:
	case <-s.ended:
	}
}

func (s *wasapiStream) close() error {
	<-s.ended
	return nil
}

// prioritizeThread has Windows schedule the calling thread as it does a studio program's, until undo is called.
func prioritizeThread() (undo func()) {
	if setThreadTask.Find() != nil {
		return func() {}
	}
	var index uint32
	task, _, _ := setThreadTask.Call(uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("Pro Audio"))),
		uintptr(unsafe.Pointer(&index)))
	return func() { _, _, _ = revertThreadTask.Call(task) }
}
