package songs

import (
	"drumhero/game/chart"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// loadRecords reads the best takes off the frame, after any that has just ended is saved.
func loadRecords(a *shell.App, done func(take.Records)) {
	a.AfterSaves(func() {
		records := take.RecordsOf(a.History.Summaries())
		a.Later(func() { done(records) })
	})
}

// drawLevels offers each level of a part of the song with that ID, with the best take at it.
func drawLevels(a *shell.App, area ui.Rect, records take.Records, id string, part chart.Options) {
	u := a.UI
	u.Text(area.CutTop(38).Moved(0, 3), "Level", ui.Caption)
	for level := range chart.NumLevels {
		part.Level = level
		best := wording.Best(u, records.OfChart(id, part))
		if u.Option(area.Column(int(level), int(chart.NumLevels), ui.RowGap), level.Label(), best, level == a.Settings.Level) {
			a.Settings.Level = level
		}
	}
}
