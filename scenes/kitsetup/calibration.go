package kitsetup

import (
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// calibrationScreen measures a device's offsets on the present output: first by a click, then by a picture.
type calibrationScreen struct {
	device string
	// run is the latest run, and cue is what it was played to. running is true while it listens to strokes. Afterwards,
	// outcome is the reason that its result was declined, or nil.
	run     *calibrationRun
	cue     rig.Cue
	running bool
	outcome error
	warning string
	// snareKeys names keys to play along on.
	snareKeys string
}

func (s *calibrationScreen) Enter(a *shell.App) {
	s.snareKeys = wording.Keys(a.Rig.Settings().Keys.Of(chart.Snare))
	s.refresh(a)
}

func (s *calibrationScreen) Leave(*shell.App) { s.abandon() }

func (s *calibrationScreen) Notice(a *shell.App, n rig.Notice) (told bool) {
	if n.Event == rig.OutputLost || n.Event == rig.OutputBack || n.Event == rig.KitLost && n.Device == s.device {
		s.abandon()
		s.refresh(a)
	}
	return false
}

func (s *calibrationScreen) refresh(a *shell.App) {
	s.warning = a.Rig.SlowOutput(s.device)
	if a.Rig.Output().Status().Err != nil {
		s.warning = a.Rig.Output().Status().Err.Error()
	}
}

func (s *calibrationScreen) start(a *shell.App, cue rig.Cue) {
	s.run = &calibrationRun{Calibration: a.Rig.Calibrate(cue, s.device, a.Now(), song.BuiltIn().Click)}
	s.cue, s.running, s.outcome = cue, true, nil
}

func (s *calibrationScreen) abandon() {
	if s.running {
		s.run.Stop()
	}
	s.run, s.running = nil, false
}

func (s *calibrationScreen) finish(a *shell.App) {
	run := s.run
	run.Stop()
	s.running = false
	a.UI.ResetFocus()
	_, _, s.outcome = run.Result()
	if s.outcome != nil {
		return
	}
	a.InOrder(func() {
		err := run.Save()
		a.Later(func() {
			a.Report(err)
			s.refresh(a)
		})
	})
}

func (s *calibrationScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	u.Header(&area, "Calibration", u.Join(s.device, ", heard on ", a.Rig.Output().Status().Device))
	if s.running {
		s.drawRun(a, area)
		return
	}
	if s.run != nil && s.run.playingOn(u.Now) {
		a.Capture(s.run)
	}
	if s.warning != "" {
		u.Banner(&area, s.warning, ui.Accent)
	}
	s.drawOffsets(a, area.CutTop(112))
	area.CutTop(ui.Gap)
	height := float32(ui.RowHeight)
	if u.Narrow() {
		height = 2*ui.RowHeight + ui.RowGap
	}
	actions := area.CutBottom(height)
	area.CutBottom(ui.Gap)
	if s.run == nil {
		drawCalibrationSteps(u, area)
	} else {
		s.drawResult(u, u.Card(area, ""))
	}
	s.drawActions(a, actions)
}

func (s *calibrationScreen) drawOffsets(a *shell.App, r ui.Rect) {
	u, offsets := a.UI, a.Rig.Offsets(s.device)
	remark, col := "not calibrated", ui.Muted
	if a.Rig.Calibrated(s.device) {
		remark, col = "taken off each stroke", ui.Green
	}
	u.Stat(r.Column(0, 3, ui.Gap), "Strokes", u.SignedMillis(offsets.Input), remark, col)
	remark = "drawn this far ahead"
	if offsets.Picture == 0 {
		remark, col = "not aligned", ui.Muted
	}
	u.Stat(r.Column(1, 3, ui.Gap), "Picture", u.SignedMillis(offsets.Picture), remark, col)
	u.Stat(r.Column(2, 3, ui.Gap), "Output", u.Millis(a.Rig.Output().Status().Latency), "already allowed for", ui.Muted)
}

func (s *calibrationScreen) drawActions(a *shell.App, r ui.Rect) {
	u := a.UI
	choice := u.CutButtons(&r, r.W*0.3)
	// The main button is the next thing to do: a step, the same again if it was declined, and last of all Done.
	next := 0
	if s.run != nil {
		next = int(s.cue)
		if s.outcome == nil {
			next++
		}
	}
	labels := [...]string{"1. Click", "2. Picture", "Done", "Reset"}
	calibrated := a.Rig.Calibrated(s.device)
	possible := [...]bool{a.Rig.Output().Status().Err == nil, calibrated || next == 1, true, calibrated}
	for i, label := range labels {
		place := r.Column(i, len(labels), 12)
		u.Disable(!possible[i])
		switch chosen := i == next && u.Primary(place, label) || i != next && u.Button(place, label); {
		case !chosen:
		case label == "Done":
			a.Pop()
		case label == "Reset":
			s.reset(a)
		default:
			s.start(a, rig.Cue(i))
		}
	}
	u.Disable(false)
	devices := append(a.AppendKitNames(make([]string, 0, 8)),
		kit.Keyboard.String(), kit.Controller.String(), kit.Touch.String())
	if ui.StepThrough(u, choice, "For", s.device, &s.device, devices) {
		s.run = nil
		s.refresh(a)
	}
}

func (s *calibrationScreen) reset(a *shell.App) {
	device := s.device
	s.run = nil
	a.InOrder(func() {
		_ = a.Rig.ForgetOffsets(device) // the store reports a failure itself
		a.Later(func() { s.refresh(a) })
	})
}
