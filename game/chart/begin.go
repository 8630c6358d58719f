package chart

import (
	"slices"
	"time"
)

// DrumsBegin returns the start of the first bar in which the drums are fully under way:
// it and the next have at least half the notes of a usual bar. It is zero with no drums.
func (g Grid) DrumsBegin(notes []Note) time.Duration {
	counts := make([]int, len(g.Bars)+1)
	for _, note := range notes {
		counts[min(max(g.BarAt(note.Time), 0), len(g.Bars))]++
	}
	played := slices.DeleteFunc(slices.Sorted(slices.Values(counts)), func(n int) bool { return n == 0 })
	if len(played) == 0 {
		return 0
	}
	usual := played[len(played)/2]
	for bar := range g.Bars {
		if 2*min(counts[bar], counts[bar+1]) >= usual {
			return max(g.BarTime(bar), 0)
		}
	}
	return notes[0].Time
}
