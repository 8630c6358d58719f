package arrange

import (
	"math"

	"drumhero/game/chart"
)

// findFill returns the step from which the hands leave the section's groove for a fill that
// runs to the end of the bar, or the bar's end if they do not. The section must have been surveyed.
func (b *bar) findFill() step {
	// strokes counts those on the snare and toms in each beat, and fresh those that the groove lacks.
	strokes, fresh := make([]int, len(b.beats)), make([]float64, len(b.beats))
	toms := make([]bool, len(b.beats))
	for _, s := range b.strokes {
		if !s.onDrum() || s.faint {
			continue
		}
		strokes[s.beat()]++
		if !b.section.usual(s) {
			toms[s.beat()] = toms[s.beat()] || s.Lane.Tom()
			fresh[s.beat()] += 0.4 + 0.6*float64(one(b.section.firm(s)))
		}
	}
	start := len(b.beats)
	var allStrokes int
	var allFresh float64
	var anyTom bool
	for beat := len(b.beats) - 1; beat >= 0 && (strokes[beat] > 0 || beat == len(b.beats)-1); beat-- {
		allStrokes, allFresh, anyTom = allStrokes+strokes[beat], allFresh+fresh[beat], anyTom || toms[beat]
		dense := allStrokes >= 2*(len(b.beats)-beat) && strokes[beat] > 1
		if fresh[beat] > 0 && allFresh >= 2 && (dense || anyTom) {
			start = beat
		}
	}
	return stepOf(start, 0)
}

// usual reports whether the snare or a tom is struck on a stroke's step in half of the section's bars.
func (s *section) usual(stroke *stroke) bool {
	bars := 0
	for i := range s.bars {
		bars += one(s.bars[i].at(stroke.job(), stroke.step) != nil)
	}
	return bars > 1 && 2*bars >= len(s.bars)
}

// fillSizes are the most that a level asks of a fill.
var fillSizes = [chart.NumLevels]struct {
	// beats is its length, within a section and at the end of one.
	beats, beatsAtEnd int
	// apart is the fewest bars from one fill to the next.
	apart int
}{
	chart.Easy:   {0, 2, 8},
	chart.Medium: {2, 4, 4},
	chart.Hard:   {math.MaxInt16, math.MaxInt16, 1},
}

// fillFrom returns the step from which a level plays a bar's fill, given the strokes of it that the level
// can reach. It is the bar's end if too little is left of the fill, and the groove then plays on.
func (b *bar) fillFrom(level chart.Level, strokes []*stroke) step {
	beats := fillSizes[level].beats
	if b.endsSection() {
		beats = fillSizes[level].beatsAtEnd
	}
	from := max(b.fill, stepOf(len(b.beats)-beats, 0))
	fill := where(strokes, func(s *stroke) bool { return s.step >= from })
	for len(fill) > 0 && fill[0].part() != 0 && level < chart.Hard {
		fill = fill[1:] // A simple fill starts on a beat.
	}
	for i, s := range fill {
		if s.Lane.Tom() && len(fill) > 1 || i > 0 && s.step > fill[i-1].step && s.step-fill[i-1].step < partsInBeat {
			return stepOf(fill[0].beat(), 0)
		}
	}
	return b.end()
}
