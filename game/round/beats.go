package round

import (
	"iter"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
)

// beats is the song's grid as a round plays it, pass after pass.
type beats struct {
	grid chart.Grid
	span chart.Span
	// downbeats says which of the grid's beats start a bar.
	downbeats []bool
}

func newBeats(c Config) beats {
	b := beats{grid: c.Song.Grid(), span: c.Span}
	b.downbeats = make([]bool, len(b.grid.Beats))
	for _, bar := range b.grid.Bars {
		b.downbeats[bar.First] = true
	}
	return b
}

// beat is one playing of a beat of the grid.
type beat struct {
	pass, index int
	// time runs on through the passes.
	time time.Duration
}

// between yields the beats from one run-on time up to another.
func (b beats) between(from, to time.Duration) iter.Seq[beat] {
	grid, span := b.grid, b.span
	return func(yield func(beat) bool) {
		pass, place := span.Locate(from)
		for ; span.HasPass(pass); pass, place = pass+1, span.From {
			shift := span.Shift(pass)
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

// The real time that a count-in should last, so that it gives the tempo and keeps nobody waiting.
const (
	shortestCount = 1400 * time.Millisecond
	longestCount  = 3200 * time.Millisecond
)

// countIn returns the times of a bar of clicks that lead up to a run-on time, in step with the song's beat.
func (b beats) countIn(t time.Duration, speed float64) []time.Duration {
	const onTheBeat = 1e-6
	grid := b.grid
	pass, place := b.span.Locate(t)
	next := math.Ceil(grid.BeatAt(place) - onTheBeat)
	target := grid.TimeAt(next)
	beat := max(grid.TimeAt(next+1)-target, 100*time.Millisecond)
	count := 4
	if len(grid.Bars) > 0 {
		// The bar after, as the first may be a pick-up.
		count = max(grid.Bars[min(max(grid.BarAt(place), 1), len(grid.Bars)-1)].Beats, 2)
	}
	lasts := func() time.Duration { return time.Duration(float64(count) * float64(beat) / speed) }
	if lasts() < shortestCount {
		count *= 2
	}
	for count > 2 && lasts() > longestCount {
		count = max(count/2, 2)
	}
	clicks := make([]time.Duration, count)
	for i := range clicks {
		clicks[i] = b.span.Shift(pass) + target - time.Duration(count-i)*beat
	}
	return clicks
}
