package kitsetup

import (
	"drumhero/game/rig"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// listeningScreen asks where the player listens, and says how to hear the song and one kit only.
type listeningScreen struct{ device string }

var listeningPlaces = [...]struct {
	place  rig.Listening
	detail string
}{
	{rig.Computer, "Speakers or headphones on the computer"},
	{rig.Module, "Headphones in the module. Your pads play the song's samples"},
	{rig.ModuleSounds, "Headphones in the module. The game plays only the backing"},
}

func (s *listeningScreen) Frame(a *shell.App, area ui.Rect) {
	u, chosen := a.UI, a.RigSettings().Listening
	u.Header(&area, "Where do you listen?", "You should hear the song, and one kit only.")
	buttons := area.CutBottom(ui.RowHeight)
	area.CutBottom(ui.Gap)
	choices, advice := area.Halves(0.5, ui.Gap)
	shown, answered := max(chosen, rig.Computer), false
	for i, option := range listeningPlaces {
		r := choices.Row(i, len(listeningPlaces), ui.RowGap)
		state := u.Widget(r, option.place.Label())
		if option.place == max(chosen, rig.Computer) {
			u.Prefer()
		}
		if state.Focused {
			shown = option.place
		}
		if state.Chosen {
			shell.ChangeRig(a, option.place, (*rig.Settings).ListenAt)
			answered = true
		}
		u.Tile(r, state, option.place == chosen)
		mark := r.CutLeft(64).Center()
		u.Ring(mark, 12, 2, ui.Muted)
		if option.place == chosen {
			u.Circle(mark, 7, ui.Green)
		}
		r.CutRight(ui.Gap)
		r = r.Centered(r.W, 30+u.ParagraphHeight(r.W, option.detail, ui.Small))
		u.Text(r.CutTop(30), option.place.Label(), ui.Heading.Sized(21))
		u.Paragraph(r, option.detail, ui.Small)
	}
	drawListeningSteps(u, u.Card(advice, "What to do"), shown)

	if answered {
		u.FocusNext()
	}
	if u.Primary(buttons.Column(0, 3, 12), "Done") {
		if chosen == rig.Unasked {
			shell.ChangeRig(a, rig.Computer, (*rig.Settings).ListenAt)
		}
		a.Pop()
	}
	if u.Button(buttons.Column(1, 3, 12), "Calibrate") {
		a.Replace(&calibrationScreen{device: s.device})
	}
	u.Disable(a.KitName() == "")
	if u.Button(buttons.Column(2, 3, 12), "Test the pads") {
		a.Replace(&kitTestScreen{device: s.device})
	}
	u.Disable(false)
}

func drawListeningSteps(u *ui.UI, r ui.Rect, place rig.Listening) {
	if r.H > 300 {
		drawWiring(u, r.NextRow(120), place)
	}
	style := ui.Body
	for i, step := range place.Steps() {
		row := r
		mark := row.CutLeft(42)
		u.Circle(ui.Pt(mark.X+14, mark.Y+13), 14, ui.Selected)
		u.Label(ui.Pt(mark.X+14, mark.Y+13), u.Int(i+1), ui.Heading.Sized(16).Centered())
		r.CutTop(u.Paragraph(row, step, style) + ui.Gap)
	}
}

// drawWiring shows the way of the sound, from left to right.
func drawWiring(u *ui.UI, r ui.Rect, place rig.Listening) {
	boxes, cables := [...]string{"Computer", "Module", "Your ears"}, [...]string{"AUX IN", "PHONES"}
	if place == rig.Computer {
		boxes, cables = [...]string{"Module", "Computer", "Your ears"}, [...]string{"MIDI", "SOUND"}
	}
	const cable = 84
	r = r.Centered(r.W, 64)
	for i, name := range boxes {
		box := r.Column(i, len(boxes), cable)
		u.Box(box, ui.Radius, ui.Night)
		u.Outline(box, ui.Radius, 2, ui.Violet)
		u.Text(box, name, ui.Heading.Sized(16).Centered())
		if i < len(cables) {
			from := box.At(1, 0.5)
			tip := ui.Pt(from.X+cable-6, from.Y)
			u.Line(from, tip, 2, ui.Accent)
			u.Line(ui.Pt(tip.X-7, tip.Y-6), tip, 2, ui.Accent)
			u.Line(ui.Pt(tip.X-7, tip.Y+6), tip, 2, ui.Accent)
			u.Label(ui.Pt(from.X+cable/2, from.Y-18), cables[i], ui.Caption.Centered())
		}
	}
}
