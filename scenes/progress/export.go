package progress

import (
	"io"

	"drumhero/game/export"
	"drumhero/game/stats"
	"drumhero/scenes/shell"
)

// historyExports are the ways to write the whole history.
var historyExports = [...]struct {
	label, detail, extension string
	format                   stats.Format
	strokes                  bool
}{
	{"Takes as CSV\nA row for each take, for a spreadsheet", "takes", ".csv", stats.CSV, false},
	{"Strokes as CSV\nA row for each stroke and missed note", "strokes", ".csv", stats.CSV, true},
	{"Takes as JSON\nA row for each take, for a program", "takes", ".json", stats.JSON, false},
	{"Strokes as JSON\nA row for each stroke and missed note", "strokes", ".json", stats.JSON, true},
}

func (s *progressScreen) drawExports(a *shell.App) {
	label := func(i int) string { return historyExports[i].label }
	chosen := s.exports.Draw(a.UI, "Export every take", len(historyExports), label)
	if chosen >= 0 {
		e := historyExports[chosen]
		name := export.FileName("Drum Hero "+export.Credit(a.PlayerName()), e.detail, e.extension)
		a.SaveFile("Exporting your takes", name, func(job *shell.Job, w io.Writer) error {
			if e.strokes {
				return stats.WriteStrokes(w, e.format, a.History.Takes(job.Progress))
			}
			return stats.WriteTakes(w, e.format, a.History.Summaries())
		})
	}
}
