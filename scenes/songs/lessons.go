package songs

import (
	"slices"

	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/skill"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// LessonsTab is the course of lessons.
var LessonsTab = &shell.Tab{Label: "Lessons", Open: newLessonsScreen}

func newLessonsScreen(a *shell.App) shell.Screen {
	return &songsScreen{lessons: true, entries: a.Library.Snapshot().Lessons}
}

// standings holds how each standing in a lesson is shown.
var standings = [...]struct {
	label string
	color ui.Color
}{
	skill.NotPassed:     {"", ui.Muted},
	skill.PassedInPart:  {"In part", ui.Blue},
	skill.PassedEarlier: {"Older pass", ui.Blue},
	skill.Passed:        {"Passed", ui.Green},
}

// selectNextLesson moves the selection to the first lesson that is still to be done.
func (s *songsScreen) selectNextLesson(records take.Records, device skill.Device) {
	s.list.Selected = max(slices.Index(s.entries, practice.NextLesson(s.entries, records, device)), 0)
}

// unitOf returns the number, from 1, of the unit that holds the lesson with an index.
func (s *songsScreen) unitOf(index int) int {
	unit := 1
	for i := range index {
		if s.entries[i].Bundled.Unit != s.entries[i+1].Bundled.Unit {
			unit++
		}
	}
	return unit
}

// drawCourse cuts the whole course from the top of area: a mark for each lesson, in its unit.
func (s *songsScreen) drawCourse(a *shell.App, area *ui.Rect) {
	const unitGap = 5
	u, count, passed := a.UI, len(s.entries), 0
	if count == 0 {
		return
	}
	words, marks := area.CutTop(24), area.NextRow(18)
	width := (marks.W - unitGap*float32(s.unitOf(count-1)-1)) / float32(count)
	for i, e := range s.entries {
		if i > 0 && e.Bundled.Unit != s.entries[i-1].Bundled.Unit {
			marks.CutLeft(unitGap)
		}
		mark, color := marks.CutLeft(width).Inset(0.5, 5), ui.Edge
		standing := practice.StandingOf(e, s.records)
		if standing == skill.Passed {
			passed++
		}
		if standing != skill.NotPassed {
			color = standings[standing].color
		}
		u.Fill(mark, color)
		if i == s.list.Selected {
			u.Outline(mark.Inset(-1, -3), 2, 1.5, ui.Accent)
		}
	}
	u.Text(words, u.Join(u.Int(passed), " of ", u.Int(count), " passed"), ui.Body.In(ui.Muted))
}

// unitName returns that of the lesson with an index, with its number.
func (s *songsScreen) unitName(u *ui.UI, index int) string {
	return u.Join("Unit ", u.Int(s.unitOf(index)), ": ", s.entries[index].Bundled.Unit)
}

// drawLessonMarks cuts a lesson's number from the left of its row, and how it has gone from the right.
func drawLessonMarks(u *ui.UI, row *ui.Rect, e *library.Entry, index int, records take.Records) {
	badge := row.CutLeft(32)
	row.CutLeft(12)
	fill, ink := ui.Edge, ui.White
	standing, record := practice.StandingOf(e, records), practice.Best(e, records)
	result, style := standings[standing].label, ui.Small.In(standings[standing].color).Right()
	if standing != skill.NotPassed {
		fill, ink = standings[standing].color, ui.Night
	} else if record.Best != nil {
		result = wording.Best(u, record)
	}
	u.Text(row.CutRight(u.Width(result, style)+4), result, style)
	u.Circle(badge.Center(), 16, fill)
	u.Text(badge, u.Int(index+1), ui.Heading.Sized(16).In(ink).Centered())
}
