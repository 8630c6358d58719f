package bareditor

import (
	"drumhero/game/edit"
	"drumhero/game/editor"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

type dialog uint8

const (
	noDialog dialog = iota
	// moving and leaving ask what becomes of changes, before another bar is shown or the screen closes.
	moving
	leaving
	settingUp
)

// The answers to a question about changes.
const (
	keep = iota
	discard
	stay
)

func (s *screen) drawDialog(a *shell.App) {
	switch {
	case s.dialog == settingUp:
		s.drawSettings(a)
	case s.dialog != noDialog && s.editor.Exercise() != nil:
		s.askToSave(a)
	case s.dialog != noDialog:
		s.askToApply(a)
	}
}

func (s *screen) askToApply(a *shell.App) {
	switch a.UI.Ask("Apply your changes?", "This bar has changes that the chart does not have yet.",
		"Apply", "Discard", "Keep editing") {
	case keep:
		s.editor.Apply()
		s.applied(a, 1)
	case discard:
		s.editor.Discard()
	case stay:
		s.dialog = noDialog
		return
	default:
		return
	}
	if s.dialog == leaving {
		s.close(a)
	} else {
		s.editor.Show(s.wantedBar)
	}
	s.dialog = noDialog
}

func (s *screen) askToSave(a *shell.App) {
	switch a.UI.Ask("Save the exercise?", "It has changes that have not been saved.", "Save", "Discard", "Keep editing") {
	case keep:
		s.saveExercise(a)
	case discard:
		s.opened = s.editor.Exercise().Text()
		a.Pop()
	case stay:
	default:
		return
	}
	s.dialog = noDialog
}

// drawSettings changes a copy of the exercise, so that passing through a shorter meter or fewer bars loses no note.
func (s *screen) drawSettings(a *shell.App) {
	const rows = 7
	u, x := a.UI, &s.settings
	if x.ID == "" {
		*x = *s.editor.Exercise()
		// The bars that are cut off stay within the list's capacity, for when they are wanted again.
		x.Bars = append(make([]edit.Notes, 0, edit.MostBars), x.Bars...)
	}
	height := min(rows*(ui.RowHeight+ui.RowGap), u.Bounds().H-200)
	done := false
	u.Scrolled(&s.scroll, u.Dialog("Name and tempo", "", 520, height), func(area *ui.Rect) {
		if u.Action(area.NextRow(ui.RowHeight), "Name", x.Name) {
			pick.Text(a, "The exercise's name", x.Name, s.rename)
		}
		tempo := float64(x.BPM)
		if u.Slider(area.NextRow(ui.RowHeight), "Tempo, in BPM", &tempo, tempos, u.Int(x.BPM)) {
			x.BPM = int(tempo)
		}
		u.Number(area.NextRow(ui.RowHeight), "Exact tempo", &x.BPM, edit.SlowestBPM, edit.FastestBPM, 1, u.Int(x.BPM))
		meter := editor.Meter{Beats: x.Beats, Eighths: x.Eighths}
		if ui.StepThrough(u, area.NextRow(ui.RowHeight), "Meter", meterText(u, *x), &meter, editor.Meters) {
			x.Beats, x.Eighths = meter.Beats, meter.Eighths
		}
		bars := len(x.Bars)
		if u.Number(area.NextRow(ui.RowHeight), "Bars", &bars, 1, edit.MostBars, 1, u.Int(bars)) {
			x.Bars = x.Bars[:bars]
		}
		u.Number(area.NextRow(ui.RowHeight), "Times through", &x.Times, 1, edit.MostTimes, 1, u.Int(x.Times))
		done = u.Primary(area.NextRow(ui.RowHeight).Inset(4, 2), "Done")
	})
	u.Hint(ui.Back, "done")
	if done || u.Pressed(ui.Back) {
		s.stop()
		s.editor.SetExercise(*x)
		s.dialog, s.settings = noDialog, edit.Exercise{}
	}
}

var tempos = ui.Range{Low: edit.SlowestBPM, High: edit.FastestBPM, Step: 5}

func (s *screen) rename(name string) error {
	err := editor.CheckName(name)
	if err == nil {
		s.settings.Name = name
	}
	return err
}

func meterText(u *ui.UI, x edit.Exercise) string {
	if x.Eighths {
		return u.Join(u.Int(x.Beats), "/8")
	}
	return u.Join(u.Int(x.Beats), "/4")
}
