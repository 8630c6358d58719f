package songs

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/stats"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// A songCard shows the selected song, and plays it from where its drums begin.
type songCard struct {
	preview preview
	opened  openedSong
	// loading is the opening of a song, if one is going on.
	loading      *shell.Job
	loadingTrack string
	loadingSince time.Time
	// shown reports that the card's screen is on top.
	shown bool
	// fresh reports that opened has the player's latest corrections, and has been previewed.
	fresh bool
	menu  songMenu
}

// draw fills area with the card of an entry. If the entry has just been chosen, its main button takes the focus.
func (c *songCard) draw(a *shell.App, area ui.Rect, s *songsScreen, e *library.Entry, chosen bool) {
	u, o := a.UI, &c.opened
	if o.track != e.Track {
		o = &nothingOpened
	}
	const tallest = 720
	area = u.Card(area.CutTop(tallest), "").Inset(12, 4)
	title := area.CutTop(44)
	if e.Problem == "" && !s.lessons && drawFavorite(a, title.CutRight(44), cmp.Or(o.id, e.ID)) && o.song != nil {
		s.toggleFavorite(a, o.song)
	}
	if s.lessons {
		u.Text(title.CutRight(130), wording.EntryFacts(u, e), ui.Small.Right())
	}
	style := ui.Title
	if u.Width(e.Title, style) > title.W {
		style = style.Sized(23)
	}
	u.Text(title, e.Title, style)
	if problem := cmp.Or(e.Problem, o.err); problem != "" {
		wording.DrawPath(u, area.NextRow(22), e.Track, ui.Small)
		u.Group(&area, "Cannot be played")
		if e.Imported() && u.Button(area.CutBottom(ui.RowHeight), "Remove") {
			c.offerRemoval(a, e)
		}
		if e.Problem == "" && u.Primary(area.CutBottom(ui.RowHeight+ui.RowGap).Inset(0, ui.RowGap/2), "Try again") {
			c.opened, c.fresh = openedSong{}, false
		}
		u.Paragraph(area, problem, ui.Body.In(ui.Red))
		return
	}
	if s.lessons {
		c.drawLesson(a, area, s, o, chosen)
		return
	}
	u.Text(area.CutTop(22), c.facts(u, e, o), ui.Small)
	if o.song != nil {
		for _, remark := range o.song.Seq.Remarks {
			area.CutTop(u.Paragraph(area, remark, ui.Small.In(ui.Accent)))
		}
	}

	buttons := area.CutBottom(56)
	area.CutBottom(ui.Clamp(area.H-300, ui.Gap, 32))
	lower := area.CutBottom(88)
	drums := area.CutBottom(102)
	c.drawDoubt(a, &area, e, o.doubts)
	c.drawWave(u, area.Inset(0, 6).Centered(area.W, 140), o)
	if drawDrums(a, drums, o, s.level(a)) {
		c.withSong(a, e, openSounds)
	}
	if level := s.level(a); e.Difficulty[level] > 0 {
		caption := ui.Rect{X: lower.X, Y: lower.Y + 3, W: lower.W, H: 38}
		u.Text(caption, u.Join("difficulty ", u.Int(e.Difficulty[level]), " of 5 on ", level.Label()), ui.Small.Right())
	}
	drawLevels(a, lower, func(level chart.Level) take.Record {
		contest := e.Contest(level, a.Settings.Style())
		contest.Song = cmp.Or(o.id, e.ID)
		return s.records.Of(contest)
	})
	c.drawButtons(a, buttons, e, o.nothingToDrum(a), chosen)
}

var nothingOpened openedSong

// nothingToDrum reports whether the song is open and has no drum notes, as the player has chosen to play it.
func (o *openedSong) nothingToDrum(a *shell.App) bool {
	var none [len(stats.Drums)]int
	notes := o.notes[chart.Expert]
	return o.song != nil && (notes == none || a.Settings.AsWritten && notes == o.added[chart.Expert])
}

func (c *songCard) facts(u *ui.UI, e *library.Entry, o *openedSong) string {
	if o.song == nil {
		return wording.EntryFacts(u, e)
	}
	var file string
	if e.Bundled == nil && e.File() != e.Title {
		file = e.File()
	}
	return u.Facts(u.BPM(o.bpm), u.Clock(o.song.Seq.Duration()), u.Counted(o.channels, "channel"), file)
}

// drawFavorite reports that the heart was chosen.
func drawFavorite(a *shell.App, r ui.Rect, id string) bool {
	u, favorite := a.UI, a.Library.Favorite(id)
	state, col := u.Widget(r, "Favorite"), ui.Edge.Mix(ui.Muted, 0.4)
	if favorite {
		col = ui.Red
	}
	if state.Focused || state.Hovered {
		u.Tile(r, state, false)
	}
	if state.Focused {
		u.Hint(ui.Choose, "favorite")
	}
	drawHeart(u, r.Center(), 12, col)
	return state.Chosen
}

func (c *songCard) drawWave(u *ui.UI, r ui.Rect, o *openedSong) {
	if o.song == nil {
		if u.Fill(r.CutBottom(2), ui.Edge); c.loading != nil && c.loading.Noticeable(u.Now) {
			c.loading.Draw(u, r.Centered(min(r.W, 320), 36))
		}
		return
	}
	if r.H > 50 {
		wording.DrawSections(u, r.CutBottom(20), o.grid.Sections, o.bars, 0, o.song.Seq.Duration())
	}
	share := func(t time.Duration) float32 { return float32(t) / float32(max(o.song.Seq.Duration(), 1)) }
	if at, playing := c.preview.position(u.Now); playing {
		u.Wave(r, o.wave, 0, share(at))
	} else {
		u.Wave(r, o.wave, 0, 1)
	}
}

// drawDrums shows the song's drums and what a level asks of each. It reports that the player asked to change them.
func drawDrums(a *shell.App, area ui.Rect, o *openedSong, level chart.Level) (change bool) {
	u := a.UI
	caption := area.CutTop(38)
	u.Text(caption, "Drums", ui.Caption)
	change = u.Link(caption.CutRight(100), "Change…")
	u.SmallToggle(caption, "As written", &a.Settings.AsWritten)
	if o.nothingToDrum(a) {
		const advice = "This song has no drums of its own. " +
			"Play its bass or its lead, or tell the game which sounds are drums."
		u.Paragraph(area, advice, ui.Body.In(ui.Muted))
		return change
	}
	found, column := 0, 0
	for i, n := range o.notes[chart.Expert] {
		found += min(n+o.notes[level][i], 1) // An edit can give a level a drum that Expert lacks.
	}
	// The counts all say "notes", or none does.
	longest := u.Counted(slices.Max(o.notes[level][:]), "note")
	for i, drum := range stats.Drums {
		if o.notes[chart.Expert][i]+o.notes[level][i] == 0 {
			continue
		}
		tile := area.Column(column, max(found, 5), ui.Clamp(area.W/float32(found)-58, 3, ui.RowGap))
		column++
		u.Box(tile, ui.Radius, ui.Night)
		tile = tile.Inset(ui.Clamp((tile.W-60)/2, 4, 12), 5)
		mark := tile.CutTop(12)
		notes, col, ink := o.notes[level][i], ui.LaneColor(drum.Lane), ui.White
		if a.Settings.AsWritten {
			notes -= o.added[level][i]
		}
		count := u.Counted(notes, "note")
		if u.Width(longest, ui.Small) > tile.W {
			count = u.Int(notes)
		}
		switch written := o.written&drum.Lanes != 0 || o.added[chart.Expert][i] == o.notes[chart.Expert][i]; {
		case notes == 0 && written:
			count, col, ink = "none", col.Fade(0.25), ui.Muted
		case notes == 0:
			count, col, ink = "backing", col.Fade(0.25), ui.Muted
		case written && !a.Settings.AsWritten:
			count = "added"
		}
		if u.Width(count, ui.Small) > tile.W {
			count = u.Int(notes)
		}
		u.Pill(mark.CutLeft(22).Inset(0, 4), col)
		u.Text(tile.CutTop(21), drum.Label, ui.Body.Sized(16).In(ink))
		u.Text(tile, count, ui.Small)
	}
	return change
}
