package arrange

import (
	"slices"
	"time"
)

// isStray reports whether a stroke is a slice of a loop that is out of time both with the beat and with the
// rest of its bar. A loop that is late or early all through has no strays.
func (d *draft) isStray(s *stroke) bool {
	const furthest = 25 * ms
	if s.Added || !s.lead.sliced || d.ruler.lagOf(s.Time, s.place).Abs() <= furthest {
		return false
	}
	lags := make([]time.Duration, len(d.strokes))
	for i, other := range d.strokes {
		lags[i] = d.ruler.lagOf(other.Time, other.place)
	}
	slices.Sort(lags)
	return (d.ruler.lagOf(s.Time, s.place) - lags[len(lags)/2]).Abs() > furthest
}

// onlyStraysAt reports whether all that the song has on a step is strays that the level has not chosen.
func (d *draft) onlyStraysAt(at step) bool {
	chosen := func(s *stroke) bool { return s.step == at }
	inTime := func(s *stroke) bool { return s.step == at && !s.Added && !d.isStray(s) }
	stray := func(s *stroke) bool { return s.step == at && d.isStray(s) }
	return slices.ContainsFunc(d.strokes, stray) &&
		!slices.ContainsFunc(d.strokes, inTime) && !slices.ContainsFunc(d.chosen, chosen)
}
