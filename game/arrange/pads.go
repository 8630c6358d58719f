package arrange

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// substitutes are the pads that take a missing one's notes, the best first.
var substitutes = [chart.NumLanes][]chart.Lane{
	chart.Snare: {chart.Tom1, chart.Tom2, chart.Tom3},
	chart.HiHat: {chart.Ride, chart.Crash},
	chart.Tom1:  {chart.Tom2, chart.Tom3, chart.Snare},
	chart.Tom2:  {chart.Tom1, chart.Tom3, chart.Snare},
	chart.Tom3:  {chart.Tom2, chart.Tom1, chart.Snare},
	chart.Crash: {chart.Ride, chart.HiHat},
	chart.Ride:  {chart.HiHat, chart.Crash},
}

// moveToPads returns the strokes as a smaller kit plays them. One that finds no free pad stays in the backing.
func moveToPads(strokes []*stroke, pads chart.Lanes) []*stroke {
	moved := make([]*stroke, 0, len(strokes))
	for moment := range series.Runs(strokes, sameTime) {
		var taken chart.Lanes
		for _, s := range heaviestFirst(moment, func(s *stroke) float64 { return claim(s, pads) }) {
			if !pads.Has(s.Lane) {
				i := slices.IndexFunc(substitutes[s.Lane], pads.Has)
				if i < 0 {
					continue
				}
				substitute := *s
				substitute.Lane, substitute.Open = substitutes[s.Lane][i], false
				s = &substitute
			}
			if !taken.Has(s.Lane) {
				taken = taken.With(s.Lane)
				moved = append(moved, s)
			}
		}
	}
	sortStrokes(moved)
	return moved
}

// claim ranks the strokes that want one pad: its own before a guest, and any that is played before an echo.
func claim(s *stroke, pads chart.Lanes) float64 {
	switch {
	case s.optional:
		return 0
	case pads.Has(s.Lane):
		return 2
	}
	return 1
}
