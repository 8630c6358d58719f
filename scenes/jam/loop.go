package jam

import (
	"time"

	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// What the looper's one pedal does next, in each state.
var (
	stepLabels = [...]string{jam.Empty: "Record", jam.Armed: "Cancel", jam.Recording: "Close loop", jam.Playing: "Overdub", jam.Overdubbing: "Keep layer"}
	stepHints  = [...]string{
		jam.Empty: "record", jam.Armed: "cancel", jam.Recording: "close the loop", jam.Playing: "overdub", jam.Overdubbing: "keep the layer",
	}
	stateLabels = [...]string{jam.Empty: "No loop", jam.Armed: "Ready", jam.Recording: "Recording", jam.Playing: "Playing", jam.Overdubbing: "Overdubbing"}
)

func stateColor(s jam.State) ui.Color {
	return [...]ui.Color{jam.Empty: ui.Muted, jam.Armed: ui.Accent, jam.Recording: ui.Red, jam.Playing: ui.Green, jam.Overdubbing: ui.Red}[s]
}

// loopPicture draws a loop as a row of notes for each layer, under a moving line.
type loopPicture struct {
	view   jam.LoopView
	scroll ui.Scroll
	// span is the time across the picture, which grows through a first pass in free time.
	span time.Duration
	held bool
}

// drawStep draws the pedal as a button that acts as it goes down, since its moment is the loop's length.
func (p *loopPicture) drawStep(u *ui.UI, r ui.Rect) (pressed bool) {
	state, col := u.Widget(r, "Looper pedal"), ui.Red
	u.Prefer()
	if p.view.State == jam.Recording || p.view.State == jam.Overdubbing {
		col = ui.Green
	}
	u.Box(r, ui.Radius, col)
	if state.Focused {
		u.Outline(r.Inset(-4, -4), ui.Radius+4, 2, ui.Accent)
	}
	u.Text(r, stepLabels[p.view.State], ui.Heading.In(ui.Night).Centered())
	pressed, p.held = (state.Held || state.Chosen) && !p.held, state.Held
	return pressed
}

func (p *loopPicture) draw(a *shell.App, area ui.Rect, s *jamScreen) {
	u, v := a.UI, &p.view
	area = u.Card(area, "").Inset(0, -6)
	head := area.NextRow(30)
	u.Circle(head.CutLeft(22).At(0.3, 0.5), 7, stateColor(v.State))
	head.CutLeft(u.Text(head, stateLabels[v.State], ui.Heading) + ui.Gap)
	if v.Length > 0 {
		bpm := u.Join(u.Fixed(float64(v.Beats)/v.Length.Minutes(), 1), " BPM")
		u.Text(head, u.Facts(u.Join(u.Fixed(v.Length.Seconds(), 2), " s"), u.Counted(v.Beats, "beat"), bpm), ui.Small.Right())
	} else if v.State == jam.Recording {
		u.Text(head, u.Join(u.Fixed(v.Place.Seconds(), 1), " s"), ui.Small.Right())
	}
	control := s.controlName(a)
	if len(v.Layers) == 0 {
		if hint := s.pauseHint(a); hint != "" {
			u.Paragraph(area.CutBottom(u.ParagraphHeight(area.W, hint, ui.Small)+2).Moved(0, 6), hint, ui.Small)
		}
		u.Box(area, ui.Radius, ui.Night)
		heading, advice := p.advice(a, control)
		u.Empty(area.Inset(ui.Gap, 0), heading, advice)
		return
	}
	u.Text(area.CutBottom(24).Moved(0, 4), controlHint(u, control, stepHints[v.State]), ui.Small)
	p.drawLayers(a, area, s)
}

// controlName says what the player is most likely to work the looper with.
func (s *jamScreen) controlName(a *shell.App) string {
	switch device := a.Rig.Active(); {
	case a.UI.Touching():
		return "The big button"
	case a.Rig.Piano(device) && s.control.Sustain:
		return "Sustain pedal"
	case device != kit.Keyboard.String() && !a.Rig.Piano(device) && s.control.Pad != kit.Unmapped:
		return s.control.Pad.Label()
	}
	return "Enter"
}

// controlHint says what the looper's control does next, and what else is at hand.
func controlHint(u *ui.UI, control, step string) string {
	if control == "Enter" {
		return u.Join("Press Enter to ", step, ", or a layer's number to mute it")
	} else if u.Touching() {
		return u.Join("Tap the big button to ", step, ", or a layer to mute it")
	}
	return u.Join(control, ": once to ", step, ", twice quickly to undo")
}

func (p *loopPicture) advice(a *shell.App, control string) (heading, advice string) {
	u := a.UI
	if p.view.State == jam.Empty {
		if heading = u.Join(control, " records"); control == "Enter" {
			heading = "Press Enter to record"
		}
		return heading, "Play freely until you have something worth repeating. Then layer more over it, on any instrument."
	}
	if bars := a.Settings.LoopBars; bars > 0 {
		return "Play when you are ready", u.Join("The loop starts in the bar of your first note, and lasts ", u.Counted(bars, "bar"), ".")
	}
	return "Play when you are ready", u.Join("Your first note starts the loop. ", control, " closes it, on the beat where it should begin again.")
}
