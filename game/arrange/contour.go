package arrange

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// contourLanes returns up to count of a kit's pads, from the lowest notes' to the highest's. Drums come before cymbals.
func contourLanes(pads chart.Lanes, count int) []chart.Lane {
	var chosen chart.Lanes
	preferred := [...]chart.Lane{chart.Snare, chart.Tom1, chart.Tom2, chart.Tom3, chart.HiHat, chart.Ride, chart.Crash}
	for _, lane := range preferred {
		if pads.Has(lane) && chosen.Count() < count {
			chosen = chosen.With(lane)
		}
	}
	if chosen == 0 {
		return []chart.Lane{chart.Kick}
	}
	return slices.DeleteFunc(slices.Clone(chart.LeftToRight[:]), func(lane chart.Lane) bool { return !chosen.Has(lane) })
}

// foldContour gives every stroke a lane. Within a bar one key has one lane and a higher key never a lower one;
// the keys that are asked for get a lane each while there are enough, near their place in the whole part's range.
func foldContour(all, asked []*stroke, lanes []chart.Lane) {
	isAsked := setOf(asked)
	whole := keysOf(asked)
	for bar := range series.Runs(all, sameBar) {
		keys := keysOf(where(bar, func(s *stroke) bool { return isAsked[s] }))
		if len(keys) == 0 {
			keys = keysOf(bar)
		}
		steps := make([]int, len(keys))
		for i, key := range keys {
			if len(keys) > len(lanes) {
				steps[i] = i * len(lanes) / len(keys)
				continue
			}
			rank, _ := slices.BinarySearch(whole, key)
			steps[i] = min((2*rank+1)*len(lanes)/(2*max(len(whole), 1)), len(lanes)-len(keys)+i)
			if i > 0 {
				steps[i] = max(steps[i], steps[i-1]+1)
			}
		}
		for _, s := range bar {
			i, _ := slices.BinarySearch(keys, s.Key)
			s.Lane = lanes[steps[min(i, len(keys)-1)]]
		}
	}
}

// keysOf returns the strokes' different keys, in order.
func keysOf(strokes []*stroke) []uint8 {
	keys := make([]uint8, len(strokes))
	for i, s := range strokes {
		keys[i] = s.Key
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
