package kit

import (
	"time"

	"drumhero/game/chart"
)

// Settled is how long after a Press it may still be withdrawn.
const Settled = faintStampWindow

const (
	// A hard stroke can shake another pad into a note of up to crosstalkShare percent of its velocity.
	hardVelocity    = 80
	crosstalkShare  = 33
	crosstalkWindow = 10 * time.Millisecond
	// Both bounce windows end before the 50 ms of a roll at 20 strokes a second. A flam's
	// faint stroke comes first, so it is no bounce.
	stickBounce  = 30 * time.Millisecond
	beaterBounce = 40 * time.Millisecond
	bounceShare  = 45
	// Stamping the hi-hat pedal can send a hi-hat note of any strength within stampWindow after the pedal's own
	// note, and a faint one within faintStampWindow on either side of it.
	stampWindow      = 20 * time.Millisecond
	faintStampWindow = 30 * time.Millisecond
	// grabWindow is how long after a cymbal is grabbed the grab's faint note may come.
	grabWindow = 40 * time.Millisecond
)

// stroke is a note-on. Sent is the kit's velocity, and velocity the same on the chart's scale.
type stroke struct {
	pad                 Pad
	key, sent, velocity uint8
	at                  time.Duration
}

// within reports whether the stroke happened, and no longer than window before at.
func (s stroke) within(window, at time.Duration) bool { return s.sent > 0 && at-s.at <= window }

func (s stroke) faint() bool { return s.velocity <= softVelocity }

// shakes reports whether the stroke is hard enough to have caused a faint one on another pad.
func (s stroke) shakes(faint stroke) bool {
	return s.velocity >= hardVelocity && int(faint.sent)*100 <= int(s.sent)*crosstalkShare
}

// moment is when something last happened, if it has.
type moment struct {
	at       time.Duration
	happened bool
}

func (m moment) within(window, at time.Duration) bool { return m.happened && at-m.at <= window }

// filter finds the notes that a player did not mean.
type filter struct {
	// real holds each lane's latest stroke that was neither doubted nor withdrawn. standing is true while no later
	// Press has come on the lane: only then can the stroke still be withdrawn.
	real     [chart.NumLanes]stroke
	standing [chart.NumLanes]bool
	grabbed  [chart.NumLanes]moment
	stamped  moment
}

// judge returns the reason, if any, to think that a stroke was not meant. A stroke that was meant withdraws the faint
// strokes just before it on other pads, as its crosstalk.
func (f *filter) judge(s stroke, p *Profile, emit func(Gesture)) Doubt {
	lane := s.pad.Lane()
	doubt := f.doubt(s, p)
	if doubt == None {
		for other, faint := range f.real {
			if !p.KeepFaint && chart.Lane(other) != lane && s.shakes(faint) {
				f.withdraw(chart.Lane(other), crosstalkWindow, s.at, Crosstalk, emit)
			}
		}
		f.real[lane] = s
	}
	f.standing[lane] = doubt == None
	return doubt
}

func (f *filter) doubt(s stroke, p *Profile) Doubt {
	lane := s.pad.Lane()
	switch {
	case lane == chart.HiHat && f.stamped.within(stampWindow, s.at):
		return WithPedal
	case lane == chart.HiHat && s.faint() && f.stamped.within(faintStampWindow, s.at):
		return WithPedal
	case s.faint() && f.grabbed[lane].within(grabWindow, s.at):
		return Grab
	case s.sent < p.Floors[lane]:
		return BelowFloor
	case p.KeepFaint:
		return None
	}
	bounce := stickBounce
	if lane == chart.Kick {
		bounce = beaterBounce
	}
	if last := f.real[lane]; last.within(bounce, s.at) && int(s.sent)*100 <= int(last.sent)*bounceShare {
		return Bounce
	}
	for _, hard := range f.real {
		if hard.within(crosstalkWindow, s.at) && hard.shakes(s) {
			return Crosstalk
		}
	}
	return None
}

// stamp notes that the hi-hat pedal has sounded.
func (f *filter) stamp(at time.Duration, emit func(Gesture)) {
	f.stamped = moment{at, true}
	window := crosstalkWindow
	if f.real[chart.HiHat].faint() {
		window = faintStampWindow
	}
	f.withdraw(chart.HiHat, window, at, WithPedal, emit)
}

// grab notes that a cymbal has been choked.
func (f *filter) grab(lane chart.Lane, at time.Duration, emit func(Gesture)) {
	f.grabbed[lane] = moment{at, true}
	if f.real[lane].faint() {
		f.withdraw(lane, crosstalkWindow, at, Grab, emit)
	}
}

// withdraw takes back a lane's latest Press, if it came no longer than window before at.
func (f *filter) withdraw(lane chart.Lane, window, at time.Duration, why Doubt, emit func(Gesture)) {
	if s := f.real[lane]; f.standing[lane] && s.within(window, at) {
		f.real[lane], f.standing[lane] = stroke{}, false
		emit(Gesture{Action: Withdraw, Lane: lane, Key: s.key, Velocity: s.velocity, Doubt: why})
	}
}
