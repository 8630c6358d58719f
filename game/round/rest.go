package round

import (
	"time"

	"drumhero/game/judge"
)

const (
	// shownRest is the shortest real wait for a note that is counted down on screen.
	shownRest = 7 * time.Second
	// afterSkip is the least real time that a skip leaves before the next note.
	afterSkip = 2500 * time.Millisecond
	// shortestSkip is the least that is worth skipping.
	shortestSkip = time.Second
)

// rest is a stretch with nothing for any player to do.
type rest struct {
	// from is the last note before it or the span's start, and to the next note or the round's end.
	from, to time.Duration
	// first means that no note comes before it, and final that none follows.
	first, final bool
}

// restAt returns the rest that a run-on time falls in, however short.
func (r *Round) restAt(tr *transport, t time.Duration) rest {
	found := rest{from: r.config.Span.From, to: r.config.end(), first: true, final: true}
	for _, p := range tr.players {
		if p.required == 0 {
			continue
		}
		targets := p.targets
		next := targets.Search(t)
		for i := next; ; i++ {
			target, ok := targets.At(i)
			if !ok || target.Time >= found.to {
				break
			}
			if target.Duty == judge.Asked {
				found.to, found.final = target.Time, false
			}
		}
		for i := next - 1; i >= 0; i-- {
			if target, _ := targets.At(i); target.Duty == judge.Asked {
				found.from, found.first = max(found.from, target.Time+target.Note.Length), false
				break
			}
		}
	}
	return found
}

// long reports whether a rest is worth a countdown.
func (r *Round) long(rest rest) bool {
	return !r.config.jam() && rest.to != never && r.config.inReal(rest.to-rest.from) >= shownRest
}

// skipTarget returns where a skip from a run-on time would go: a downbeat shortly before the next note, or the end.
func (r *Round) skipTarget(tr *transport, t time.Duration) (time.Duration, bool) {
	rest := r.restAt(tr, t)
	to := r.config.closes()
	if !rest.final {
		latest := rest.to - r.config.inSong(afterSkip)
		_, place := r.config.Span.Locate(latest)
		grid := r.beats.grid
		to = latest - place + max(grid.BarTime(max(grid.BarAt(place), 0)), r.config.Span.From)
	}
	settled := rest.first || t >= rest.from+r.config.window()
	return to, r.long(rest) && settled && r.config.inReal(to-t) >= shortestSkip
}

// SkipRest jumps to the end of a long rest, if the round is in one. A paused round stays paused.
func (r *Round) SkipRest(now time.Time) {
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	was := r.transport.Load()
	state, t := r.stateOf(was, now)
	to, ok := r.skipTarget(was, max(t, was.times.from))
	if !ok || state == Finished {
		return
	}
	r.halt(now)
	r.steer(func(tr *transport) { tr.held = to })
	if state != Paused && to < r.config.closes() {
		r.begin(now, newTimeMap(was.times.out, r.config.Speed, to).anchored(to, now, beforeSkip))
		r.advance(now)
	}
}
