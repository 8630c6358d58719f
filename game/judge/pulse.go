package judge

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
)

const (
	// sameMoment is how close a hi-hat must be to a time to count as sounding at it.
	sameMoment = 45 * ms
	straight   = 0.5
)

// swingOf returns where in a beat the second eighth falls, and where in an eighth the second sixteenth does.
func swingOf(grid chart.Grid) (eighth, sixteenth float64) {
	swing := cmp.Or(grid.Swing, straight)
	if grid.SwingUnit == 4 {
		return straight, swing
	}
	return swing, straight
}

// eighths returns the time of every beat and of the eighths between them, swung as the song is.
func eighths(grid chart.Grid) []time.Duration {
	swing, _ := swingOf(grid)
	times := make([]time.Duration, 0, 2*len(grid.Beats))
	for _, bar := range grid.Bars {
		for beat := bar.First; beat < bar.First+bar.Beats; beat++ {
			times = append(times, grid.Beats[beat])
			if bar.Eighths {
				continue
			}
			if grid.Compound {
				times = append(times, grid.TimeAt(float64(beat)+swing/2))
			}
			times = append(times, grid.TimeAt(float64(beat)+swing))
		}
	}
	return times
}

// pulses returns a Pulse wherever a hand may keep time and no hi-hat or ride is among the notes, which are in
// order: on the beats and eighths, and over each kick and snare, where trackers drop the hi-hat to save a channel.
func pulses(notes []Target, grid chart.Grid, span chart.Span) []Target {
	times := eighths(grid)
	var cymbals []time.Duration
	for _, note := range notes {
		switch lane := note.Lane(); {
		case lane.KeepsTime():
			cymbals = append(cymbals, note.Time)
		case lane == chart.Kick || lane == chart.Snare:
			times = append(times, note.Time)
		}
	}
	slices.Sort(times)

	var found []Target
	for _, t := range times {
		for len(cymbals) > 0 && cymbals[0] < t-sameMoment {
			cymbals = cymbals[1:]
		}
		written := len(cymbals) > 0 && cymbals[0] <= t+sameMoment
		repeated := len(found) > 0 && t-found[len(found)-1].Time <= sameMoment
		if !written && !repeated && t >= span.From && t < span.To {
			found = append(found, Target{Time: t, Duty: Pulse})
		}
	}
	return found
}

// nearestSubdivision returns the time of the sixteenth that is nearest to a place in the song, swung as the
// song is. With triplets the sixths of a beat count too.
func nearestSubdivision(grid chart.Grid, place time.Duration, triplets bool) time.Duration {
	eighth, sixteenth := swingOf(grid)
	at := grid.BeatAt(place)
	beat := math.Floor(at)
	phase, nearest := at-beat, 1.0
	sixth := 0.0
	if triplets {
		sixth = math.Round(6*phase) / 6
	}
	for _, part := range [...]float64{0, eighth * sixteenth, eighth, eighth + (1-eighth)*sixteenth, sixth} {
		if math.Abs(phase-part) < math.Abs(phase-nearest) {
			nearest = part
		}
	}
	return grid.TimeAt(beat + nearest)
}

// isFillBar reports whether a place in the song is in the last bar of a section.
func isFillBar(grid chart.Grid, place time.Duration) bool {
	bar := grid.BarAt(place)
	return bar >= 0 && bar < len(grid.Bars) && grid.EndsSection(bar)
}
