package arrange

import (
	"math"
	"sort"
	"time"

	"drumhero/game/chart"
)

// rowOf returns the row that a time is felt on. A slight delay is feel; a longer one is a place between rows.
func rowOf(g chart.Grid, t time.Duration) float64 {
	const slight = 0.3
	row, delay := math.Modf(g.RowAt(t))
	if delay < slight {
		delay = 0
	}
	return row + delay
}

// depth is how far down the divisions of a bar a note falls. The deeper, the less its musical weight.
type depth uint8

const (
	onDownbeat depth = iota
	onBeat
	onEighth
	onSixteenth
	offGrid
)

// place is where a note falls in the grid.
type place struct {
	bar, beat int
	depth     depth
}

// backbeat reports whether the place is the bar's second or fourth beat, or another even one.
func (p place) backbeat() bool { return p.depth == onBeat && p.beat%2 == 1 }

// slowEighth is the length from which an eighth note that is counted is also felt as a beat.
const slowEighth = 300 * ms

func (a *Arrangement) placeOf(t time.Duration) place {
	row := rowOf(a.Grid, t)
	beat := sort.Search(len(a.beatRows)-1, func(i int) bool { return a.beatRows[i] > row+1e-6 }) - 1
	bar := sort.Search(len(a.Grid.Bars), func(i int) bool { return a.Grid.Bars[i].First > beat }) - 1
	p := place{bar: bar, beat: beat - a.Grid.Bars[bar].First}

	// A beat has 24 parts, so that it divides by two and by three.
	part := math.Round(24 * (row - a.beatRows[beat]) / (a.beatRows[beat+1] - a.beatRows[beat]))
	if counted := a.Grid.Bars[bar]; counted.Eighths && a.Grid.Beats[beat+1]-a.Grid.Beats[beat] < slowEighth {
		// Each group is felt as a beat, and its later eighths as that beat's second half.
		within := p.beat
		for p.beat = 0; within >= counted.Group(beat-counted.First-within); p.beat++ {
			within -= counted.Group(beat - counted.First - within)
		}
		part = math.Round(12*float64(min(within, 1)) + part/2)
	}
	switch part {
	case 0:
		if p.beat > 0 {
			p.depth = onBeat
		}
	case 12, 16:
		p.depth = onEighth
	case 6, 18, 8, 20, 21:
		p.depth = onSixteenth
	default:
		p.depth = offGrid
	}
	return p
}
