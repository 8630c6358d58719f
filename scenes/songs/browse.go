package songs

import (
	"math/rand/v2"
	"unicode/utf8"

	"drumhero/game/library"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// drawBrowsing fills a row with the ways through a long list that need no keys. It is drawn
// straight after the list, so that it is one stroke away from any song. perPage is the rows in sight.
func (s *songsScreen) drawBrowsing(a *shell.App, row ui.Rect, perPage int) {
	u := a.UI
	random := row.CutRight(96)
	row.CutRight(ui.RowGap)
	page, pages := s.list.Selected/perPage, (len(s.entries)+perPage-1)/perPage
	if way := u.Stepper(row.Column(0, 2, ui.RowGap), "Page", u.Int(page+1)); way != 0 {
		s.list.Selected, s.wanted = (page+way+pages)%pages*perPage, ""
	}
	var letter [utf8.UTFMax]byte
	initial := s.selected().Initial()
	label := u.Join(string(utf8.AppendRune(letter[:0], initial)))
	if way := u.Stepper(row.Column(1, 2, ui.RowGap), "Letter", label); way != 0 {
		a.Settings.SongOrder = library.ByTitle
		s.wanted, s.stale = library.NextInitial(s.entries, initial, way).Track, true
	}
	if chip(u, random, "Random", "") {
		s.chooseAtRandom(a)
	}
}

// chooseAtRandom selects one of the listed songs that is at the player's level, and that level.
func (s *songsScreen) chooseAtRandom(a *shell.App) {
	entries, but, pupil := s.entries, s.selected().ID, a.Pupil()
	a.AfterSaves(func() {
		song, found := pupil().AtLevel(entries, but, rand.Int64())
		a.Later(func() {
			if found {
				a.Settings.Level, s.wanted, s.stale = song.Level, song.Track, true
			} else {
				a.UI.Toast("No other song with drums is listed.", ui.Blue)
			}
		})
	})
}
