package midi

import "time"

// Stamps places a driver's timestamps on the monotonic clock, when the driver's own clock cannot be read.
// A message never arrives before it was sent, so the quickest delivery shows how the two clocks stand.
type Stamps struct {
	// Grain is the resolution of the timestamps. A smaller difference is rounding, and does not count as a delay.
	Grain time.Duration

	last  time.Time
	stamp time.Duration
}

// Instant returns when a message that arrived at now was sent.
func (s *Stamps) Instant(stamp time.Duration, now time.Time) time.Time {
	// The estimate creeps later by more than any two clocks drift apart, and the next prompt message pulls it back.
	const drift = 2000 // one part in
	elapsed := stamp - s.stamp
	sent := s.last.Add(elapsed + elapsed/drift)
	if s.last.IsZero() || elapsed < 0 || sent.After(now) {
		sent = now
	}
	s.last, s.stamp = sent, stamp
	return now.Add(-max(0, now.Sub(sent)-s.Grain))
}
