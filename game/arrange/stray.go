package arrange

import (
	"slices"
	"time"

	"drumhero/xmtools/drums"
)

// furthest is how far a slice of a loop may be from its place and still be in time.
const furthest = 25 * ms

// looseLoops returns the loops that have over a quarter of their slices out of time.
// Sound with no beat in it at all has about half.
func (a *Arrangement) looseLoops(hits []hit) map[*drums.Sound]bool {
	all, inTime := map[*drums.Sound]int{}, map[*drums.Sound]int{}
	for i := range hits {
		if h := &hits[i]; h.sliced {
			all[h.sound]++
			inTime[h.sound] += one(h.depth() < offGrid && a.ruler.lagOf(h.time, h.place).Abs() <= furthest)
		}
	}
	found := map[*drums.Sound]bool{}
	for sound := range all {
		found[sound] = 4*inTime[sound] < 3*all[sound]
	}
	return found
}

// isStray reports whether a stroke is a slice of a loop that is out of time both with the beat and with the
// rest of its bar. A loop that is late or early all through has no strays.
func (d *draft) isStray(s *stroke) bool {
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

// pulseTime returns when the cymbal hand plays a step: with a drum that the level plays there,
// or else with one of the song's that is no stray, or else just on the step.
func (d *draft) pulseTime(at step) time.Duration {
	leaders := [...]job{snaring, kicking, coloring, keepingTime}
	for _, j := range leaders {
		if with := d.chosenAt(j, at); with != nil {
			return with.Time
		}
	}
	for _, j := range leaders {
		if with := d.at(j, at); with != nil && !d.isStray(with) {
			return with.Time
		}
	}
	return d.ruler.timeOf(place{d.index, at})
}
