package jam

import (
	"drumhero/game/chart"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

func (s *jamScreen) drawPlaying(a *shell.App, area ui.Rect) {
	const targets = 150
	u := a.UI
	var tempo string
	if !pick.IsMetronome(s.song) { // whose title has it
		tempo = u.BPM(s.song.Grid().BPM)
	}
	facts := u.Facts(s.labels[s.part], tempo, u.Join("bar ", u.Int(s.view.Bar+1)))
	if s.paused {
		facts = u.Facts(s.labels[s.part], "Paused")
	} else if s.view.Count > 0 {
		facts = u.Facts(s.labels[s.part], u.Join("counting in: ", u.Int(s.view.Count)))
	}
	u.Header(&area, s.song.Title, facts)
	s.drawButtons(a, area.NextRow(ui.RowHeight))
	area.CutTop(ui.RowGap)

	road := area
	if u.Touching() {
		a.TouchPads(area.CutBottom(min(area.H*0.45, 380)).Inset(-4, 0), chart.LeftToRight[:], true)
		area.CutBottom(ui.RowGap)
		road = area
	} else if s.looping(a) {
		road.Y, road.H = road.Bottom()-600, 600 // only its foot is drawn
		s.highway.DrawTargets(&u.Canvas, road.Moved(0, 26), &s.view)
		area.CutBottom(targets - 10)
	}
	if s.looping(a) {
		s.loop.draw(a, area, s)
		return
	}
	a.AdvanceStage(s.program, &s.view)
	if !u.Touching() && !s.paused {
		a.HideHints()
		road.H = u.Bounds().H - road.Y
	}
	s.highway.Draw(&u.Canvas, road, &s.view)
}

func (s *jamScreen) drawButtons(a *shell.App, row ui.Rect) {
	u, l, v := a.UI, s.jam.Looper, &s.loop.view
	small := min(row.W/6, 120)
	next := func() ui.Rect {
		row.CutLeft(ui.RowGap)
		return row.CutLeft(small)
	}
	main := row.CutLeft(row.W - 4*(small+ui.RowGap))
	if s.paused && u.Primary(main, "Resume") {
		s.togglePause(a)
	} else if !s.paused && s.looping(a) && s.loop.drawStep(u, main) {
		l.Step(a.Now())
	}
	if !s.looping(a) {
		if !s.paused {
			hint := main
			hint.W += 3 * small
			u.Paragraph(hint.Inset(0, -ui.RowGap), s.pauseHint(a), ui.Small)
		}
		row = row.CutRight(small + ui.RowGap)
	} else {
		u.Disable(len(v.Layers) == 0)
		if u.Button(next(), "Undo") {
			l.Undo(a.Now())
		}
		u.Disable(!v.CanRedo)
		if u.Button(next(), "Redo") {
			l.Redo(a.Now())
		}
		u.Disable(v.Length == 0)
		if u.Button(next(), "New loop") {
			s.jam.NewLoop(a.Now())
			s.save(a, "The loop is saved on the Jam tab")
		}
		u.Disable(false)
	}
	if last := next(); s.paused && u.Button(last, "End jam") {
		a.Pop()
	} else if !s.paused && u.Button(last, "Pause") {
		s.togglePause(a)
	}
}
