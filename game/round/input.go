package round

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/take"
)

// Input judges and sounds a gesture at once. During a pause a drum is only sounded,
// and a key, whose release may never come, is not.
func (r *Round) Input(in kit.Input) {
	tr, p := r.lockPlayer(in.Device)
	if p == nil {
		return
	}
	defer p.performance.Unlock()
	at := in.At.Add(-r.config.correction(in.Device))
	t := tr.times.timeAt(at)
	switch {
	case tr.stopped || p.chart.Keyed && !tr.running || tr.asleep(at):
		return
	case p.pads != nil && !in.Piano:
		r.playPad(tr, p, in, t)
	case !p.chart.Keyed || in.Source == kit.MIDI:
		r.play(tr, p, in, t)
	}
	p.publish(t)
}

// lockPlayer locks the performance of the player who listens to a device, if there is one.
// It returns that player, and the transport that was in force once the lock was held.
func (r *Round) lockPlayer(device string) (*transport, *player) {
	for {
		tr := r.transport.Load()
		p := tr.playerOf(device)
		if p == nil {
			return tr, nil
		}
		p.performance.Lock()
		if r.transport.Load() == tr {
			return tr, p
		}
		p.performance.Unlock()
	}
}

// playerOf returns the player who listens to a device, or nil.
func (tr *transport) playerOf(device string) *player {
	var open *player
	for _, p := range tr.players {
		switch {
		case p.scripted:
		case p.Device == device:
			return p
		case p.Device == "" && open == nil:
			open = p
		}
	}
	return open
}

// play carries out a player's live gesture at a run-on time. The caller holds the performance's lock.
func (r *Round) play(tr *transport, p *player, in kit.Input, t time.Duration) {
	perf := &p.performance
	in.Open = in.Open || r.opensByItself(p, in, t)
	event, counts := r.admit(tr, p, take.Event{Time: t, Gesture: in.Gesture})
	outcome := judge.Outcome{Ruling: judge.Ruling{Dropped: in.Doubt != kit.None && !p.chart.Keyed}}
	if counts {
		outcome = perf.rule(event)
	}
	p.sound(perf.voicer, r.sinkFor(tr, p, in), 0, in.Gesture, outcome)
	p.show(tr.times.out.Clock(in.At), in.Gesture, outcome)
	if !counts {
		return
	}
	p.keep(event, outcome)
	if in.Action == kit.Pause && r.config.jam() {
		perf.events = perf.events[:r.signalStart(perf.events)]
	}
	if outcome.Grade != judge.Pending || r.config.jam() && in.Action == kit.Press {
		perf.countStroke(in)
	}
}

// opensByItself reports a stroke on an open hi-hat's note from a touch screen or a game controller.
// Those have one pad for the hi-hat, which plays whichever is written.
func (r *Round) opensByItself(p *player, in kit.Input, t time.Duration) bool {
	onePad := in.Source == kit.Touch || in.Source == kit.Controller
	if !r.config.JudgeOpen || !onePad || in.Lane != chart.HiHat {
		return false
	}
	note := p.performance.judge.WouldHit(t, in.Gesture)
	return note != nil && note.Open
}

// admit reports whether an event belongs in the take, and returns it as the take keeps it. Strokes played along with
// the count-in are left out, since their times lie before the song or in music that was already played.
func (r *Round) admit(tr *transport, p *player, event take.Event) (take.Event, bool) {
	early := tr.times.from - event.Time
	rushed := early <= r.config.window()
	switch {
	case !tr.running || event.Time > r.config.closes():
		return event, false
	case early <= 0:
		return event, true
	// A pedal that is down holds the first notes, and a downbeat that is rushed is still part of a jam.
	case event.Action == kit.SustainOn || event.Action == kit.SustainOff || rushed && r.config.jam():
		event.Time = tr.times.from
		return event, true
	}
	return event, rushed && (event.Action != kit.Press || p.performance.judge.WouldHit(event.Time, event.Gesture) != nil)
}
