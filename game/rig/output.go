package rig

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/audio"
	"drumhero/xmtools/mix"
)

// retryScans is how many scans pass between tries for an output that is missing.
const retryScans = 6

// sound keeps an output open.
type sound struct {
	open func(audio.Options) audio.Output
	list func() ([]audio.Device, error)
	// buffer is the command line's, or zero.
	buffer  atomic.Int64
	current atomic.Pointer[audio.Output]

	mu sync.Mutex
	// asked is what was wanted when current was opened.
	asked audio.Options
	// substitute reports that the default was opened because the wanted output was missing.
	substitute bool
	// lost reports that the player has been told that there is no sound.
	lost  bool
	scans int
	auto  autoBuffer
}

// Output returns the open output. After an OutputBack notice it is another.
func (r *Rig) Output() audio.Output { return *r.sound.current.Load() }

// Outputs lists the outputs to choose from. It asks the system, so it is not for every frame.
func (r *Rig) Outputs() ([]audio.Device, error) { return r.sound.list() }

// fixedBuffer returns the buffer that the command line or the player has fixed, or zero if it sizes itself.
func (r *Rig) fixedBuffer() time.Duration {
	return cmp.Or(time.Duration(r.sound.buffer.Load()), r.Settings().Buffer())
}

// scanOutput reopens the output if it has gone or another is wanted, and otherwise tends its buffer.
func (r *Rig) scanOutput() {
	s := &r.sound
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.closed() {
		return
	}
	wanted := r.Settings().output()
	wanted.Buffer = r.fixedBuffer()
	s.scans++
	retry := s.scans%retryScans == 0
	switch {
	case s.current.Load() == nil:
		r.use(s.openBest(wanted))
	case wanted != s.asked || s.substitute && retry && s.connected(wanted.Device):
		r.Output().Close() // First, since one of the two may be exclusive.
		r.use(s.openBest(wanted))
	case r.Output().Status().Err == nil:
		if s.lost { // It had only stalled.
			r.use(r.Output())
		}
		s.auto.update(r.Output().Status())
	case !s.lost || retry:
		old := r.Output()
		r.reportLoss(old.Status())
		if old.Status().Exclusive {
			old.Close() // Even a stream that has stopped keeps the device from its successor.
		}
		next := s.openBest(wanted)
		if next.Status().Err == nil {
			old.Close()
			r.use(next)
		} else if next != old {
			next.Close()
		}
	}
}

// openBest opens what is wanted or, failing that, the nearest thing that makes a sound.
func (s *sound) openBest(wanted audio.Options) audio.Output {
	s.asked, s.substitute = wanted, false
	out := s.open(wanted)
	if out.Status().Err != nil && wanted.Exclusive {
		out.Close()
		wanted.Exclusive = false
		out = s.open(wanted)
	}
	if out.Status().Err != nil && wanted.Device != "" {
		out.Close()
		s.substitute = !s.connected(wanted.Device) // One that is there and will not open is not worth more tries.
		wanted.Device = ""
		out = s.open(wanted)
	}
	return out
}

func (s *sound) connected(name string) bool {
	devices, _ := s.list()
	return slices.ContainsFunc(devices, func(d audio.Device) bool { return d.Name == name })
}

func (r *Rig) use(out audio.Output) {
	r.sound.auto.stop()
	if r.sound.asked.Buffer == 0 {
		r.sound.auto.follow(out)
	}
	r.setVolumes(out)
	first := r.sound.current.Swap(&out) == nil
	r.sound.lost = false
	if status := out.Status(); status.Err != nil {
		r.reportLoss(status)
	} else if !first {
		r.notify(Notice{Event: OutputBack, Device: status.Device})
	}
}

func (r *Rig) reportLoss(status audio.Status) {
	if !r.sound.lost && status.Err != nil {
		r.sound.lost = true
		r.notify(Notice{Event: OutputLost, Device: status.Device, Err: status.Err})
	}
}

func (r *Rig) setVolumes(out audio.Output) {
	for bus, gain := range r.Settings().gains() {
		out.Do(mix.Command{Op: mix.SetBus, Bus: mix.Bus(bus), Gain: gain})
	}
}

func (s *sound) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.auto.stop()
	return (*s.current.Load()).Close()
}
