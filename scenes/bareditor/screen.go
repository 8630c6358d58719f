package bareditor

import (
	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/game/editor"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

type screen struct {
	editor *editor.Editor
	// song is nil for an exercise that has not been saved.
	song    *song.Song
	changed func(*song.Song)
	// stored are a song's edits as they were last saved, and opened is the text of an exercise that needs no saving.
	stored edit.Edits
	opened string

	tool int
	grid grid

	sound *editor.Preview
	// playing is the bar that is being heard, if any. hearings tells the latest request from those before.
	playing  *audio.Excerpt
	hearings int

	dialog dialog
	// wantedBar is the one to show once the player has said what becomes of their changes.
	wantedBar int
	// settings is the exercise as its dialog has it.
	settings edit.Exercise
	scroll   ui.Scroll
}

func (s *screen) Leave(*shell.App) { s.stop() }

func (s *screen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	if u.Shortcut(chart.Tom2, ebiten.KeyH, "hear") {
		s.hear(a)
	}
	if u.Shortcut(kit.NoLane, ebiten.KeyT, "tool") {
		s.tool = (s.tool + 1) % len(editor.ToolLabels)
	}
	if u.Shortcut(kit.NoLane, ebiten.KeyZ, "undo") {
		s.undo(a)
	}
	const row = 44
	var place, tools, aids, options, actions ui.Rect
	if u.Narrow() {
		s.drawHeader(u, &area)
		place, tools = area.NextRow(row), area.NextRow(row)
		actions = cutFoot(&area, ui.RowHeight)
		options, aids = cutFoot(&area, row), cutFoot(&area, row)
	} else {
		top := area.NextRow(68)
		place = top.CutRight(300).Centered(300, row)
		top.CutRight(ui.Gap)
		s.drawHeader(u, &top)
		tools = area.NextRow(row)
		aids = tools.CutRight(tools.W * 0.36)
		tools.CutRight(2 * ui.Gap)
		actions = cutFoot(&area, ui.RowHeight)
		options = actions.CutLeft(actions.W * 0.36)
		actions.CutLeft(2 * ui.Gap)
	}
	s.drawPlace(u, place)
	u.Options(tools, &s.tool, editor.ToolLabels...)
	s.drawGrid(a, area)
	s.drawAids(a, aids)
	if s.editor.Exercise() != nil {
		s.drawExerciseActions(a, options, actions)
	} else {
		s.drawSongActions(a, options, actions)
	}
	if u.Pressed(ui.Back) {
		s.leave(a)
	}
	s.drawDialog(a)
}

func cutFoot(area *ui.Rect, height float32) ui.Rect {
	foot := area.CutBottom(height)
	area.CutBottom(ui.RowGap)
	return foot
}

func (s *screen) drawHeader(u *ui.UI, area *ui.Rect) {
	e := s.editor
	if x := e.Exercise(); x != nil {
		u.Header(area, "Exercise", u.Facts(u.BPM(float64(x.BPM)), meterText(u, *x), x.Name))
		return
	}
	state := "as arranged"
	switch {
	case e.Unapplied():
		state = "not applied yet"
	case e.Fixed():
		state = "edited"
	}
	u.Header(area, "Fix a bar", u.Facts(e.Level().Label(), state, s.song.Title))
}

// drawPlace goes from bar to bar.
func (s *screen) drawPlace(u *ui.UI, r ui.Rect) {
	e := s.editor
	number, bars := e.Index()+1, len(e.Grid().Bars)
	if !u.Number(r, "Bar", &number, 1, bars, 1, u.Join(u.Int(number), " of ", u.Int(bars))) {
		return
	}
	s.stop()
	if e.Unapplied() {
		s.dialog, s.wantedBar = moving, number-1
	} else {
		e.Show(number - 1)
	}
}

func (s *screen) drawAids(a *shell.App, r ui.Rect) {
	u, reset := a.UI, "Original"
	if s.editor.Exercise() != nil {
		reset = "Clear"
	}
	if u.Button(r.Column(0, 3, ui.RowGap), "Hear") {
		s.hear(a)
	}
	if u.Button(r.Column(1, 3, ui.RowGap), "Undo") {
		s.undo(a)
	}
	if u.Button(r.Column(2, 3, ui.RowGap), reset) {
		s.editor.Reset()
	}
}

func (s *screen) drawSongActions(a *shell.App, options, actions ui.Rect) {
	u, e := a.UI, s.editor
	u.Toggle(options, "On every level", &e.EveryLevel)
	if s.alikeButton(u, actions, "Apply to all ") {
		e.ApplyToAlike()
		s.applied(a, e.Alike())
	}
	if u.Primary(actions.Column(1, 2, ui.RowGap), "Apply to this bar") {
		e.Apply()
		s.applied(a, 1)
	}
}

func (s *screen) drawExerciseActions(a *shell.App, options, actions ui.Rect) {
	u := a.UI
	if u.Button(options, "Name and tempo") {
		s.dialog = settingUp
	}
	if s.alikeButton(u, actions, "Copy to all ") {
		s.editor.ApplyToAlike()
	}
	if u.Primary(actions.Column(1, 2, ui.RowGap), "Save") {
		s.saveExercise(a)
	}
}

func (s *screen) alikeButton(u *ui.UI, actions ui.Rect, verb string) bool {
	label := u.Join(verb, u.Int(s.editor.Alike()), " like it")
	if s.editor.Alike() < 2 {
		label = "No other bar is like it"
		u.Disable(true)
		defer u.Disable(false)
	}
	return u.Button(actions.Column(0, 2, ui.RowGap), label)
}

func (s *screen) applied(a *shell.App, bars int) {
	u, levels := a.UI, s.editor.Level().Label()
	if s.editor.EveryLevel {
		levels = "every level"
	}
	s.storeEdits(a)
	u.Toast(u.Join("Applied to ", u.Counted(bars, "bar"), " on ", levels, "."), ui.Green)
}

func (s *screen) undo(a *shell.App) {
	if !s.editor.CanUndo() {
		a.UI.Toast("There is nothing to undo.", ui.Blue)
	}
	s.editor.Undo()
	s.storeEdits(a)
}

// leave closes the screen, after a question if anything would be lost.
func (s *screen) leave(a *shell.App) {
	switch {
	case s.unsaved(), s.editor.Unapplied():
		s.dialog = leaving
	case s.editor.Exercise() != nil:
		a.Pop()
	default:
		s.close(a)
	}
}

// hear plays the bar from its start, as the grid shows it.
func (s *screen) hear(a *shell.App) {
	s.stop()
	bar, hearing := s.editor.Bar(), s.hearings
	a.GoRead(func() {
		excerpt := s.sound.Ready(a.Rig.Output(), bar)
		a.Later(func() {
			if hearing == s.hearings {
				s.playing = excerpt
				s.sound.Play(excerpt, bar, a.Now())
			}
		})
	})
}

func (s *screen) stop() {
	if s.playing != nil {
		s.playing.Stop()
	}
	s.playing = nil
	s.hearings++
}
