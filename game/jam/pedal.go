package jam

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// Footswitch is what works the looper from the player's instrument, and so makes no sound. The zero Footswitch is nothing.
type Footswitch struct {
	// Pad is one of Pads, on a kit or a game controller.
	Pad kit.Pad
	// Sustain is a keyboard's sustain pedal, or a footswitch that sends the same.
	Sustain bool
}

// Pads lists the pads that can work the looper, those that grooves need least first. The crash is not
// among them, since the signal that pauses would undo layers.
var Pads = []kit.Pad{kit.Tom3, kit.Tom2, kit.Tom1, kit.Ride, kit.HatPedal}

// PadsOn appends to a list the Pads that a kit has.
func PadsOn(list []kit.Pad, has chart.Lanes) []kit.Pad {
	for _, pad := range Pads {
		if onKit(has, pad) {
			list = append(list, pad)
		}
	}
	return list
}

// PadOn returns the wanted pad if a kit has it, and else one of its toms, or Unmapped.
// The ride and the hi-hat pedal belong to grooves, so they work the looper only by the player's choice.
func PadOn(has chart.Lanes, wanted kit.Pad) kit.Pad {
	for _, pad := range [...]kit.Pad{wanted, kit.Tom3, kit.Tom2, kit.Tom1} {
		if onKit(has, pad) {
			return pad
		}
	}
	return kit.Unmapped
}

func onKit(has chart.Lanes, p kit.Pad) bool { return p.Lane() == kit.NoLane || has.Has(p.Lane()) }

const (
	// A second stroke within doubleStroke undoes, unless it is within bounce and so part of the first.
	doubleStroke = 350 * time.Millisecond
	bounce       = 70 * time.Millisecond
	// firm is the least velocity that cannot be another pad's crosstalk, which is known too late to take back.
	firm = 40
)

type pedal struct {
	Footswitch
	last time.Time
}

// SetFootswitch chooses what works the looper.
func (j *Jam) SetFootswitch(c Footswitch) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.pedal.Footswitch = c
}

func (p *pedal) takes(in kit.Input) bool {
	switch {
	case in.Action == kit.SustainOn:
		return p.Sustain
	case in.Piano || in.Source == kit.Keyboard || in.Source == kit.Touch || p.Pad == kit.Unmapped:
		return false
	case p.Pad == kit.HatPedal:
		return in.Action == kit.Pedal
	}
	return in.Lane == p.Pad.Lane()
}

// work takes a gesture of the footswitch. The caller holds mu.
func (j *Jam) work(in kit.Input) {
	if in.Action == kit.Pedal { // It still closes the hi-hat.
		closing := in
		closing.Action = kit.Choke
		j.round.Input(closing)
	}
	struck := in.Action == kit.Press && in.Doubt == kit.None && (in.Velocity == 0 || in.Velocity >= firm)
	since := in.At.Sub(j.pedal.last)
	switch {
	case !struck && in.Action != kit.Pedal && in.Action != kit.SustainOn, since < bounce:
	case since < doubleStroke:
		j.Looper.Undo(in.At)
		j.pedal.last = in.At.Add(-doubleStroke)
	default:
		j.Looper.Step(in.At)
		j.pedal.last = in.At
	}
}
