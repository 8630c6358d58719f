package session

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/game/take"
)

// A Jam is a session of free play, whose loop is kept along with its takes.
type Jam struct {
	*Session
	// Jam is for the looper and its control. The seat is changed through the session.
	Jam *jam.Jam
}

// NewJam prepares a jam on the rig's output, with its calibration. It is slow.
func NewJam(services Services, c jam.Config) *Jam {
	c.Output = services.Rig.Output()
	c.Correction = services.Rig.Correction
	j := jam.New(c)
	s := around(services, j.Round())
	s.recorder.loop = jam.NewLoopSaver(j, services.Store)
	return &Jam{Session: s, Jam: j}
}

// Input plays a gesture at once, or works the looper with it.
func (j *Jam) Input(in kit.Input) { j.Jam.Input(in) }

// Change moves the player to another part or kit while the music plays on. That ends a take and begins another.
func (j *Jam) Change(now time.Time, seat jam.NextSeat) {
	j.recorder.next(func() []*take.Take { return []*take.Take{j.Jam.Change(now, seat)} })
}

// LooperControl returns what works the looper for a player whose kit has some pads.
func (s *Settings) LooperControl(pads chart.Lanes) jam.Footswitch {
	return jam.Footswitch{Pad: jam.PadOn(pads, s.LoopPad), Sustain: s.LoopSustain}
}
