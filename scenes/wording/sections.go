package wording

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/scenes/ui"
)

// DrawSections marks where each section starts along r, which shows the song between two times.
// A name is shortened, or left out, where it does not fit. bars holds the time of each bar, and then the song's end.
func DrawSections(u *ui.UI, r ui.Rect, sections []chart.Section, bars []time.Duration, from, to time.Duration) {
	const lead = 5
	across := func(bar int) float32 {
		at := bars[min(bar, len(bars)-1)]
		return r.X + r.W*ui.Clamp(float32(at-from)/float32(max(to-from, 1)), 0, 1)
	}
	if len(sections) < 2 || len(bars) == 0 {
		return
	}
	for _, section := range sections {
		left, right := across(section.First), across(section.Last()+1)
		if right > left {
			u.Fill(ui.Rect{X: left, Y: r.Y, W: 1, H: r.H}, ui.Muted.Fade(0.5))
		}
		for _, name := range [...]string{section.Name, section.Letter()} {
			if name != "" && u.Width(name, ui.Small)+lead+2 <= right-left {
				u.Label(ui.Pt(left+lead, r.Center().Y), name, ui.Small)
				break
			}
		}
	}
}

// SpotName returns the name of the section that some bars are, or else an invitation to choose one.
func SpotName(spot practice.Spot, grid chart.Grid) string {
	section := grid.SectionOf(max(spot.First-1, 0))
	if spot.First-1 != section.First || spot.Last-1 != section.Last() {
		return "Choose one"
	}
	return section.Name
}
