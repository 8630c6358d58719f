package jam

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// Tab is where a jam is set up, and earlier ones are kept.
var Tab = &shell.Tab{Label: "Jam", Open: newTabScreen}

// tabScreen sets a jam up, beside the loops and takes of earlier ones.
type tabScreen struct {
	// song is a metronome if the player has chosen none.
	song    *song.Song
	parts   []song.Instrument
	labels  []string
	part    int
	effects take.Effects
	setup   ui.Scroll

	saved  []savedJam
	loaded bool
	list   ui.List
	// chosen has its dialog open.
	chosen *savedJam
}

func newTabScreen(a *shell.App) shell.Screen {
	return &tabScreen{song: song.Metronome(a.Settings.JamTempo), labels: []string{"Drums"}, parts: []song.Instrument{{}}}
}

// Start goes straight to a jam on a track, or on the built-in kit in silence if none is named.
func Start(a *shell.App, track string) {
	a.ShowTab(Tab)
	if track == "" {
		open(a, jam.Config{Song: song.Metronome(a.Settings.JamTempo), Effects: take.Effects{NoMusic: true}})
	} else {
		a.OpenSong(track, func(s *song.Song) { OnSong(a, s, 0) })
	}
}

func (t *tabScreen) Enter(a *shell.App) {
	a.AfterSaves(func() {
		loops, err := jam.SavedLoops(a.Store, a.Tasks.ReadingLoops.Until(a.Context()))
		var saved []savedJam
		for _, l := range loops {
			saved = append(saved, savedJam{when: l.Saved, title: l.Song.Title, loop: l})
		}
		for _, s := range a.History.Summaries() {
			if s.Mode == take.Jam {
				saved = append(saved, savedJam{when: s.Started, title: s.Title, take: s.Header})
			}
		}
		slices.SortStableFunc(saved, func(a, b savedJam) int { return b.when.Compare(a.when) })
		a.Later(func() {
			t.saved, t.loaded = saved, true
			a.Report(err)
		})
	})
}

func (t *tabScreen) Leave(*shell.App) { t.chosen = nil }

func (t *tabScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	setup, saved := area.Halves(0.5, 2*ui.Gap)
	u.Scrolled(&t.setup, setup, func(area *ui.Rect) { t.setupRows(a, area) })
	u.Group(&saved, "Your loops and takes")
	switch {
	case !t.loaded:
		u.Card(saved, "")
	case len(t.saved) == 0:
		u.Empty(u.Card(saved, ""), "Nothing yet",
			"Every loop and every take of a jam is kept here, to play again or to export.")
	case u.List(&t.list, saved, len(t.saved), ui.TallRowHeight, func(i int, r ui.Rect) { t.saved[i].drawRow(u, r) }):
		t.chosen = &t.saved[t.list.Selected]
		return
	}
	if t.chosen != nil && t.drawDialog(a, t.chosen) {
		t.chosen = nil
	}
}

func (t *tabScreen) setupRows(a *shell.App, area *ui.Rect) {
	u, title := a.UI, t.song.Title
	u.Group(area, "Play freely: nothing is judged")
	if pick.IsMetronome(t.song) {
		title = "None"
	}
	if u.Action(area.NextRow(ui.RowHeight), "Song\nIts backing and its instruments", title) {
		none := pick.Other{
			Label:  "No song",
			Detail: "The built-in kit, over a click or silence",
			Song:   song.Metronome(a.Settings.JamTempo),
		}
		pick.Song(a, "Jam on a song", []pick.Other{none}, func(s *song.Song) { t.choose(a, s) })
	}
	if len(t.parts) > 1 {
		u.Choice(area.NextRow(ui.RowHeight), "Play", &t.part, t.labels...)
	}
	drums := t.parts[t.part].Part == chart.Drums
	if drums && u.Action(area.NextRow(ui.RowHeight), "Kit\nBorrow any song's drums", pick.KitLabel(t.song)) {
		pick.Kit(a, t.song, func(lent *song.Song) { t.song = lent })
	}
	backingRow(u, area.NextRow(ui.RowHeight), t.song, &t.effects)
	if tempo := &a.Settings.JamTempo; pick.IsMetronome(t.song) {
		text := u.BPM(float64(*tempo))
		u.Number(area.NextRow(ui.RowHeight), "Tempo", tempo, song.SlowestMetronome, song.FastestMetronome, 2, text)
	}
	looperRow(a, area.NextRow(ui.RowHeight))
	area.CutTop(ui.RowGap)
	if u.Primary(area.NextRow(56).Inset(4, 0), "Start the jam") {
		c := jam.Config{Song: t.song, Part: t.parts[t.part].Part, Effects: t.effects}
		if pick.IsMetronome(t.song) {
			c.Song = song.Metronome(a.Settings.JamTempo).Borrowing(t.song.Lender)
		}
		open(a, c)
	}
	u.Prefer()
}

func (t *tabScreen) choose(a *shell.App, s *song.Song) {
	shell.Work(a, "Finding the instruments", func(*shell.Job) (tabScreen, error) {
		parts, labels := jamParts(s)
		return tabScreen{parts: parts, labels: labels}, nil
	}, func(found tabScreen) {
		t.song = s
		t.parts = found.parts
		t.labels = found.labels
		t.part = 0
		t.effects = take.Effects{}
	})
}
