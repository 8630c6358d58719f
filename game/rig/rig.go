// Package rig is the player's equipment as one thing: the sound output and every kit, connected
// without being asked and reconnected when they return, with the settings and calibration that go with them.
package rig

import (
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/audio"
	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/store"
)

// scanPeriod is how often the rig looks for devices that have come or gone.
const scanPeriod = 250 * time.Millisecond

// Options holds what the command line sets for one run, and what tests replace.
type Options struct {
	// Port is part of a port's name, or the path of a raw MIDI device or FIFO. Empty is every port.
	Port string
	// Buffer takes the place of the saved buffer, until the player chooses one.
	Buffer time.Duration

	// Output, if set, is used in place of a sound device.
	Output audio.Output
	// MIDI, if set, is used in place of the system's ports. See package miditest.
	MIDI midi.Driver
}

// Rig is the open equipment. Any goroutine may call its methods.
type Rig struct {
	settings *store.Doc[Settings]
	saved    *store.Doc[savedKits]
	sound    sound
	ports    ports

	listener atomic.Pointer[func(kit.Input)]
	watcher  atomic.Pointer[chan Sighting]
	// lastPlayed is the device of the latest stroke.
	lastPlayed struct {
		sync.Mutex
		device string
		isKit  bool
	}
	notices chan Notice

	stop     chan struct{}
	stopOnce sync.Once
	scanning sync.WaitGroup
}

// Open opens the output and the MIDI ports. It never fails: what is wrong arrives as a Notice.
func Open(s *store.Store, o Options) *Rig {
	return open(s, o, audio.Open, audio.Devices)
}

func open(
	s *store.Store, o Options, openOutput func(audio.Options) audio.Output, outputs func() ([]audio.Device, error),
) *Rig {
	r := &Rig{
		settings: OpenSettings(s),
		saved:    openKits(s),
		notices:  make(chan Notice, 32),
		stop:     make(chan struct{}),
	}
	r.sound.open, r.sound.list = openOutput, outputs
	r.sound.auto.store = s
	r.sound.buffer.Store(int64(o.Buffer))
	if o.Output != nil {
		r.sound.open = func(audio.Options) audio.Output { return o.Output }
		r.sound.list = func() ([]audio.Device, error) { return nil, nil }
	}
	r.ports.choose(o)
	r.Scan()
	r.scanning.Go(func() {
		ticker := time.NewTicker(scanPeriod)
		defer ticker.Stop()
		for {
			select {
			case <-r.stop:
				return
			case <-ticker.C:
				r.Scan()
			}
		}
	})
	return r
}

// Scan looks now for devices that have come or gone. The rig does so by itself several times a second.
func (r *Rig) Scan() {
	r.scanOutput()
	r.scanPorts()
}

func (r *Rig) closed() bool {
	select {
	case <-r.stop:
		return true
	default:
		return false
	}
}

// Close closes every device.
func (r *Rig) Close() error {
	r.stopOnce.Do(func() { close(r.stop) })
	r.scanning.Wait()
	r.ports.close()
	return r.sound.close()
}

// Listen sets the one listener, or none. It is called at once on the input's own thread,
// so two devices may call it at the same time. It must not wait.
func (r *Rig) Listen(listener func(kit.Input)) { r.listener.Store(&listener) }

// Send passes an input to the listener. Keys, controllers and touches enter here.
func (r *Rig) Send(in kit.Input) {
	if in.Device == "" {
		in.Device = in.Source.String()
	}
	in.DrumsOff = r.settings != nil && r.Settings().DrumsOff // A warm-up has no settings.
	if listener := r.listener.Load(); listener != nil && *listener != nil {
		(*listener)(in)
	}
	if in.Action == kit.Press {
		r.lastPlayed.Lock()
		r.lastPlayed.device, r.lastPlayed.isKit = in.Device, in.FromKit()
		r.lastPlayed.Unlock()
	}
}
