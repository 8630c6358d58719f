package stage

import (
	"cmp"
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

// shortestSection lets a stage be seen for long enough before the next.
const shortestSection = 20 * time.Second

// findSections returns when each section after the first begins: at the starts of patterns,
// taking first those where the most instruments come in or drop out.
func findSections(s *timeline.Song) []time.Duration {
	type pattern struct {
		start       time.Duration
		instruments map[int]bool
		change      int
	}
	var patterns []pattern
	voices := s.Voices
	for i, row := range s.Rows {
		if i == 0 || row.Order != s.Rows[i-1].Order {
			patterns = append(patterns, pattern{start: s.Times[row.Start], instruments: map[int]bool{}})
		}
		for ; len(voices) > 0 && int(voices[0].Row) <= i; voices = voices[1:] {
			patterns[len(patterns)-1].instruments[voices[0].Sound.Instrument] = true
		}
	}
	for i := 1; i < len(patterns); i++ {
		before, p := patterns[i-1], &patterns[i]
		p.change = len(before.instruments) + len(p.instruments)
		for instrument := range p.instruments {
			if before.instruments[instrument] {
				p.change -= 2
			}
		}
	}
	slices.SortStableFunc(patterns, func(a, b pattern) int { return cmp.Compare(b.change, a.change) })

	var starts []time.Duration
	for _, p := range patterns {
		crowded := slices.ContainsFunc(starts, func(t time.Duration) bool { return (t - p.start).Abs() < shortestSection })
		if !crowded && min(p.start, s.Duration()-p.start) >= shortestSection/2 {
			starts = append(starts, p.start)
		}
	}
	slices.Sort(starts)
	return starts
}

// Section returns the number, from 0, of the section at a place in the song.
func (p *Program) Section(place time.Duration) int {
	section, _ := slices.BinarySearch(p.sections, place+1)
	return section
}
