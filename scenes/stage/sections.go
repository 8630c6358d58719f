package stage

import (
	"slices"
	"time"

	"drumhero/game/chart"
)

// shortestSection lets a stage be seen for long enough before the next.
const shortestSection = 20 * time.Second

// findSections returns the times at which a stage may change: the starts of the song's sections, spread out.
func findSections(g chart.Grid) (starts []time.Duration) {
	last, end := -shortestSection/2, g.BarTime(len(g.Bars))
	for _, section := range g.Sections {
		if start := g.BarTime(section.First); start-last >= shortestSection && end-start >= shortestSection/2 {
			starts, last = append(starts, start), start
		}
	}
	return starts
}

// Section returns the number, from 0, of the section at a place in the song.
func (p *Program) Section(place time.Duration) int {
	section, _ := slices.BinarySearch(p.sections, place+1)
	return section
}
