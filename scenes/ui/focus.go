package ui

import "slices"

// Focus is one screen's memory of which widget has the focus. The zero Focus gives it to the
// Primary button, or else to the first widget.
type Focus struct {
	layers [3]spot // the screen's, and those of dialogs over it
	// toList gives the focus to the screen's list as soon as it has rows, since the player has typed a search.
	toList bool
}

type spot struct {
	id     id
	rect   Rect
	reveal bool    // it has just moved, and may need scrolling to
	came   Command // the arrow that has just moved it, if any
}

// An id tells a widget from frame to frame: it is a hash of its label.
type id uint32

// scrolling owns the pointer during a drag that scrolls.
const scrolling id = 1

type widget struct {
	id     id
	rect   Rect
	layer  int
	scroll *Scroll
	// rank decides which widget has the focus at first: the highest, and of those the earliest.
	rank int
}

// State is what the player is doing to a widget.
type State struct {
	Focused, Hovered bool
	// Chosen reports a click, a tap, or Choose while it has the focus.
	Chosen bool
	// Came is the arrow that has just brought the focus here, if any.
	Came Command
	// Held reports that the pointer went down on it and is still down, now at Pointer.
	Held    bool
	Pointer Point
}

// Widget makes r a stop for the focus and a target for the pointer, and draws nothing. It is the
// start of any widget of a screen's own; one that is Focused may use [UI.Pressed] to take arrows.
func (u *UI) Widget(r Rect, label string) State {
	if u.disabled {
		return State{}
	}
	me := u.identify(label)
	u.widgets = append(u.widgets, widget{id: me, rect: r, layer: u.layer, scroll: u.scroll})
	if u.inert() {
		return State{}
	}
	if u.focusNext {
		u.focusNext = false
		u.FocusLast()
	}
	p, at := &u.pointer, u.spot()
	var s State
	s.Pointer, s.Hovered = u.Hover(r)
	if s.Hovered && p.pressed {
		p.owner, at.id = me, me
	}
	s.Held, s.Focused = p.held && p.owner == me, at.id == me
	s.Chosen = s.Hovered && p.released && p.owner == me
	if s.Focused {
		at.rect = r
		u.defaultHint(Choose, "choose")
		s.Chosen = s.Chosen || u.Pressed(Choose)
		if at.reveal && u.scroll != nil {
			u.scroll.reveal(r)
		}
		s.Came, at.came, at.reveal = at.came, NoCommand, false
	}
	u.Transcript.addControl(DrawnControl{Label: label, Box: r, Clip: u.clip, Focused: s.Focused, Chosen: s.Chosen})
	return s
}

// slides reports that the pointer is sliding along r, or has tapped it, and keeps the page from scrolling meanwhile.
// A finger must first move sideways, as it may be beginning a swipe.
func (u *UI) slides(r Rect) bool {
	p := &u.pointer
	if !p.held && !p.released || p.owner == scrolling || u.inert() || !r.Contains(p.start) || !u.clip.Contains(p.start) {
		return false
	}
	if !p.touch || p.released || abs(p.at.X-p.start.X) > dragSlop {
		p.grabbing = true
	}
	return p.grabbing
}

// Prefer makes the latest widget the one that has the focus when its screen or dialog opens.
func (u *UI) Prefer() { u.rank(2) }

func (u *UI) rank(rank int) {
	if !u.disabled && len(u.widgets) > 0 {
		u.widgets[len(u.widgets)-1].rank = rank
	}
}

// FocusLast gives the focus to the latest widget.
func (u *UI) FocusLast() {
	if !u.disabled && len(u.widgets) > 0 {
		u.focusOn(u.widgets[len(u.widgets)-1])
	}
}

// Escape lets Back take the focus to the screen's first widget, with that hint. Call it after every widget.
func (u *UI) Escape(hint string) {
	if len(u.widgets) == 0 || u.spot().id == u.widgets[0].id {
		return
	}
	u.defaultHint(Back, hint)
	if u.Pressed(Back) {
		u.focusOn(u.widgets[0])
	}
}

// FocusNext gives the focus to the next widget that is drawn.
func (u *UI) FocusNext() { u.focusNext = true }

// HasFocus reports whether the first widget with that label has the focus.
func (u *UI) HasFocus(label string) bool { return u.spot().id == hash(label) }

// ResetFocus chooses the focus afresh, as when the screen opened. It suits a wizard's next step.
func (u *UI) ResetFocus() { *u.spot() = spot{} }

func (u *UI) spot() *spot { return &u.focus.layers[min(u.layer, len(u.focus.layers)-1)] }

func (u *UI) focusOn(w widget) { *u.spot() = spot{id: w.id, rect: w.rect, reveal: true} }

// hash is FNV-1a.
func hash(label string) id {
	h := id(2166136261)
	for i := range len(label) {
		h = (h ^ id(label[i])) * 16777619
	}
	return h
}

// identify tells widgets with the same label apart by their order.
func (u *UI) identify(label string) id {
	h := hash(label)
	for h <= scrolling || u.find(h) >= 0 {
		h++
	}
	return h
}

func (u *UI) find(wanted id) int {
	return slices.IndexFunc(u.widgets, func(w widget) bool { return w.id == wanted })
}

// settleFocus leaves only the top layer's widgets, and sees that one of them has the focus.
func (u *UI) settleFocus() {
	u.widgets = slices.DeleteFunc(u.widgets, func(w widget) bool { return w.layer != u.layer })
	clear(u.focus.layers[min(u.layer+1, len(u.focus.layers)):])
	at := u.spot()
	if len(u.widgets) == 0 || u.find(at.id) >= 0 {
		return
	}
	if at.id == 0 {
		u.focusOn(slices.MaxFunc(u.widgets, func(a, b widget) int { return a.rank - b.rank }))
		return
	}
	u.focusBest(func(w widget) (float32, bool) {
		_, distance := direction(w.rect.Center(), at.rect.Center())
		return distance, true
	})
}

// focusBest focuses the widget of least cost among those allowed, and reports whether there was one.
func (u *UI) focusBest(cost func(widget) (cost float32, allowed bool)) bool {
	best, least := -1, float32(0)
	for i, w := range u.widgets {
		if c, ok := cost(w); ok && (best < 0 || c < least) {
			best, least = i, c
		}
	}
	if best >= 0 {
		u.focusOn(u.widgets[best])
	}
	return best >= 0
}

func (u *UI) moveFocus() {
	i, command := u.find(u.spot().id), u.event.command
	if i < 0 || u.inert() {
		return
	}
	if u.event.from == fromPad && u.inLine() {
		switch command {
		case Down:
			command = Next
		case Up:
			command = Previous
		default:
		}
	}
	switch n := len(u.widgets); command {
	case Next:
		u.focusOn(u.widgets[(i+1)%n])
	case Previous:
		u.focusOn(u.widgets[(i+n-1)%n])
	case Up, Down, Left, Right:
		// What has scrolled out of sight comes before whatever is drawn beyond the scrolling area.
		if u.step(u.widgets[i], command, true) || u.step(u.widgets[i], command, false) {
			u.spot().came = command
		}
	default:
	}
}

// step focuses the nearest widget that lies that way, favoring those in line.
func (u *UI) step(from widget, way Command, sameScroll bool) bool {
	a := facing(from.rect, way)
	return u.focusBest(func(w widget) (float32, bool) {
		b := facing(w.rect, way)
		ahead := b.Y - a.Bottom()
		aside := max(b.X-a.Right(), a.X-b.Right(), 0)
		allowed := w.id != from.id && ahead > -min(a.H, b.H)/2
		if sameScroll {
			allowed = allowed && from.scroll != nil && w.scroll == from.scroll
		}
		cost := ahead + 3*aside + abs(b.X-a.X)/100
		switch {
		case aside > 0 && (way == Left || way == Right):
			cost += u.bounds.W // the rest of the row comes first, however far along it is
		case aside > 0:
			cost += 100
		}
		return cost, allowed
	})
}

// facing turns a rectangle so that going that way is going down.
func facing(r Rect, way Command) Rect {
	if way == Left || way == Right {
		r = Rect{r.Y, r.X, r.H, r.W}
	}
	if way == Left || way == Up {
		r.Y = -r.Bottom()
	}
	return r
}
