package round

import "time"

// longestAbsence is how long a round may go without a Pump before the computer is taken to have slept.
// On some systems the clock runs on meanwhile, and the player would come back to a song full of misses.
const longestAbsence = 5 * time.Second

// Pump is Advance for a caller that comes many times a second. If it has been away for long, the round pauses where it was left.
func (r *Round) Pump(now time.Time) {
	r.steering.Lock()
	defer r.steering.Unlock()
	if r.asleep(now) {
		r.halt(now)
	}
	r.mutex.Lock()
	r.pumped = now
	r.mutex.Unlock()
	r.advance(now)
}

// Slept reports whether the round is paused because the computer slept.
func (r *Round) Slept() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.slept
}

// asleep reports that a running round has been left for too long. The caller holds either lock.
func (r *Round) asleep(now time.Time) bool {
	return r.running && !r.pumped.IsZero() && now.Sub(r.pumped) > longestAbsence
}

// awake returns now, or the instant at which the computer fell asleep. The caller holds either lock.
func (r *Round) awake(now time.Time) time.Time {
	if r.asleep(now) {
		return r.pumped
	}
	return now
}
