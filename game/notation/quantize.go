package notation

import (
	"math"
	"slices"
	"sort"

	"drumhero/game/chart"
	"drumhero/internal/turn"
)

const sixteenths = 4

// divisions are the ways to subdivide a quarter note. A finer one is harder to read, so it is chosen only if it lessens
// the timing error by more than its cost, which is in quarter notes.
var divisions = [...]struct {
	slots int
	cost  float64
}{{1, 0}, {2, 0.002}, {4, 0.006}, {3, 0.012}, {6, 0.035}, {8, 0.045}, {12, 0.09}, {16, 0.1}}

const (
	// nextBeatFrom is the share of a beat from which a note is the next beat, played early.
	nextBeatFrom = 0.95
	// Trackers write triplets and sextuplets by alternating speeds. So reading notes by their rows costs rowsCost,
	// except where reading them by their times is off by more than loose.
	rowsCost, loose = 0.04, 0.02
)

// placed is a note at a share of its beat.
type placed struct {
	note  *chart.Note
	share float64
}

// quantize returns the beats of each of a grid's bars, cut as simply as their notes allow.
func quantize(notes []chart.Note, grid chart.Grid) [][]Beat {
	bars := make([][]Beat, len(grid.Bars))
	for i, bar := range grid.Bars {
		turn.Give()
		for from := 0; from < bar.Beats; from += bar.Group(from) {
			first, end := bar.First+from, bar.First+from+bar.Group(from)
			count := len(notes)
			if end < len(grid.Beats)-1 {
				beyond := func(i int) bool { return grid.BeatAt(notes[i].Time) >= float64(end-1)+nextBeatFrom }
				count = sort.Search(count, beyond)
			}
			bars[i] = append(bars[i], simplest(notes[:count], grid, first, end, 8/bar.Unit()*(end-first)))
			notes = notes[count:]
		}
	}
	return bars
}

// simplest finds the plainest subdivision that fits the notes of one written beat. That beat is some eighths long, and
// runs from the grid's beat first to its beat end. The notes are tried both by their times and by their rows, as a
// change of tempo within the beat moves the times but not the rows.
func simplest(notes []chart.Note, grid chart.Grid, first, end, eighths int) (best Beat) {
	byTime, byRow := make([]placed, len(notes)), make([]placed, len(notes))
	firstRow, endRow := grid.RowAt(grid.Beats[first]), grid.RowAt(grid.Beats[end])
	for i := range notes {
		n := &notes[i]
		byTime[i] = placed{n, straighten(max(grid.BeatAt(n.Time)-float64(first), 0)/float64(end-first), eighths, grid)}
		byRow[i] = placed{n, max(grid.RowAt(n.Time)-firstRow, 0) / (endRow - firstRow)}
	}
	least, missedBy := math.Inf(1), 0.0
	try := func(notes []placed, cost float64) {
		for _, division := range divisions {
			if division.slots*eighths%2 != 0 || cost+division.cost >= least {
				continue
			}
			if beat, misfit := fit(notes, eighths, division.slots*eighths/2); misfit+cost+division.cost < least {
				best, least, missedBy = beat, misfit+cost+division.cost, misfit
			}
		}
	}
	try(byTime, 0)
	if missedBy > loose && !grid.Shuffled() {
		try(byRow, 0)
	} else {
		try(byRow, rowsCost)
	}
	return best
}

// straighten moves a swung off-beat to the middle of its pair. Any swing but a shuffle is
// written straight, with a word at the top, as drummers are used to.
func straighten(share float64, eighths int, grid chart.Grid) float64 {
	const near = 0.04
	if grid.Swing <= 0.5 || grid.Shuffled() {
		return share
	}
	pairs := float64(grid.SwingUnit*eighths) / 4
	if pair, within := math.Modf(share * pairs); math.Abs(within-grid.Swing) < near {
		return (pair + 0.5) / pairs
	}
	return share
}

// fit puts notes in the nearest of some slots.
// The misfit is the worst error in quarters, and 1 for each stroke that is lost.
func fit(notes []placed, eighths, slots int) (beat Beat, misfit float64) {
	beat = Beat{eighths, make([]Chord, slots)}
	worst, lost := 0.0, 0
	for _, p := range notes {
		slot := min(int(math.Round(p.share*float64(slots))), slots-1)
		worst = max(worst, math.Abs(p.share-float64(slot)/float64(slots)))
		chord := beat.Slots[slot]
		at, taken := slices.BinarySearchFunc(chord, p.note, func(a, b *chart.Note) int {
			return drums[b.Lane].step - drums[a.Lane].step
		})
		if taken {
			lost++
		} else {
			beat.Slots[slot] = slices.Insert(chord, at, p.note)
		}
	}
	return beat, worst*float64(eighths)/2 + float64(lost)
}
