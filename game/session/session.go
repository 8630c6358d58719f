// Package session sets up, pauses and saves a round or a jam, by the same rules for the window and the
// command line. What is played is saved every two seconds, on a goroutine that no stroke waits for.
package session

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/collector"
)

// Services are what a session is played on and kept in.
type Services struct {
	Store   *store.Store
	Rig     *rig.Rig
	History *take.History
}

// A Session is a round on the player's devices, whose takes are kept as they are played.
// Any goroutine may call Run, Advance, Input, Pauses, Pause and Save. The other methods are for one at a time.
type Session struct {
	// Round is for views, effects and skips. It is resumed and stopped through the session.
	Round *round.Round

	rig      *rig.Rig
	recorder *recorder
	// devices names what each live seat listens to. An empty name is every device.
	devices []string

	// lostKit and lostOutput report the devices that paused the round and have not come back.
	lostKit, lostOutput bool
	// silent means that there was no output from the start, so there is none to wait for.
	silent bool
}

// New prepares a round on the rig's output, with its calibration. It may have to chart the song, which is slow.
func New(services Services, c round.Config) (*Session, error) {
	for _, seat := range c.Seats {
		if !Connected(services.Rig, seat.Device) {
			return nil, fmt.Errorf("%s is not connected: plug it in, or choose another device", seat.Device)
		}
	}
	c.Output = services.Rig.Output()
	c.Correction = services.Rig.Correction
	return around(services, round.New(c)), nil
}

func around(services Services, r *round.Round) *Session {
	var devices []string
	for _, seat := range r.Config().Seats {
		if !seat.Autoplay && seat.Script == nil {
			devices = append(devices, seat.Device)
		}
	}
	return &Session{
		devices:  devices,
		Round:    r,
		rig:      services.Rig,
		recorder: newRecorder(services, r),
		silent:   services.Rig.Output().Status().Err != nil,
	}
}

// Resume counts in and plays on the present output, from the start or from a pause, even if a device is missing.
func (s *Session) Resume(now time.Time) {
	s.lostKit, s.lostOutput = false, false
	s.Round.Resume(now, s.rig.Output())
}

// Pause silences the round and holds its place.
func (s *Session) Pause(now time.Time) { s.Round.Pause(now) }

// Run keeps a started session sounding and saved, in real time, until it is stopped or finished.
// Garbage collection, the main cause of dropouts, is held off meanwhile.
func (s *Session) Run() {
	defer collector.Hold()()
	ended := make(chan struct{})
	var saving sync.WaitGroup
	saving.Go(func() { s.recorder.run(ended) })
	s.Round.Run()
	close(ended)
	saving.Wait()
}

// Advance does what Run would have done by an instant, for a caller on a virtual clock.
func (s *Session) Advance(now time.Time) {
	s.Round.Advance(now)
	s.recorder.saveIfDue(now)
}

// Live reports whether anyone is playing, and not only watching.
func (s *Session) Live() bool { return len(s.devices) > 0 }

// Input judges and sounds a gesture at once.
func (s *Session) Input(in kit.Input) { s.Round.Input(in) }

// Pauses reports whether an input is a kit's signal to pause. From a keyboard that plays a melody it is only music.
func (s *Session) Pauses(in kit.Input) bool {
	return in.Action == kit.Pause && !s.Round.Keyed(in.Device)
}

// Heed pauses the round if a notice is of a device that it cannot go on without, and reports whether it is.
// A new output pauses it too, as a round moves to one only when it is resumed.
func (s *Session) Heed(now time.Time, n rig.Notice) (pauses bool) {
	switch n.Event {
	case rig.KitLost:
		pauses = s.listensTo(n.Device)
		s.lostKit = s.lostKit || pauses
	case rig.KitCame:
		s.lostKit = s.lostKit && !s.listensTo(n.Device)
	case rig.OutputLost:
		pauses = !s.silent
		s.lostOutput = pauses
	case rig.OutputBack:
		pauses = true
		s.lostOutput, s.silent = false, false
	default:
	}
	if pauses {
		s.Pause(now)
	}
	return pauses
}

func (s *Session) listensTo(device string) bool {
	return slices.Contains(s.devices, "") || slices.Contains(s.devices, device)
}

// Waiting reports whether a device whose loss paused the round is still missing.
func (s *Session) Waiting() bool { return s.lostKit || s.lostOutput }

// Stop ends the round, finished or not, and returns a take for each seat. Save must follow.
func (s *Session) Stop(now time.Time) []*take.Take { return s.StopAfter(now, 0) }

// StopAfter is Stop for a loop whose takes are to hold only so many whole passes, or with zero all that was played.
func (s *Session) StopAfter(now time.Time, passes int) []*take.Take {
	return s.recorder.end(func() []*take.Take { return s.Round.StopAfter(now, passes) })
}

// Save writes the takes that have ended and any loop, and waits for the disk.
// It reports whether anything was worth keeping. After an error the store holds that in memory, and tries again.
func (s *Session) Save(now time.Time) (kept bool, err error) { return s.recorder.finish(now) }
