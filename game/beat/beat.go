// Package beat finds where a song's beats and bars fall, as a drummer would count them.
package beat

import (
	"math"
	"time"

	"drumhero/game/chart"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// Stroke is one stroke of the song's drums. Echoes and retriggered notes are not strokes.
type Stroke struct {
	Time time.Duration
	Role drums.Role
	// Level is its loudness beside its drum's usual one. It is zero for a sound that swells and has no attack.
	Level float64
}

// Find returns a song's grid, with the player's adjustment. It has sections only if the file marks them.
func Find(song *timeline.Song, sounds []drums.Sound, strokes []Stroke, adjust chart.Adjustment) chart.Grid {
	var grid chart.Grid
	if song.Score != nil {
		grid = scoredGrid(song, sounds, strokes, adjust)
		grid.Sections = markedSections(song.Score, grid)
	} else {
		grid = heardGrid(song, sounds, strokes, adjust)
	}
	onsets := onsetsOf(song, strokes, grid)
	grid.Swing, grid.SwingUnit = swingOf(grid, onsets)
	grid.Compound = isCompound(grid, onsets)
	return grid
}

// heardGrid returns the beat of a tracker's song, as its drums and its patterns show it.
func heardGrid(song *timeline.Song, sounds []drums.Sound, strokes []Stroke, adjust chart.Adjustment) chart.Grid {
	const plainlyFitter, poorFit = 0.08, 0.1
	var clock rowClock
	var phrases []phrase
	best := math.Inf(-1)
	try := func(rows rowClock, ok bool) {
		if !ok {
			return
		}
		p := newPulse(rows, sounds, strokes)
		found := findPhrases(rows, p)
		if fit := p.fit(layGrid(rows, found, chart.Adjustment{})); fit > best+plainlyFitter {
			clock, phrases, best = rows, found, fit
		}
	}
	try(newRowClock(song), true)
	try(steadyClock(song))
	if best < poorFit {
		try(freeClock(song, strokes))
	}
	return layGrid(clock, phrases, adjust)
}

// commonMeter is the number of beats in a bar where nothing says otherwise.
const commonMeter = 4

// tiny keeps a divisor above zero.
const tiny = 1e-3

// rowClock gives the times of rows, counted from the song's start.
type rowClock struct {
	*timeline.Song
	// starts holds the time of each row, and then the song's end.
	starts []time.Duration
}

func newRowClock(song *timeline.Song) rowClock {
	starts := make([]time.Duration, 0, len(song.Rows)+1)
	for _, row := range song.Rows {
		starts = append(starts, song.Times[row.Start])
	}
	return rowClock{song, append(starts, song.Duration())}
}

// rowOf returns the row that a stroke belongs to. It may be late within its row, or a little early for it.
func (c rowClock) rowOf(t time.Duration) int {
	const early = 0.15
	return min(int(chart.Grid{RowTimes: c.starts}.RowAt(t)+early), len(c.Rows)-1)
}

func (c rowClock) timeAt(row float64) time.Duration {
	whole := int(row)
	if whole >= len(c.Rows) {
		return c.Duration()
	}
	return c.starts[whole] + time.Duration((row-float64(whole))*float64(c.starts[whole+1]-c.starts[whole]))
}
