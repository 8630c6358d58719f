package round

import (
	"sync/atomic"
	"time"
)

// longestAbsence is how long a round may go without a Pump before the computer is taken to have slept.
// On some systems the clock runs on meanwhile, and the player would come back to a song full of misses.
const longestAbsence = 5 * time.Second

// watchdog notes when a running round was last pumped.
type watchdog struct {
	began time.Time
	// pumped is how long after began that was, or zero before the first Pump.
	pumped atomic.Int64
}

// Pump is Advance for a caller that comes many times a second.
// If it has been away for long, the round pauses where it was left.
func (r *Round) Pump(now time.Time) {
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	switch tr := r.transport.Load(); {
	case tr.asleep(now):
		r.halt(now)
	case tr.running:
		tr.watchdog.pumped.Store(int64(max(now.Sub(tr.watchdog.began), 1)))
		r.advance(now)
	}
}

// Slept reports whether the round is paused because the computer slept.
func (r *Round) Slept() bool { return r.transport.Load().slept }

// asleep reports that a running round has been left for too long.
func (tr *transport) asleep(now time.Time) bool { return !tr.awake(now).Equal(now) }

// awake returns now, or the instant at which the computer fell asleep.
func (tr *transport) awake(now time.Time) time.Time {
	if !tr.running || tr.watchdog == nil {
		return now
	}
	since := time.Duration(tr.watchdog.pumped.Load())
	pumped := tr.watchdog.began.Add(since)
	if since != 0 && now.Sub(pumped) > longestAbsence {
		return pumped
	}
	return now
}
