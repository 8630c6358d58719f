package songs

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// drawDoubt says what is most doubtful about the song's drum part, at the top of area, with a way to put it right.
func (c *songCard) drawDoubt(a *shell.App, area *ui.Rect, e *library.Entry, doubts []chart.Doubt) {
	if len(doubts) == 0 {
		return
	}
	u, row := a.UI, area.CutTop(44)
	if u.Link(row.CutRight(100), "Check…") {
		c.withSong(a, e, func(a *shell.App, s *song.Song, _ chart.Level) { openSoundsOn(a, s, &doubts[0]) })
	}
	text := doubts[0].Text
	u.Paragraph(row.Centered(row.W, u.ParagraphHeight(row.W, text, ui.Small)), text, ui.Small)
}

// show selects the sound that a doubt is about and plays it, or for a doubt about the beat plays the song with a click.
func (s *soundsScreen) show(a *shell.App, doubt *chart.Doubt) {
	if doubt.Sound == nil {
		s.clicking = true
		s.playWithClick(a)
		return
	}
	s.list.Selected = max(slices.IndexFunc(s.rows, func(row soundRow) bool { return row.ID == *doubt.Sound }), 0)
	s.toList = true
	s.hear(a)
}
