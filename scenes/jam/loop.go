package jam

import (
	"time"

	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// states says how each of the looper's is shown. step and hint say what its one pedal does next.
var states = [...]struct {
	label, step, hint string
	color             ui.Color
}{
	jam.Empty:       {"No loop", "Record", "record", ui.Muted},
	jam.Armed:       {"Ready", "Cancel", "cancel", ui.Accent},
	jam.Recording:   {"Recording", "Close loop", "close the loop", ui.Red},
	jam.Playing:     {"Playing", "Overdub", "overdub", ui.Green},
	jam.Overdubbing: {"Overdubbing", "Keep layer", "keep the layer", ui.Red},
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
	u.Text(r, states[p.view.State].step, ui.Heading.In(ui.Night).Centered())
	pressed, p.held = (state.Held || state.Chosen) && !p.held, state.Held
	return pressed
}

func (p *loopPicture) draw(a *shell.App, area ui.Rect, s *jamScreen) {
	u, v := a.UI, &p.view
	area = u.Card(area, "").Inset(0, -6)
	head := area.NextRow(30)
	u.Circle(head.CutLeft(22).At(0.3, 0.5), 7, states[v.State].color)
	head.CutLeft(u.Text(head, states[v.State].label, ui.Heading) + ui.Gap)
	if v.Length > 0 {
		bpm := u.Join(u.Fixed(float64(v.Beats)/v.Length.Minutes(), 1), " BPM")
		length := u.Join(u.Fixed(v.Length.Seconds(), 2), " s")
		u.Text(head, u.Facts(length, u.Counted(v.Beats, "beat"), bpm), ui.Small.Right())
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
	u.Text(area.CutBottom(24).Moved(0, 4), controlHint(u, control, states[v.State].hint), ui.Small)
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
		heading = u.Join(control, " records")
		if control == "Enter" {
			heading = "Press Enter to record"
		}
		return heading, "Play freely until you have something worth repeating. Then layer more over it, on any instrument."
	}
	heading = "Play when you are ready"
	if bars := a.Settings.LoopBars; bars > 0 {
		return heading, u.Join("The loop starts in the bar of your first note, and lasts ", u.Counted(bars, "bar"), ".")
	}
	return heading, u.Join("Your first note starts the loop. ", control,
		" closes it, on the beat where it should begin again.")
}
