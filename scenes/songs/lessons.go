package songs

import (
	"drumhero/game/library"
	"drumhero/game/practice"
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

// drawCourse cuts the count of lessons passed from the top of area.
func (s *songsScreen) drawCourse(a *shell.App, area *ui.Rect) {
	u, passed := a.UI, 0
	for _, e := range s.entries {
		if practice.Passed(e, s.records) {
			passed++
		}
	}
	row := area.NextRow(30)
	u.Text(row.CutLeft(150), u.Join(u.Int(passed), " of ", u.Int(len(s.entries)), " passed"), ui.Body.In(ui.Muted))
	u.Progress(row.Centered(row.W, 6), float32(passed)/float32(max(len(s.entries), 1)), ui.Green)
}

// drawLessonMarks cuts a lesson's number from the left of its row, and how it has gone from the right.
func drawLessonMarks(u *ui.UI, row *ui.Rect, e *library.Entry, index int, records take.Records) {
	badge, result := row.CutLeft(30), row.CutRight(90)
	row.CutLeft(ui.Gap)
	fill, ink := ui.Edge, ui.White
	if record := practice.Best(e, records); practice.Passed(e, records) {
		fill, ink = ui.Green, ui.Night
		u.Text(result, "Passed", ui.Body.Sized(15).In(ui.Green).Right())
	} else if record != (take.Record{}) {
		u.Text(result, wording.Best(u, record), ui.Small.Right())
	}
	u.Circle(badge.Center(), 15, fill)
	u.Text(badge, u.Int(index+1), ui.Heading.Sized(14).In(ink).Centered())
}

// drawTeaching fills area with what a lesson teaches and what passes it.
func drawTeaching(u *ui.UI, area ui.Rect, e *library.Entry, records take.Records) {
	record, mark := practice.Best(e, records), e.Bundled.PassMark
	bar, line := area.CutBottom(8), area.CutBottom(34)
	area.CutTop(ui.Gap)
	u.Paragraph(area, e.Bundled.Teaching, ui.Body.Sized(18))

	u.Text(line, u.Join("Pass mark ", u.Percent(mark, 0)), ui.Caption)
	result, col := wording.Best(u, record), ui.Muted
	if practice.Passed(e, records) {
		result, col = u.Join("Passed, ", result), ui.Green
	} else if record.Best == nil && practice.PassedEarlier(e, records) {
		result = "passed on an old chart"
	}
	u.Text(line, result, ui.Small.Sized(15).In(col).Right())
	u.Progress(bar, float32(record.Accuracy()), col)
	u.Fill(ui.Around(bar.At(float32(mark), 0.5), 2, 16), ui.White)
}
