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

// restAt returns the rest that a run-on time falls in, however short. The caller holds mutex.
func (r *Round) restAt(t time.Duration) rest {
	found := rest{from: r.config.Span.From, to: r.config.end(), first: true, final: true}
	for _, p := range r.players {
		if p.asked == 0 {
			continue
		}
		targets := p.judge.Targets()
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
	return !r.config.free() && rest.to != never && r.config.inReal(rest.to-rest.from) >= shownRest
}

// skipTarget returns where a skip from a run-on time would go: a downbeat shortly before the next note, or the end.
func (r *Round) skipTarget(t time.Duration) (time.Duration, bool) {
	rest := r.restAt(t)
	to := r.config.closes()
	if !rest.final {
		latest := rest.to - r.config.inSong(afterSkip)
		_, place := r.config.Span.Locate(latest)
		grid := r.backing.grid
		to = latest - place + max(grid.BarTime(max(grid.BarAt(place), 0)), r.config.Span.From)
	}
	settled := rest.first || t >= rest.from+r.config.window()
	return to, r.long(rest) && settled && r.config.inReal(to-t) >= shortestSkip
}

// SkipRest jumps to the end of a long rest, if the round is in one. A paused round stays paused.
func (r *Round) SkipRest(now time.Time) {
	r.steering.Lock()
	defer r.steering.Unlock()
	r.mutex.Lock()
	state, t := r.standing(now)
	to, ok := r.skipTarget(max(t, r.line.from))
	r.mutex.Unlock()
	if !ok || state == Finished {
		return
	}
	r.halt(now)
	r.mutex.Lock()
	r.held = to
	r.mutex.Unlock()
	if state != Paused && to < r.config.closes() {
		r.begin(timeMap{out: r.line.out, speed: r.config.Speed, from: to}.anchored(to, now, beforeSkip))
		r.advance(now)
	}
}
