package round

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/internal/check"
)

func TestASilentBarHasNoClickAndNothingToSee(t *testing.T) {
	s, err := library.OpenUncorrected(nil, "one-silent-bar", nil)
	check.OK(t, err)
	grid := s.Grid()
	clicks := clickedBeats(Config{Click: Click{When: Always}}, grid, nil)
	check.Same(t, clicks[11:17], []bool{true, false, false, false, false, true})

	// Of the third, fourth and fifth bars, the fourth is silent.
	bars := []time.Duration{grid.BarTime(2), grid.BarTime(3), grid.BarTime(4)}
	seenFrom := func(place time.Duration) (seen []time.Duration) {
		v := View{State: Playing, Place: place}
		for _, at := range bars {
			v.Notes = append(v.Notes, Note{At: at})
		}
		v.hideSilence(grid, chart.Span{To: s.Seq.Duration(), Passes: 1})
		for _, n := range v.Notes {
			seen = append(seen, n.At)
		}
		return seen
	}
	check.Same(t, seenFrom(bars[0]), slices.Delete(slices.Clone(bars), 1, 2))
	check.Same(t, len(seenFrom(bars[1])), 0)
}
