package round

import (
	"slices"
	"time"

	"drumhero/game/kit"
	"drumhero/game/take"
)

const (
	// longestHesitation is the most real time before the signal that pauses for which a player is taken to have
	// stopped in order to give it. Notes that went by earlier than that were missed.
	longestHesitation = 3 * time.Second
	// signalDelay is the most real time that the application takes to act on the signal.
	signalDelay = time.Second
)

// signalStart returns the index of the first stroke of the signal that pauses, if the events end in its Pause.
// Otherwise, as when a spare pad paused, it returns their number.
func (r *Round) signalStart(events []take.Event) int {
	if len(events) == 0 || events[len(events)-1].Action != kit.Pause {
		return len(events)
	}
	since, strokes := events[len(events)-1].Time-r.config.inSong(kit.SignalSpan), 0
	for i, e := range slices.Backward(events) {
		if e.Action != kit.Press || e.Doubt != kit.None {
			continue
		}
		if e.Time < since || !e.Lane.Cymbal() {
			break
		}
		strokes++
		if strokes == kit.SignalStrokes {
			return i
		}
	}
	return len(events)
}

// undoSignal takes a round that the signal has just paused back to where the player stopped playing, so that
// the notes that went by meanwhile come again. The caller holds the scheduler's lock.
func (r *Round) undoSignal() {
	tr := r.transport.Load()
	scripted := slices.ContainsFunc(tr.players, func(p *player) bool { return p.scripted })
	if scripted || r.config.jam() {
		return
	}
	back := tr.held
	for _, p := range tr.players {
		back = min(back, r.stoppedAt(tr, p))
	}
	if back == tr.held {
		return
	}
	for _, p := range tr.players {
		p.judgeAgain(p.rules, back)
	}
	r.steer(func(tr *transport) { tr.held, tr.times.from = back, back })
}

// stoppedAt returns the run-on time at which a player stopped to give the signal, or else the time that is held.
func (r *Round) stoppedAt(tr *transport, p *player) time.Duration {
	p.performance.Lock()
	defer p.performance.Unlock()
	events := p.performance.events
	for len(events) > 0 && events[len(events)-1].Action != kit.Pause { // A pad may have been struck since.
		if events[len(events)-1].Time < tr.held-r.config.inSong(signalDelay) {
			return tr.held
		}
		events = events[:len(events)-1]
	}
	start := r.signalStart(events)
	if start == len(events) || p.chart.Keyed {
		return tr.held
	}

	stopped := max(events[start].Time-r.config.inSong(longestHesitation), tr.times.from)
	for _, e := range slices.Backward(events[:start]) {
		if e.Time+r.config.window() < stopped {
			break
		}
		if e.Action == kit.Press && !e.Dropped { // A note that the stroke rushed has been played too.
			stopped = max(stopped, e.Time+1, e.Time-r.config.inSong(e.Offset)+time.Millisecond)
		}
	}
	return min(stopped, events[start].Time)
}
