package songs

import (
	"drumhero/game/library"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/xmtools/formats"
)

// drawTools cuts the search and its options from the top of area, and any news of the scan from its bottom.
func (s *songsScreen) drawTools(a *shell.App, area *ui.Rect) {
	u := a.UI
	invitation := "Type to search, or drop songs here"
	if u.Touching() {
		invitation = "Search"
	}
	search := area.NextRow(42)
	exercise := search.Column(2, 3, ui.RowGap)
	search.CutRight(exercise.W + ui.RowGap)
	pick.SearchField(u, search, &s.query.Text, invitation)
	row := area.NextRow(36)
	cycle(u, row.Column(0, 3, ui.RowGap), "Show", &s.query.Filter, library.FilterLabels)
	cycle(u, row.Column(1, 3, ui.RowGap), "Sort", &a.Settings.SongOrder, library.OrderLabels)
	if chip(u, row.Column(2, 3, ui.RowGap), "Add songs", "") {
		pick.AddSongs(a)
	}
	if chip(u, exercise, "New exercise", "") {
		newExercise(a)
	}
	area.CutTop(4)
	s.drawScan(a, area)
}

// chip is a small button, with an optional value after its label.
func chip(u *ui.UI, r ui.Rect, label, value string) bool {
	state, style := u.Widget(r, label), ui.Body.Sized(16)
	u.Tile(r, state, false)
	if value == "" {
		u.Text(r, label, style.In(ui.Accent).Centered())
		return state.Chosen
	}
	r = r.Inset(14, 0)
	r.CutLeft(u.Text(r, label, style.In(ui.Muted)) + ui.RowGap)
	u.Text(r, value, style)
	return state.Chosen
}

// cycle is a chip that goes round some values.
func cycle[T ~uint8](u *ui.UI, r ui.Rect, label string, value *T, names []string) {
	if chip(u, r, label, names[*value]) {
		*value = (*value + 1) % T(len(names))
	}
}

func (s *songsScreen) drawScan(a *shell.App, area *ui.Rect) {
	u, status, bad := a.UI, a.Library.Status(), len(s.snapshot.Bad)
	line := area.CutBottom(26)
	line.CutTop(6)
	count := u.Join(u.Int(status.Done), " of ", u.Int(status.Total))
	var news string
	switch {
	case status.Phase == library.Reading:
		news = u.Join("Reading files: ", count)
	case status.Phase == library.Charting:
		news = u.Join("Finding drums: ", count)
	case status.Phase == library.Listing && len(s.snapshot.Songs) == 0:
		news = "Looking for songs"
	case s.asked.Filter == library.Bad:
		news = u.Counted(len(s.entries), "file")
	default:
		news = u.Counted(len(s.entries), "song")
	}
	if bad > 0 && s.query.Filter != library.Bad {
		text, style := u.Join(u.Counted(bad, "file"), " cannot be played"), ui.Small.In(ui.Red)
		place := line.CutRight(u.Width(text, style) + 1)
		u.Text(place, text, style)
		if u.Clicked(place) {
			s.query = library.Query{Filter: library.Bad}
		}
		line.CutRight(ui.Gap)
	}
	u.Text(line.CutLeft(230), news, ui.Small)
	if status.Total > 0 && line.W > 40 {
		u.Progress(line.Centered(line.W, 5), float32(status.Done)/float32(status.Total), ui.Violet)
	}
}

func (s *songsScreen) drawEmpty(a *shell.App, area ui.Rect) {
	heading := "No songs here yet"
	advice := "Drop " + formats.Names() + " files, a folder or a zip on the window, or choose Add songs."
	switch {
	case s.lessons:
		heading, advice = "No lessons", "This build of the game has none."
	case s.asked.Text != "":
		heading, advice = "No song matches", "The search looks in titles, file names, folders and the text of instruments."
	case s.asked.Filter == library.Favorites:
		heading, advice = "No favorites yet", "Choose the heart beside a song's title."
	case s.asked.Filter == library.Bad:
		heading, advice = "No bad files", "Every song that was found can be played."
	}
	a.UI.Empty(area.Inset(ui.Padding, 0), heading, advice)
}
