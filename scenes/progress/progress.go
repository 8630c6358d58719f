// Package progress is the screen that charts and lists the history of takes.
package progress

import (
	"slices"

	"drumhero/game/judge"
	"drumhero/game/stats"
	"drumhero/game/take"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// Tab is the history of takes.
var Tab = &shell.Tab{Label: "Progress", Open: newProgressScreen}

// progressScreen charts the history by day or by week, and lists its takes.
type progressScreen struct {
	loaded  bool
	history []take.Summary
	songs   []stats.PlayedSong

	// song is the chosen one, or the zero one for all. drum counts stats.Drums from 1, and span indexes progressSpans.
	song       stats.PlayedSong
	drum, span int
	drumLabels []string

	// These follow from the choices. takes are the latest first.
	filter  stats.Filter
	periods []stats.Period
	total   stats.Period
	takes   []*take.Summary

	list, songList ui.List
	choosingSong   bool
	exports        ui.Menu
	// deleted are the takes that can be brought back, the latest first.
	deleted    []take.Summary
	undeleting ui.Menu
	// half is what a narrow screen shows: 0 for the charts and 1 for the takes.
	half int
}

// A span is a stretch of the past, charted in so many days or weeks.
type span struct {
	periods int
	byDay   bool
}

var (
	progressSpans      = [...]span{{30, true}, {12, false}, {26, false}, {52, false}, {260, false}}
	progressSpanLabels = []string{"30 days", "12 weeks", "6 months", "year", "5 years"}
)

func newProgressScreen(*shell.App) shell.Screen {
	s := &progressScreen{drumLabels: []string{"All"}}
	for _, drum := range stats.Drums {
		s.drumLabels = append(s.drumLabels, drum.Label)
	}
	return s
}

func (s *progressScreen) Enter(a *shell.App) {
	a.Save(func() error { return a.History.EraseDeleted(a.Now()) })
	a.AfterSaves(func() {
		history, deleted := a.History.Summaries(), a.History.Deleted()
		slices.Reverse(deleted)
		songs := stats.Songs(history)
		a.Later(func() {
			if len(history) != len(s.history) {
				s.list = ui.List{}
			}
			s.loaded = true
			s.history = history
			s.songs = songs
			s.deleted = deleted
			s.choose(a)
		})
	})
}

// choose works out what the choices cover.
func (s *progressScreen) choose(a *shell.App) {
	s.filter = stats.Filter{Song: s.song.Song}
	if s.drum > 0 {
		s.filter.Lanes = stats.Drums[s.drum-1].Lanes
	}
	past, divide := progressSpans[s.span], stats.Weekly
	if past.byDay {
		divide = stats.Daily
	}
	s.periods, s.total = divide(s.history, s.filter, a.Now(), past.periods), stats.Total(s.history, s.filter)
	s.takes = s.takes[:0]
	for i := range slices.Backward(s.history) {
		if t := &s.history[i]; s.filter.Covers(t) || s.filter == (stats.Filter{}) {
			s.takes = append(s.takes, t)
		}
	}
}

func (s *progressScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	switch {
	case !s.loaded:
		u.Spinner(area.Center(), 16)
		return
	case len(s.history)+len(s.deleted) == 0:
		u.Empty(area, "No takes yet",
			"Every take is kept here, even one that you quit. Play a song, and watch your timing tighten day by day.")
		return
	}
	s.drawChoices(a, &area)
	if u.Narrow() {
		u.Options(area.NextRow(44), &s.half, "Charts", "Takes")
		if s.half == 0 {
			s.drawCharts(u, area)
		} else {
			s.drawTakes(a, area)
		}
	} else {
		charts, takes := area.Halves(0.54, ui.Gap)
		s.drawCharts(u, charts)
		s.drawTakes(a, takes)
	}
	if s.choosingSong {
		s.drawSongs(a)
	}
	s.drawExports(a)
	s.drawDeleted(a)
}

func (s *progressScreen) drawChoices(a *shell.App, area *ui.Rect) {
	u, row := a.UI, area.NextRow(46)
	export := row.CutRight(120)
	row.CutRight(ui.RowGap)
	var others ui.Rect
	if u.Narrow() {
		others = area.NextRow(46)
	} else {
		others = row.CutRight(row.W * 0.56)
		row.CutRight(ui.RowGap)
		area.CutTop(ui.RowGap)
	}
	title := s.song.Title
	if s.song.Song == "" {
		title = "All songs"
	}
	if u.Action(row, "Song", title) {
		shown := slices.IndexFunc(s.songs, func(p stats.PlayedSong) bool { return p.Song == s.song.Song })
		s.choosingSong, s.songList = true, ui.List{Selected: 1 + shown}
	}
	drum := u.Choice(others.Column(0, 2, ui.RowGap), "Drum", &s.drum, s.drumLabels...)
	if span := u.Choice(others.Column(1, 2, ui.RowGap), "Past", &s.span, progressSpanLabels...); drum || span {
		s.choose(a)
	}
	if u.Button(export, "Export…") {
		s.exports.Show()
	}
}

func (s *progressScreen) drawSongs(a *shell.App) {
	const rowHeight = 44
	u, rows := a.UI, len(s.songs)+1
	area := u.Dialog("Show one song", "", 520, min(float32(rows)*(rowHeight+ui.RowGap)-ui.RowGap, u.Bounds().H-220))
	chosen := u.List(&s.songList, area, rows, rowHeight, func(i int, r ui.Rect) {
		if i == 0 {
			u.Text(r, "All songs", ui.Body)
			return
		}
		u.Text(r.CutRight(100), u.Counted(s.songs[i-1].Takes, "take"), ui.Small.Right())
		u.Text(r, s.songs[i-1].Title, ui.Body)
	})
	if chosen {
		s.song, s.list = (stats.PlayedSong{}), (ui.List{})
		if s.songList.Selected > 0 {
			s.song = s.songs[s.songList.Selected-1]
		}
		s.choose(a)
	}
	u.Hint(ui.Back, "close")
	s.choosingSong = !chosen && !u.Pressed(ui.Back)
}

func (s *progressScreen) drawTakes(a *shell.App, area ui.Rect) {
	u := a.UI
	if len(s.deleted) > 0 {
		if u.Action(area.CutBottom(44), "Deleted takes", u.Int(len(s.deleted))) {
			s.undeleting.Show()
		}
		area.CutBottom(ui.RowGap)
	}
	if len(s.takes) == 0 {
		u.Empty(area.Inset(ui.Gap, 0), "No such takes", "Choose another song or drum.")
		return
	}
	head := area.NextRow(20)
	u.Text(head, u.Counted(len(s.takes), "take"), ui.Caption)
	u.Text(head, u.Join(u.TimePlayed(s.total.Played), " played in all"), ui.Small.Right())
	if u.List(&s.list, area, len(s.takes), 56, func(i int, r ui.Rect) { s.drawTake(u, r.Inset(0, 7), s.takes[i]) }) {
		play.OpenTake(a, s.takes[s.list.Selected].ID)
	}
}

// drawTake shows the figures of the chosen drum.
func (s *progressScreen) drawTake(u *ui.UI, r ui.Rect, t *take.Summary) {
	small, right := ui.Small, r.CutRight(84)
	if figures := s.filter.Figures(t); t.Mode == take.Jam {
		u.Text(right, u.Clock(t.Played), ui.Body.In(ui.Muted).Right())
	} else {
		u.Text(right.CutTop(24), wording.Accuracy(u, figures.Tally()), ui.Heading.Sized(17).Right())
		if spread, _ := stats.TimingOf(figures); spread.Count > 1 {
			u.Text(right, wording.Spread(u, spread), small.Right())
		}
	}
	title := r.CutTop(24)
	if t.Ranked() {
		u.Stars(title.CutRight(80), judge.Stars(t.Tally.Accuracy()))
	}
	title.CutRight(ui.RowGap)
	u.Text(title, t.Title, ui.Body)
	u.Text(r, u.Facts(u.Date(t.Started, true), wording.TakeFacts(u, &t.Header)), small)
}

func (s *progressScreen) drawDeleted(a *shell.App) {
	u := a.UI
	chosen := s.undeleting.Draw(u, "Bring a take back", len(s.deleted), func(i int) string {
		t := &s.deleted[i]
		return u.Join(t.Title, "\n", u.Facts(u.Date(t.Started, true), wording.Accuracy(u, t.Tally)))
	})
	if chosen >= 0 {
		id := s.deleted[chosen].ID
		a.Save(func() error { return a.History.Undelete(id) })
		s.Enter(a)
	}
}
