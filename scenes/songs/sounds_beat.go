package songs

import (
	"math"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

func (s *soundsScreen) drawBeat(a *shell.App, area ui.Rect) {
	u, asked := a.UI, s.adjustment
	area = u.Card(area, "Beat")
	pair := func(row ui.Rect, text, less, more string, value *int, most int) {
		buttons := row.CutRight(row.W * 0.5)
		u.Text(row, text, ui.Body)
		if u.Button(buttons.Column(0, 2, ui.RowGap), less) {
			*value = max(*value-1, -most)
		}
		if u.Button(buttons.Column(1, 2, ui.RowGap), more) {
			*value = min(*value+1, most)
		}
	}
	tempo := u.Join(u.BPM(s.grid.BPM), ", ", u.Int(s.grid.Meter), " to a bar")
	pair(area.Row(0, 4, ui.RowGap), tempo, "Halve", "Double", &asked.Doublings, chart.MostDoublings)
	meter := max(s.grid.Meter, 1)
	pair(area.Row(1, 4, ui.RowGap), movedText(u, "Downbeat", asked.Downbeat, "beat"),
		"Earlier", "Later", &asked.Downbeat, meter)
	if asked.Downbeat != s.adjustment.Downbeat {
		asked.Downbeat %= meter // a whole bar is no move
	}
	rowsInBeat := max(int(math.Round(float64(len(s.grid.RowTimes))/float64(len(s.grid.Beats)))), 2)
	pair(area.Row(2, 4, ui.RowGap), movedText(u, "Beats", asked.Rows, "row"),
		"Row back", "Row on", &asked.Rows, rowsInBeat-1)
	if asked != s.adjustment {
		s.setBeat(a, asked)
	}

	row := area.Row(3, 4, ui.RowGap)
	at, playing := s.preview.position(u.Now)
	label := "Listen with a click"
	if playing {
		label = "Stop"
	}
	if u.Button(row.CutRight(row.W*0.5), label) {
		s.clicking = !playing
		s.preview.stop()
		s.playWithClick(a)
	}
	beats, lit := meter, -1
	if bar := s.grid.BarAt(at); playing && bar >= 0 && bar < len(s.grid.Bars) {
		beats, lit = s.grid.Bars[bar].Beats, int(s.grid.BeatAt(at))-s.grid.Bars[bar].First
	}
	drawBeatLights(u, row, beats, lit)
}

func movedText(u *ui.UI, what string, moved int, unit string) string {
	switch {
	case moved < 0:
		return u.Join(what, " ", u.Counted(-moved, unit), " earlier")
	case moved > 0:
		return u.Join(what, " ", u.Counted(moved, unit), " later")
	}
	return u.Join(what, " as found")
}

func drawBeatLights(u *ui.UI, row ui.Rect, beats, lit int) {
	pitch := min(34, row.W/float32(beats+1))
	for beat := range beats {
		col, radius := ui.Violet, pitch*0.24
		if beat == 0 {
			col, radius = ui.Accent, pitch*0.34
		}
		if beat != lit {
			col = ui.Edge
		}
		u.Circle(row.CutLeft(pitch).Center(), radius, col)
	}
}

func (s *soundsScreen) setBeat(a *shell.App, adjustment chart.Adjustment) {
	s.adjustment, s.clicking = adjustment, true
	s.correct(a, func(c *song.Corrections, of *song.Song) { c.SetBeat(of, adjustment) })
}

// playWithClick plays the song with its present beat, if that has been asked for. If it is playing, it goes on from
// the same bar.
func (s *soundsScreen) playWithClick(a *shell.App) {
	if !s.clicking {
		return
	}
	view, from := s.soundsView, s.grid.DrumsBegin(s.notes)
	if at, playing := s.preview.position(a.Now()); playing {
		from = max(s.grid.BarTime(s.grid.BarAt(at)), 0)
	}
	a.InOrder(func() {
		e := newExcerpt(a, view.song, from, nil)
		e.Gain /= 2 // to let the click through
		a.Later(func() {
			if s.clicking {
				s.preview.play(a, e, view.grid)
			}
		})
	})
}
