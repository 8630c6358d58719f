package songs

import (
	"drumhero/game/chart"
	"drumhero/game/song"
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

// drawLevels offers each level of a part, with the best take at it.
func drawLevels(a *shell.App, area ui.Rect, recordAt func(chart.Level) take.Record) {
	u := a.UI
	u.Text(area.CutTop(38).Moved(0, 3), "Level", ui.Caption)
	for level := range chart.NumLevels {
		best := wording.Best(u, recordAt(level))
		place := area.Column(int(level), int(chart.NumLevels), ui.RowGap)
		if u.Option(place, level.Label(), best, level == a.Settings.Level) {
			a.Settings.Level = level
		}
	}
}

// melodyRecords returns the record of each melodic chart of a song that has been played. It charts those, which is slow.
func melodyRecords(s *song.Song, records take.Records) map[chart.Options]take.Record {
	found := map[chart.Options]take.Record{}
	for contest := range records {
		if contest.Song == s.ID() && contest.Part != chart.Drums {
			options := chart.Options{Part: contest.Part, Level: contest.Level, Keyed: contest.Keyed}
			contest.Chart = take.ChartIDOf(s, options)
			found[options] = records.Of(contest)
		}
	}
	return found
}
