package ui

// Tile draws the card behind a row or an option, showing its state.
func (u *UI) Tile(r Rect, s State, selected bool) { u.surface(r, Panel, s, selected) }

func (u *UI) surface(r Rect, fill Color, s State, selected bool) {
	if selected || s.Focused {
		fill = Selected
	}
	if s.Hovered {
		fill = fill.Mix(White, 0.05)
	}
	u.Box(r, Radius, fill)
	if s.Focused {
		u.Outline(r, Radius, 2, Accent)
	} else if selected {
		u.Outline(r, Radius, 1, Violet.Fade(0.7))
	}
}

// ink dims a style while widgets are disabled.
func (u *UI) ink(s Style) Style {
	if u.disabled {
		return s.In(s.Color.Fade(0.35))
	}
	return s
}

// Button reports whether it was chosen.
func (u *UI) Button(r Rect, label string) bool {
	s := u.Widget(r, label)
	u.surface(r, Night, s, false)
	if !s.Focused {
		u.Outline(r, Radius, 1, Edge)
	}
	u.Text(r.Inset(8, 0), label, u.ink(Body.Centered()))
	return s.Chosen
}

// Primary is the Button for a screen's main action. It has the focus at first, unless there is a List.
func (u *UI) Primary(r Rect, label string) bool {
	if u.disabled {
		return u.Button(r, label)
	}
	s := u.Widget(r, label)
	u.rank(1)
	fill := Accent
	if s.Hovered {
		fill = fill.Mix(White, 0.2)
	}
	u.Box(r, Radius, fill)
	if s.Focused {
		u.Outline(r.Inset(-4, -4), Radius+4, 2, White)
	}
	u.Text(r.Inset(8, 0), label, Heading.In(Night).Centered())
	return s.Chosen
}

// CommandButton makes a tap or a click on r give a command, on a screen that has no hint bar. It draws nothing.
func (u *UI) CommandButton(r Rect, c Command, label string) {
	if u.Clicked(r) {
		u.post(event{command: c, key: -1, from: fromHint})
	}
	u.Transcript.addHint(DrawnHint{Command: c, Label: label, Box: r})
}

// Link is a Button that is only its words, at the right of r.
func (u *UI) Link(r Rect, label string) bool {
	style := Small.In(Accent).Centered()
	words := r.CutRight(u.Width(label, style))
	s := u.linkArea(words, label)
	u.Text(words.Inset(-linkMargin, 0), label, u.ink(style))
	return s.Chosen
}

const linkMargin = 10

// linkArea makes a control of some words and a margin around them, which shows only when it is pointed at.
func (u *UI) linkArea(words Rect, label string) State {
	r := words.Inset(-linkMargin, min(words.H/2-15, 0))
	s := u.Widget(r, label)
	if s.Focused || s.Hovered {
		u.Tile(r, s, false)
	}
	return s
}

// Option is one of a few choices side by side on a card, with an optional line of detail. It reports whether it was
// chosen.
func (u *UI) Option(r Rect, label, detail string, selected bool) bool {
	s := u.Widget(r, label)
	u.surface(r, Night, State{Hovered: s.Hovered}, selected)
	if s.Focused {
		u.Outline(r, Radius, 2, Accent)
	}
	text := r.Inset(6, 0)
	if detail != "" {
		text = text.Centered(text.W, 42)
		u.Text(text.CutBottom(19), detail, u.ink(Small.Centered()))
	}
	u.Text(text, label, u.ink(Body.Centered()))
	return s.Chosen
}

// Options is a row of equal Options, of which one is selected. It reports whether that changed.
func (u *UI) Options(r Rect, selected *int, labels ...string) (changed bool) {
	for i, label := range labels {
		if u.Option(r.Column(i, len(labels), RowGap), label, "", i == *selected) && i != *selected {
			*selected, changed = i, true
		}
	}
	return changed
}

// TabsLabel is the label of the widget that Tabs draws.
const TabsLabel = "tabs"

// Tabs is a row of headings of which the current one is large. It is one stop for the
// focus, where left and right change it, and Choose goes into the screen. On a kit with no pads
// for left and right, Choose changes it. It reports whether current changed.
func (u *UI) Tabs(r Rect, current *int, labels ...string) (changed bool) {
	large, small, gap := Title, Body.Sized(20).In(Muted), float32(26)
	was, n := *current, len(labels)
	for ; large.Size > Heading.Size; small, large.Size, gap = small.Sized(small.Size-1), large.Size-2, gap-2 {
		width := u.Width(labels[was], large) - u.Width(labels[was], small) - gap
		for _, label := range labels {
			width += u.Width(label, small) + gap + 1
		}
		if width <= r.W {
			break
		}
	}
	s := u.Widget(r, TabsLabel)
	u.rank(-1)
	if s.Focused && !u.inLine() {
		u.Hint(Choose, "open")
	}
	if s.Chosen && !u.pointer.released && !u.inLine() {
		u.ResetFocus()
	} else {
		*current = (was + u.nudge(s, "screen") + n) % n
	}
	baseline := r.Center().Y + large.Size*capHeight/2
	for i, label := range labels {
		style := small
		if i == was {
			style = large
		}
		place := r.CutLeft(u.Width(label, style) + 1)
		r.CutLeft(gap)
		if _, over := u.Hover(place.Inset(-gap/2, 0)); over {
			style.Color = White
			if s.Chosen && u.pointer.released {
				*current = i
			}
		}
		u.Text(Rect{place.X, baseline - style.Size*capHeight/2, place.W, 0}, label, style)
		if i == was && s.Focused {
			u.Pill(Rect{place.X, baseline + 11, place.W, 3}, Accent)
		}
	}
	return *current != was
}

// nudge returns -1 or 1 if the player moved a focused value left or right. Choose counts as
// right, so that a kit with few pads can reach every value.
func (u *UI) nudge(s State, hint string) int {
	if !s.Focused {
		return 0
	}
	u.hints[Left], u.hints[Right] = hint, hint
	if u.inLine() {
		u.hints[Choose] = hint
	}
	switch {
	case u.Pressed(Left):
		return -1
	case u.Pressed(Right), s.Chosen && !u.pointer.released:
		return 1
	}
	return 0
}
