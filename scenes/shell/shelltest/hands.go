package shelltest

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/scenes/ui"
)

// Hands are one way to work the screens, for a player who has no other and does only what the hint bar shows.
type Hands interface {
	// Begin readies a game that has just started.
	Begin(d *Driver)
	// Reach brings a control under the hands, and reports whether it could.
	Reach(d *Driver, label string) bool
	// Choose chooses the control that was reached, and reports whether it could.
	Choose(d *Driver, label string) bool
	// Back gives the command Back, and reports whether there was a way to.
	Back(d *Driver) bool
	// ShowTab goes from one main screen to another, and reports whether it could.
	ShowTab(d *Driver, index int) bool
}

// Control returns the first control with that label that the latest frame drew.
func (d *Driver) Control(label string) (ui.DrawnControl, bool) {
	controls := d.UI.Transcript.Controls
	i := slices.IndexFunc(controls, func(c ui.DrawnControl) bool { return c.Label == label })
	if i < 0 {
		return ui.DrawnControl{}, false
	}
	return controls[i], true
}

// Hint returns the entry of the hint bar for a command.
func (d *Driver) Hint(c ui.Command) (ui.DrawnHint, bool) {
	hints := d.UI.Transcript.Hints
	i := slices.IndexFunc(hints, func(h ui.DrawnHint) bool { return h.Command == c })
	if i < 0 {
		return ui.DrawnHint{}, false
	}
	return hints[i], true
}

func (d *Driver) currentTab() int {
	_, current := d.Tabs()
	return current
}

// Keys are the hands of a player with only the computer's keys.
func Keys() Hands { return buttons{} }

// Pads are the hands of a player with only a kit, which has those pads.
func Pads(pads ...kit.Pad) Hands { return buttons{pads} }

// buttons move the focus: with pads if there are any, and else with keys.
type buttons struct{ pads []kit.Pad }

const exploringKit = "TD-17"

func (b buttons) Begin(d *Driver) {
	if b.pads == nil {
		return
	}
	d.Plug(exploringKit)
	var profile kit.Profile
	for i, pad := range b.pads {
		profile.Notes[36+i] = pad
	}
	d.SaveProfile(exploringKit, profile)
	d.Settle()
}

// give gives a command if the hint bar says how, and reports whether it does.
func (b buttons) give(d *Driver, c ui.Command) bool {
	hint, _ := d.Hint(c)
	lane, _ := d.UI.Pads.Lane(c)
	switch {
	case b.pads == nil && hint.ByKey:
		d.UI.SendKey(-1, c)
	case b.pads != nil && hint.ByPad:
		d.Rig.Send(kit.Input{Gesture: kit.Gesture{Lane: lane, Velocity: 100}, At: d.Now(), Device: exploringKit})
	default:
		return false
	}
	d.Wait(3 * FrameTime)
	return true
}

func (b buttons) Reach(d *Driver, label string) bool {
	for range 2 * len(d.UI.Transcript.Controls) {
		if c, _ := d.Control(label); c.Focused {
			return true
		}
		onward := ui.Down
		back, _ := d.Hint(ui.Back)
		if strings.HasPrefix(back.Label, "leave the ") {
			onward = ui.Back
		}
		if !b.give(d, ui.Next) && !b.give(d, onward) {
			return false
		}
	}
	return false
}

func (b buttons) Choose(d *Driver, _ string) bool { return b.give(d, ui.Choose) }

// Back may use Escape, or the kit's pause signal, where a song has put the hint bar away or taken the pads.
func (b buttons) Back(d *Driver) bool {
	switch {
	case b.give(d, ui.Back):
	case b.pads == nil && d.HintsHidden():
		d.UI.SendKey(ebiten.KeyEscape, ui.Back)
	case b.pads != nil && (d.HintsHidden() || d.Captured()):
		pause := kit.Gesture{Action: kit.Pause, Lane: chart.NumLanes}
		d.Rig.Send(kit.Input{Gesture: pause, At: d.Now(), Device: exploringKit})
	default:
		return false
	}
	return true
}

func (b buttons) ShowTab(d *Driver, index int) bool {
	tabs, _ := d.Tabs()
	for range tabs {
		if d.currentTab() == index || !b.Reach(d, ui.TabsLabel) {
			break
		}
		if !b.give(d, ui.Right) {
			b.give(d, ui.Choose)
		}
		d.Settle()
	}
	return d.currentTab() == index
}

// Fingers are the hands of a player with only a touch screen of that size.
func Fingers(size ScreenSize) Hands { return fingers{size} }

type fingers struct{ size ScreenSize }

func (f fingers) Begin(d *Driver) {
	d.Resize(f.size)
	d.Input.Touch = true
	d.Settle()
}

// Swipe drags a finger, or the mouse, from one place to another, and lets go of it at rest.
func (d *Driver) Swipe(from, to ui.Point) {
	const steps = 4
	scale := d.UI.Scale()
	d.Input.Held = true
	for i := range steps + 1 {
		share := float32(i) / steps
		d.Input.Pointer = ui.Pt(ui.Lerp(from.X, to.X, share)*scale, ui.Lerp(from.Y, to.Y, share)*scale)
		d.Step()
	}
	d.Wait(time.Second / 6)
	d.Input.Held = false
	d.Step()
}

// Reach swipes until the middle of the control is in sight. It swipes at the right, where the sliders are.
func (fingers) Reach(d *Driver, label string) bool {
	const mostSwipes = 20
	for range mostSwipes {
		c, drawn := d.Control(label)
		if !drawn || c.Clip.Contains(c.Box.Center()) {
			return drawn
		}
		from, to := c.Clip.At(0.75, 0.8), c.Clip.At(0.75, 0.2)
		if c.Box.Y < c.Clip.Y {
			from, to = to, from
		}
		d.Swipe(from, to)
	}
	return false
}

func (fingers) Choose(d *Driver, label string) bool {
	c, _ := d.Control(label)
	d.tap(c.Box.Center())
	c, drawn := d.Control(label)
	return c.Chosen || !drawn // one that opens a dialog lies under it at once
}

// tap runs the two frames of a tap, and no more.
func (d *Driver) tap(at ui.Point) {
	d.Input.Pointer = ui.Pt(at.X*d.UI.Scale(), at.Y*d.UI.Scale())
	d.Input.Held = true
	d.Step()
	d.Input.Held = false
	d.Step()
}

func (fingers) Back(d *Driver) bool {
	hint, shown := d.Hint(ui.Back)
	if shown {
		d.tap(hint.Box.Center())
	}
	return shown
}

func (fingers) ShowTab(d *Driver, index int) bool {
	tabs, _ := d.Tabs()
	bar, _ := d.Control(ui.TabsLabel)
	for _, t := range d.UI.Transcript.Texts {
		if t.Text == tabs[index].Label && bar.Box.Contains(t.Box.Center()) {
			d.tap(t.Box.Center())
			break
		}
	}
	return d.currentTab() == index
}

// Tap taps or clicks the control with that label, after swiping it into sight.
func (d *Driver) Tap(label string) {
	d.T.Helper()
	if !(fingers{}).Reach(d, label) || !(fingers{}).Choose(d, label) {
		d.T.Fatalf("%T has no control called %q that can be tapped", d.Top(), label)
	}
	d.Settle()
}
