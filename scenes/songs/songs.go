// Package songs is the library and the lessons, and the screens about one song: its parts, its sounds
// and beat, its sheet music, and the choices of two players.
package songs

import (
	"path/filepath"
	"slices"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// Tab is the library.
var Tab = &shell.Tab{Label: "Songs", Open: newSongsScreen}

// songsScreen is the library, or the lessons: a list beside the card of the selected entry.
type songsScreen struct {
	lessons bool
	query   library.Query
	records take.Records
	list    ui.List
	card    songCard
	// onCard reports that a narrow screen shows the card in place of the list.
	onCard bool

	// entries answer the query asked, on that snapshot. While searching, a newer answer is on its way.
	entries          []*library.Entry
	snapshot         *library.Snapshot
	asked            library.Query
	searching, stale bool
	// wanted is a track to select as soon as it is listed, and guest one that was opened from outside the library.
	wanted string
	guest  *library.Entry
}

func newSongsScreen(a *shell.App) shell.Screen {
	s := &songsScreen{snapshot: a.Library.Snapshot(), wanted: a.Settings.LastSong, stale: true}
	s.asked = library.Query{Order: a.Settings.SongOrder, Level: a.Settings.Level}
	s.show(s.snapshot, s.asked, a.Library.Search(s.snapshot, s.asked, nil))
	return s
}

func (s *songsScreen) Enter(a *shell.App) {
	s.card.enter()
	loadRecords(a, func(records take.Records) { s.adoptRecords(a, records) })
}

func (s *songsScreen) Leave(*shell.App) { s.card.leave() }

func (s *songsScreen) adoptRecords(a *shell.App, records take.Records) {
	if s.lessons && s.records == nil && s.list.Selected == 0 {
		s.selectNextLesson(records, a.Device())
	}
	s.records, s.stale = records, true
}

// reveal selects a track, wherever it lies.
func (s *songsScreen) reveal(track string) {
	s.query, s.wanted, s.stale = library.Query{}, track, true
	s.asked.Text, s.asked.Filter = "", library.All
}

func (s *songsScreen) toggleFavorite(a *shell.App, of *song.Song) {
	a.InOrder(func() {
		a.Library.SetFavorite(of, !a.Library.Favorite(of.ID()))
		a.Later(func() { s.stale = true })
	})
}

func (s *songsScreen) level(a *shell.App) chart.Level {
	if s.lessons {
		return practice.LessonLevel
	}
	return a.Settings.Level
}

func (s *songsScreen) selected() *library.Entry {
	if s.list.Selected >= len(s.entries) {
		return nil
	}
	return s.entries[s.list.Selected]
}

// search keeps the entries in step with the library and the query, off the frame and one search at a time.
func (s *songsScreen) search(a *shell.App) {
	snapshot := a.Library.Snapshot()
	if s.lessons {
		s.entries = snapshot.Lessons
		return
	}
	s.query.Order, s.query.Level, s.query.Style = a.Settings.SongOrder, a.Settings.Level, a.Settings.Style()
	if s.searching || !s.stale && snapshot == s.snapshot && s.query == s.asked {
		return
	}
	s.searching, s.stale = true, false
	s.startSearch(a, snapshot, s.query, s.records)
}

func (s *songsScreen) startSearch(a *shell.App, snapshot *library.Snapshot, q library.Query, records take.Records) {
	a.Go(func() {
		entries := a.Library.Search(snapshot, q, records)
		a.Later(func() {
			s.searching = false
			if !s.stale {
				s.show(snapshot, q, entries)
			}
		})
	})
}

// show lists a search's result. The selection stays on its song, unless the player has asked for other songs.
func (s *songsScreen) show(snapshot *library.Snapshot, q library.Query, entries []*library.Entry) {
	indexOf := func(track string) int {
		return slices.IndexFunc(entries, func(e *library.Entry) bool { return e.Track == track })
	}
	if s.guest != nil && q.Text == "" && q.Filter == library.All && indexOf(s.guest.Track) < 0 {
		entries = slices.Insert(entries, 0, s.guest)
	}
	kept := -1
	if e := s.selected(); e != nil {
		kept = indexOf(e.Track)
	}
	switch wanted := indexOf(s.wanted); {
	case wanted >= 0:
		s.list.Selected, s.wanted = wanted, ""
	case q.Text != s.asked.Text && (q.Text != "" || kept < 0),
		q.Order != s.asked.Order, q.Filter != s.asked.Filter && kept < 0:
		s.list, s.wanted = ui.List{Focused: s.list.Focused}, ""
	case kept >= 0:
		s.list.Follow(kept, ui.TallRowHeight)
	}
	s.entries, s.snapshot, s.asked = entries, snapshot, q
	s.list.Selected = max(min(s.list.Selected, len(entries)-1), 0)
}

func (s *songsScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	s.search(a)
	s.card.follow(a, s.selected())

	left, right := area, area
	if !u.Narrow() {
		share := float32(0.52)
		if s.lessons {
			share = 0.39 // The card has music to show.
		}
		left = right.CutLeft(area.W*share - ui.Gap)
		right.CutLeft(2 * ui.Gap)
	}
	alone, back := s.onCard && u.Narrow() && s.selected() != nil, false
	if (alone || !s.list.Focused && !u.FingersOnly()) && !u.HasFocus("tabs") && len(s.entries) > 0 {
		u.Hint(ui.Back, "list")
		back = u.Pressed(ui.Back)
	}
	if alone && (back || u.Button(right.NextRow(44), "Back to the list")) {
		s.onCard, alone, back = false, false, true
	}

	chosen := false
	if !alone {
		chosen = s.drawList(a, left, back)
		if chosen && u.Narrow() {
			s.onCard, alone = true, true
		}
	}
	if e := s.selected(); e != nil && (alone || !u.Narrow()) {
		s.card.draw(a, right, s, e, chosen)
	} else if !u.Narrow() {
		u.Text(u.Card(right, ""), "No song is selected", ui.Body.In(ui.Muted).Centered())
	}
}

// drawList reports that the selected entry was chosen.
func (s *songsScreen) drawList(a *shell.App, area ui.Rect, takeFocus bool) (chosen bool) {
	u := a.UI
	if s.lessons {
		s.drawCourse(a, &area)
	} else {
		s.drawTools(a, &area)
	}
	if len(s.entries) == 0 {
		s.drawEmpty(a, area)
	}
	var browsing ui.Rect
	allInSight := float32(len(s.entries))*(ui.TallRowHeight+ui.RowGap)-ui.RowGap <= area.H
	if !s.lessons && len(s.entries) > 1 && !allInSight {
		browsing = area.CutBottom(40)
		area.CutBottom(ui.RowGap)
	}
	tapped := u.Pointing() && u.Narrow() // there is no card in sight for a first tap to fill
	was, first, end := s.list.Selected, len(s.entries), len(s.entries)
	chosen = u.List(&s.list, area, len(s.entries), ui.TallRowHeight, func(i int, r ui.Rect) {
		first, end = min(first, i), i+1
		s.drawRow(a, r, i)
	})
	a.Library.InSight(s.entries[first:end])
	if takeFocus {
		u.FocusLast()
	}
	if s.list.Selected != was {
		s.wanted, chosen = "", chosen || tapped
	}
	if browsing.H > 0 {
		s.drawBrowsing(a, browsing, max(int(area.H/(ui.TallRowHeight+ui.RowGap)), 1))
	}
	return chosen
}

func (s *songsScreen) drawRow(a *shell.App, r ui.Rect, i int) {
	u, e, level := a.UI, s.entries[i], s.level(a)
	facts := wording.EntryFacts(u, e)
	switch {
	case e.Problem != "":
		facts = u.Facts("Cannot be played", e.Folder)
	case s.lessons:
		facts = s.unitName(u, i)
		drawLessonMarks(u, &r, e, i, s.records)
	case e.Charted && !e.HasDrums() && (a.Settings.AsWritten || e.Difficulty[level] == 0):
		u.Text(r.CutRight(90), "no drums", ui.Small.Right())
	default:
		u.Stars(r.CutRight(min(110, r.W/5)), judge.Stars(s.records.Of(e.Contest(level, a.Settings.Style())).Accuracy()))
		u.Difficulty(r.CutRight(min(90, r.W/6)), e.Difficulty[level])
	}
	if a.Library.Favorite(e.ID) {
		drawHeart(u, r.CutRight(28).Center(), 8, ui.Red)
	}
	r = r.Inset(0, 9)
	u.Text(r.CutTop(24), e.Title, ui.Heading.Sized(18))
	u.Text(r, facts, ui.Small)
}

func drawHeart(u *ui.UI, center ui.Point, radius float32, col ui.Color) {
	at := func(x, y float32) ui.Point { return ui.Pt(center.X+x*radius, center.Y+y*radius) }
	u.Circle(at(-0.48, -0.35), 0.55*radius, col)
	u.Circle(at(0.48, -0.35), 0.55*radius, col)
	point := [...]ui.Point{at(0, -0.4), at(0.88, 0.03), at(0, 0.95), at(-0.88, 0.03)}
	u.Polygon(point[:], col)
}

func showLibrary(a *shell.App) *songsScreen { return a.ShowTab(Tab).(*songsScreen) }

// Reveal goes to the library, and selects a track as soon as it is listed.
func Reveal(a *shell.App, track string) { showLibrary(a).reveal(track) }

// ShowBad goes to the library, and lists the files that cannot be played.
func ShowBad(a *shell.App) { showLibrary(a).query = library.Query{Filter: library.Bad} }

// ShowOwn goes to the library, and lists only the player's own songs.
func ShowOwn(a *shell.App) { showLibrary(a).query = library.Query{Filter: library.Own} }

// Show goes to the library, and lists and selects a song that may be outside it.
func Show(a *shell.App, guest *song.Song) {
	s := showLibrary(a)
	s.guest = &library.Entry{Track: guest.Track, Title: guest.Title, Folder: filepath.Base(filepath.Dir(guest.Track))}
	s.reveal(guest.Track)
}
