package kitsetup

import (
	"math"
	"sync/atomic"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A calibrationRun takes the pads for as long as they are being played.
type calibrationRun struct {
	*rig.Calibration
	struck atomic.Pointer[time.Time]
}

// Input makes no sound: a player who heard a late drum would strike early to hide it.
func (r *calibrationRun) Input(in kit.Input) {
	r.Hear(in)
	if in.Action == kit.Press {
		at := in.At
		r.struck.Store(&at)
	}
}

// playingOn reports that the player has not noticed the end of the run. A beat is longer than
// the lull after which pads steer, so the next stroke would choose a button.
func (r *calibrationRun) playingOn(now time.Time) bool {
	at := r.struck.Load()
	return at != nil && now.Sub(*at) < rig.CalibrationBeat*5/4
}

// drawRun shows how far a run has got, but not how early or late it is, which the player would correct.
func (s *calibrationScreen) drawRun(a *shell.App, area ui.Rect) {
	u := a.UI
	a.Capture(s.run)
	u.Pads = ui.PadMap{}
	if s.device == kit.Touch.String() {
		a.TouchPads(area.CutBottom(area.H/4), []chart.Lane{chart.Snare}, false)
	}
	r, beat, strokes := u.Card(area, ""), s.run.Beat(u.Now), len(s.run.Strokes())
	ask, how := "Strike on every click", "Go by ear, on any one pad. Your strokes make no sound."
	if s.cue == rig.ByPicture {
		ask, how = "Strike as each bar meets the line", "Go by eye, on any one pad. There is no sound."
	}
	if s.device == kit.Keyboard.String() {
		how = u.Join("Use any drum's key, such as ", s.snareKeys, ". Your strokes make no sound.")
	}
	u.Text(r.CutTop(50), ask, ui.Title.Centered())
	u.Text(r.NextRow(26), how, ui.Body.In(ui.Muted).Centered())
	u.Text(r.CutBottom(24), "Stop playing to give up", ui.Small.Centered())
	pips := r.CutBottom(36).Centered(760, 10)
	for i := range rig.NeededStrokes {
		col := ui.Edge
		if i < strokes {
			col = ui.Green
		}
		u.Pill(pips.Column(i, rig.NeededStrokes, 5), col)
	}
	switch {
	case s.cue == rig.ByPicture:
		drawFallingBeats(u, r.Centered(460, r.H), beat)
	case beat < rig.CountIn-0.5:
		u.Text(r, "Get the feel of it", ui.Figure.In(ui.Muted).Centered())
	default:
		u.Text(r, u.Join(u.Int(strokes), " of ", u.Int(rig.NeededStrokes)), ui.Figure.Sized(64).Centered())
	}
	u.Hint(ui.Back, "stop")
	if u.Pressed(ui.Back) {
		s.abandon()
	} else if s.run.Over(u.Now) {
		s.finish(a)
	}
}

// drawFallingBeats draws a bar for each beat, which meets the line on that beat. Those of the count-in are grey.
func drawFallingBeats(u *ui.UI, r ui.Rect, beat float64) {
	const inSight = 2 // beats
	u.Gradient(r, ui.Radius, ui.Panel, ui.Night)
	line := r.Bottom() - min(30, r.H/8)
	u.Pill(ui.Around(ui.Pt(r.Center().X, line), r.W, 4), ui.White)
	for n := max(math.Floor(beat), 0); n <= beat+inSight; n++ {
		ahead, col := float32(n-beat), ui.Accent
		if n < rig.CountIn {
			col = ui.Muted
		}
		opacity := ui.Clamp(min(1+ahead*8, (inSight-ahead)*3), 0, 1)
		u.Pill(ui.Around(ui.Pt(r.Center().X, line-ahead*(line-r.Y-9)/inSight), r.W-60, 18), col.Fade(opacity))
	}
}
