package songs

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/skill"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/jam"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/staff"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
	"drumhero/tracks"
)

// patternOf engraves the bars that a lesson's card shows, with the notes that it tests picked out.
// It also returns when they begin.
func patternOf(s *song.Song, lesson tracks.Track) (*staff.Pattern, time.Duration) {
	tested := func(n *chart.Note) bool {
		return slices.ContainsFunc(lesson.Skills, func(k tracks.Skill) bool {
			return k.Quality != tracks.Closed && skill.About(&lesson, k, n)
		})
	}
	pattern := staff.NewPattern(s.Chart(chart.Options{Level: practice.LessonLevel}), s.Grid(), lesson.Shown, tested)
	return pattern, s.Grid().BarTime(lesson.Shown[0] - 1)
}

// drawLesson fills the card under its title: the teacher's words, the pattern, the marks to reach, and the buttons.
func (c *songCard) drawLesson(a *shell.App, area ui.Rect, s *songsScreen, o *openedSong, chosen bool) {
	u, e := a.UI, s.selected()
	area.CutTop(u.Paragraph(area, e.Bundled.Teaching, ui.Body))
	buttons := area.CutBottom(ui.RowHeight)
	area.CutBottom(ui.RowGap)
	record := practice.Best(e, s.records)
	drawGoals(a, &area, e.Bundled, record)
	area = area.Inset(0, 6)
	if o.pattern != nil {
		heard, playing := c.preview.position(u.Now)
		if !playing || a.Settings.ReducedFlashing {
			heard = -1
		}
		o.pattern.Draw(&u.Canvas, area, heard)
	} else if c.loading != nil && c.loading.Noticeable(u.Now) {
		c.loading.Draw(u, area.Centered(320, 36))
	}
	c.drawLessonButtons(a, buttons, e, record == take.Record{}, chosen)
}

// drawGoals cuts from the bottom of area a row for each mark that a pass needs, with the best take's result.
func drawGoals(a *shell.App, area *ui.Rect, lesson *tracks.Track, record take.Record) {
	const height = 24
	u, device := a.UI, a.Device()
	rows := area.CutBottom(height * float32(len(lesson.Skills)+1))
	var result skill.Result
	if record.Best != nil {
		result = record.Best.Result
	}
	for i, tested := range lesson.Skills {
		row := rows.CutTop(height)
		u.Text(row.CutLeft(row.W*0.45), tested.Name, ui.Small.In(ui.Accent))
		lack := device.Lacks(tested)
		if lack != skill.NoLack && !result.Scores[i].Tested {
			u.Text(row, wording.Lack(u, device, lack), ui.Small.In(ui.Blue))
		} else {
			drawGoal(u, row, result.Scores[i], tested.Mark)
		}
	}
	u.Text(rows.CutLeft(rows.W*0.45), "All the notes", ui.Small.In(ui.White))
	drawGoal(u, rows, skill.Score{Tested: record.Best != nil, Value: record.Accuracy()}, lesson.PassMark)
}

// drawGoal draws a score against its mark.
func drawGoal(u *ui.UI, row ui.Rect, score skill.Score, mark float64) {
	words, color := u.Join("needs ", u.Percent(mark, 0)), ui.Muted
	if score.Tested {
		words = u.Join(u.Accuracy(score.Value, 0), ", ", words)
	}
	if score.Tested && score.Value >= mark {
		color = ui.Green
	}
	u.Text(row.CutRight(150), words, ui.Small.In(color).Right())
	bar := row.Centered(row.W, 6)
	u.Progress(bar, float32(score.Value), color)
	u.Fill(ui.Around(bar.At(float32(mark), 0.5), 2, 14), ui.White)
}

// drawLessonButtons offers each phase of a lesson. The main one is the first for a lesson that is new to the player.
func (c *songCard) drawLessonButtons(a *shell.App, row ui.Rect, e *library.Entry, isNew, chosen bool) {
	u := a.UI
	phases := [...]songAction{{"Learn", play.Learn}, {"Slowly", play.Slowly}, {"Play", play.Song}}
	main := len(phases) - 1
	if isNew {
		main = 0
	}
	for i, phase := range phases {
		place := row.Column(i, len(phases)+1, 12)
		switch {
		case i != main:
			if u.Button(place, phase.label) {
				c.withSong(a, e, phase.run)
			}
		case u.Primary(place, phase.label) || chosen && u.Pointing() && !u.Narrow():
			c.withSong(a, e, phase.run)
		case chosen:
			u.FocusLast()
		}
	}
	if u.Button(row.Column(len(phases), len(phases)+1, 12), "More") {
		c.menu = songMenu{entry: e, actions: lessonActions()}
		c.menu.Show()
	} else if c.menu.Open {
		c.drawMenu(a)
	}
}

// lessonActions lists what a lesson's More button offers.
func lessonActions() []songAction {
	return []songAction{
		{"Practice\nLoop some bars at any speed", play.PracticeSong},
		{"Watch\nSee and hear all of it played perfectly", play.Watch},
		{"Sheet music\nWith its words, counting and sticking", openSheet},
		{"Play a part\nThe bass or the lead, on a keyboard or on pads", openParts},
		{"Two players\nA device, a part and a score each", openDuet},
		{"Jam\nPlay freely on its sounds, with a looper", jam.OnSong},
	}
}
