package round

import (
	"time"

	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/take"
)

// Input judges and sounds a gesture at once. During a pause a drum is only sounded,
// and a key, whose release may never come, is not.
func (r *Round) Input(in kit.Input) {
	at := in.At.Add(-r.config.correction(in.Device))
	r.mutex.Lock()
	defer r.mutex.Unlock()
	p := r.seatOf(in.Device)
	switch {
	case p == nil || r.takes != nil || p.chart.Keyed && !r.running || r.asleep(at):
	case p.pads != nil && !in.Piano:
		r.playPad(p, in, r.line.timeAt(at))
	case !p.chart.Keyed || in.Source == kit.MIDI:
		r.play(p, in, r.line.timeAt(at))
	}
}

// play carries out a player's live gesture at a run-on time. The caller holds mutex.
func (r *Round) play(p *player, in kit.Input, t time.Duration) {
	event, counts := r.admit(p, take.Event{Time: t, Gesture: in.Gesture})
	outcome := judge.Outcome{Dropped: in.Doubt != kit.None && !p.chart.Keyed}
	if counts {
		outcome = p.judge.Play(event.Time, in.Gesture)
	}
	p.sound(r.liveLine(in.Gesture), 0, in.Gesture, outcome)
	p.show(r.line.out.Clock(in.At), in.Gesture, outcome)
	if counts {
		p.keep(event)
	}
	if counts && in.Action == kit.Pause && r.config.free() {
		p.forgetSignal(t - r.config.inSong(kit.SignalSpan))
	}
	if outcome.Grade != judge.Pending || counts && r.config.free() && in.Action == kit.Press {
		p.countStroke(in)
	}
}

// admit returns an event as the take would keep it, and whether it does. Playing along with the count-in costs
// nothing and leaves no trace: its times belong to music that has been played already, or come before the song.
func (r *Round) admit(p *player, event take.Event) (take.Event, bool) {
	early := r.line.from - event.Time
	rushed := early <= r.config.window()
	switch {
	case !r.running || event.Time > r.config.closes():
		return event, false
	case early <= 0:
		return event, true
	// A pedal that is down holds the first notes, and a downbeat that is rushed is still part of a jam.
	case event.Action == kit.SustainOn || event.Action == kit.SustainOff || rushed && r.config.free():
		event.Time = r.line.from
		return event, true
	}
	return event, rushed && (event.Action != kit.Press || p.judge.WouldHit(event.Time, event.Gesture))
}

// forgetSignal takes out of a jam's take the strokes that made up the gesture that pauses, which began no earlier than since.
func (p *player) forgetSignal(since time.Duration) {
	first := len(p.events)
	for strokes := 0; first > 0 && strokes < kit.SignalStrokes && p.events[first-1].Time >= since; first-- {
		if e := p.events[first-1]; e.Action == kit.Press && e.Doubt == kit.None {
			if !e.Lane.Cymbal() {
				return // It was a spare pad that paused.
			}
			if strokes++; strokes == kit.SignalStrokes {
				p.events = p.events[:first-1]
			}
		}
	}
}

// seatOf returns the player who listens to a device, or nil.
func (r *Round) seatOf(device string) *player {
	var open *player
	for _, p := range r.players {
		switch {
		case p.tape != nil:
		case p.Device == device:
			return p
		case p.Device == "" && open == nil:
			open = p
		}
	}
	return open
}
