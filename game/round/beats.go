package round

import (
	"iter"
	"slices"
	"time"

	"drumhero/game/chart"
)

// beat is one playing of a beat of the grid.
type beat struct {
	pass, index int
	// time runs on through the passes.
	time time.Duration
}

// beatsBetween yields the beats of a span from one run-on time up to another.
func beatsBetween(grid chart.Grid, span chart.Span, from, to time.Duration) iter.Seq[beat] {
	return func(yield func(beat) bool) {
		pass, place := span.Locate(from)
		for ; span.HasPass(pass); pass, place = pass+1, span.From {
			shift := time.Duration(pass) * span.Period()
			if span.From+shift >= to {
				return
			}
			first, _ := slices.BinarySearch(grid.Beats, max(place, span.From))
			for i := first; i < len(grid.Beats) && grid.Beats[i] < min(span.To, to-shift); i++ {
				if !yield(beat{pass, i, grid.Beats[i] + shift}) {
					return
				}
			}
		}
	}
}
