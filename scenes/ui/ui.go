package ui

import (
	"math"
	"slices"
	"time"
)

// UI is a Canvas with widgets. The zero UI is ready for Begin.
type UI struct {
	Canvas
	// Now is this frame's instant, and Elapsed the time since the frame before.
	Now     time.Time
	Elapsed time.Duration
	// Pads is the meaning of the connected kit's pads.
	Pads PadMap
	// Calm asks for reduced motion: things go to their place at once.
	Calm bool

	queue             []event
	event             event
	steering          origin // where the latest press came from
	pointer           pointer
	typed             []rune
	typing, wasTyping bool // a text field has the keyboard in this frame, and had it in the last

	focus           *Focus
	stops           int // how many widgets the last frame had
	widgets         []widget
	layer, topLayer int     // how many dialogs have begun in this frame, and began in the last
	scroll          *Scroll // that which the widgets now being drawn are in
	scrollArea      Rect
	focusNext       bool
	disabled        bool
	hints           [numCommands]string
	shortcuts       []shortcut
	toasts          []toast
}

type pointer struct {
	at, start         Point
	travel            float32 // downward, since the last frame
	wheel             float32
	held              bool
	pressed, released bool
	touch             bool
	// owner is the widget that was pressed. A drag that scrolls takes the pointer from it.
	owner    id
	grabbing bool // the owner follows drags itself
}

// Begin starts a frame of the screen that focus belongs to.
func (u *UI) Begin(in Input, focus *Focus) {
	u.Reset(in.Width, in.Height, in.Density)
	u.Elapsed, u.Now = min(in.Now.Sub(u.Now), time.Second/4), in.Now
	opening := focus != u.focus // a screen's first frame only finds its focus
	if opening {
		u.layer, u.pointer.owner = 0, 0
	}
	u.focus, u.topLayer, u.layer = focus, u.layer, 0
	u.stops = len(u.widgets)
	u.widgets, u.shortcuts, u.hints = u.widgets[:0], u.shortcuts[:0], [numCommands]string{}
	u.typed = in.Typed
	u.wasTyping = u.typing
	u.typing = false
	u.disabled = false

	u.event = event{}
	if len(u.queue) > 0 && !opening {
		u.event = u.queue[0]
		u.queue = slices.Delete(u.queue, 0, 1)
		if u.event.from != fromHint {
			u.steering = u.event.from
		}
	}

	p := &u.pointer
	at := Point{in.Pointer.X / u.scale, in.Pointer.Y / u.scale}
	if !p.held {
		p.owner, p.grabbing = 0, false
	}
	p.pressed, p.released, p.travel = in.Held && !p.held, !in.Held && p.held, at.Y-p.at.Y
	if p.pressed {
		p.start, p.travel = at, 0
	}
	p.at = at
	p.held = in.Held
	p.touch = in.Touch
	p.wheel = in.Wheel
}

// End finishes a frame: an arrow that no widget wanted moves the focus.
func (u *UI) End() {
	u.focusNext = false
	u.settleFocus()
	u.moveFocus()
	if u.inert() && u.event.from != fromNothing { // a dialog came or went, and nothing was listening
		u.queue = slices.Insert(u.queue, 0, u.event)
	}
}

// FocusTabs returns a Focus that is on a screen's Tabs, for a player who came by them and may go on.
func FocusTabs() Focus { return Focus{layers: [3]spot{{id: hash(TabsLabel)}}} }

// Narrow reports that the screen is too narrow for two columns, as an upright phone is.
func (u *UI) Narrow() bool { return u.bounds.W < leastWideWidth-1 }

// Touching reports that the player last pointed with a finger.
func (u *UI) Touching() bool { return u.pointer.touch }

// FingersOnly reports a player who is Touching and has no kit, and so never moves the focus.
func (u *UI) FingersOnly() bool { return u.Touching() && u.Pads == PadMap{} }

// CutButtons cuts room for a row of widgets, and a gap, from the right of area or, on a Narrow screen, from its foot.
func (u *UI) CutButtons(area *Rect, width float32) (row Rect) {
	if u.Narrow() {
		row = area.CutBottom(RowHeight)
		area.CutBottom(RowGap)
	} else {
		row = area.CutRight(width)
		area.CutRight(Gap)
	}
	return row
}

// Page is the screen without its margins, kept to a readable width.
func (u *UI) Page() Rect {
	const widest = 1480
	page := u.bounds.Inset(48, 0)
	if u.Narrow() {
		page = u.bounds.Inset(20, 0)
	}
	page.CutTop(Clamp(u.bounds.H-620, 12, 36))
	page.CutBottom(Clamp(u.bounds.H-620, 4, 10))
	return page.Centered(widest, page.H)
}

// Ease moves value toward target at a pace that does not depend on the frame rate, most of the way in a tenth of a second.
func (u *UI) Ease(value, target float32) float32 {
	if u.Calm || abs(target-value) < 0.01 {
		return target
	}
	return Lerp(target, value, float32(math.Exp(-22*u.Elapsed.Seconds())))
}

// Cycle returns how far the clock is through a repeating period, from 0 to 1.
func (u *UI) Cycle(period time.Duration) float32 {
	return float32(u.Now.UnixNano()%int64(period)) / float32(period)
}

// Disable makes the buttons and settings that follow dim and unresponsive, until it is called with false.
func (u *UI) Disable(disabled bool) { u.disabled = disabled }

// inert reports that what is being drawn lies under a dialog.
func (u *UI) inert() bool { return u.layer != u.topLayer }

// Hover returns where the pointer is, if it is over r.
func (u *UI) Hover(r Rect) (at Point, over bool) {
	p := &u.pointer
	lifted := p.touch && !p.held && !p.released
	return p.at, !u.inert() && !lifted && r.Contains(p.at) && u.clip.Contains(p.at)
}

// Clicked reports a click or a tap on r, for things that the focus does not stop at. One that a widget or a scroll
// took is none.
func (u *UI) Clicked(r Rect) bool {
	_, over := u.Hover(r)
	if !over || !u.pointer.released || u.pointer.owner != 0 || !r.Contains(u.pointer.start) {
		return false
	}
	u.pointer.released = false
	return true
}

// Pointing reports that the player is in the middle of a click, a tap or a drag.
func (u *UI) Pointing() bool { return u.pointer.held || u.pointer.released }
