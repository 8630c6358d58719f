package songs

import (
	"io"

	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/staff"
	"drumhero/scenes/ui"
)

// sheetScreen shows the start of a song's sheet music, and saves it in any format.
type sheetScreen struct {
	song    *song.Song
	level   int
	preview [chart.NumLevels]*staff.Staff
	view    round.View
}

func openSheet(a *shell.App, s *song.Song, level chart.Level) {
	asWritten := a.Settings.AsWritten
	shell.Work(a, "Writing the music", func(job *shell.Job) (shell.Screen, error) {
		screen := &sheetScreen{song: s, level: int(level)}
		for level := range chart.NumLevels {
			drums := s.Chart(chart.Options{Level: level, AsWritten: asWritten})
			screen.preview[level] = staff.New(drums, s.Grid(), chart.Span{To: s.Seq.Duration(), Passes: 1})
			if err := job.Progress.Step(int(level)+1, int(chart.NumLevels)); err != nil {
				return nil, err
			}
		}
		return screen, nil
	}, a.Push)
}

func (s *sheetScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	u.Header(&area, "Sheet music", s.song.Title)
	drums := s.song.Chart(chart.Options{Level: chart.Level(s.level), AsWritten: a.Settings.AsWritten})
	if len(drums.Notes) == 0 {
		u.Empty(area, "This song has no drums to write down", "Choose them under Sounds and beat.")
		return
	}
	u.Options(area.NextRow(ui.RowHeight), &s.level, chart.LevelLabels...)
	preview, grid := s.preview[s.level], s.song.Grid()
	s.view.Beat = float64(grid.Bars[max(grid.BarAt(drums.Notes[0].Time), 0)].First)
	area.CutTop(ui.RowGap)
	preview.Draw(&u.Canvas, area.NextRow(min(320, area.H-110)), &s.view)
	area.CutTop(ui.RowGap)
	u.Group(&area, "Save as")
	row := area.CutTop(ui.RowHeight)
	for i, format := range export.SheetFormats {
		if u.Button(row.Column(i, len(export.SheetFormats), ui.RowGap), format.Name) {
			name := export.FileName(s.song.Title, drums.Level.Label(), format.Extension)
			a.SaveFile("Writing the music", name, func(job *shell.Job, w io.Writer) error {
				return format.Write(export.SheetOf(s.song, drums), w, job.Progress)
			})
		}
	}
}
