package ui

// List is the state of a list of equal rows, of which only those in sight are drawn.
type List struct {
	// Selected is the current row. The list scrolls to it when it changes.
	Selected int
	// Focused reports that the list had the focus when it was last drawn.
	Focused bool
	shown   int
	scroll  Scroll
}

// Follow tells the list that its selected row, of that height, now has another index, as when
// rows have arrived above it. The view moves with it, so that nothing jumps.
func (l *List) Follow(index int, height float32) {
	by := float64(index-l.Selected) * float64(height+RowGap)
	l.scroll.offset += by
	l.scroll.target += by
	l.shown += index - l.Selected
	l.Selected = index
}

// List shows count rows of that height, each on a card that row fills. The arrows and a click
// select a row. It reports that the selected row was chosen: by Choose, or by a click on it.
func (u *UI) List(l *List, r Rect, count int, height float32, row func(i int, r Rect)) (chosen bool) {
	if count == 0 {
		*l = List{}
		return false
	}
	s, pitch := &l.scroll, float64(height+RowGap)
	opening := s.height == 0
	s.height = pitch*float64(count) - RowGap
	u.steer(s, r)
	if u.focus.toList && !u.inert() {
		u.focus.toList = false
		u.FocusNext()
	}
	state := u.Widget(r, "list")
	u.Prefer()
	l.Focused, l.Selected = state.Focused, Clamp(l.Selected, 0, count-1)
	if state.Focused {
		l.Selected = u.browse(l.Selected, count, max(int(float64(r.H)/pitch)-1, 1))
	}
	chosen = state.Chosen
	if chosen && u.pointer.released {
		clicked := int((float64(state.Pointer.Y-r.Y) + s.offset) / pitch)
		chosen = clicked == l.Selected
		if clicked < count {
			l.Selected, l.shown = clicked, clicked
		}
	}
	if top := pitch * float64(l.Selected); l.Selected != l.shown || opening {
		l.shown = l.Selected
		s.show(top-pitch/2, top+pitch*1.5-RowGap)
	}

	if drawn := u.latestControl(); drawn != nil {
		drawn.Box = Rect{r.X, r.Y + float32(pitch*float64(l.Selected)-s.offset), r.W, height}
		drawn.Clip = r.Intersect(u.clip)
	}
	before := u.Clip(r)
	for i := int(s.offset / pitch); i < count && pitch*float64(i) < s.offset+float64(r.H); i++ {
		place := Rect{r.X, r.Y + float32(pitch*float64(i)-s.offset), r.W, height}
		_, hovered := u.Hover(place)
		u.Tile(place, State{Focused: state.Focused && i == l.Selected, Hovered: hovered}, i == l.Selected)
		row(i, place.Inset(Padding, 0))
	}
	u.Unclip(before)
	u.scrollBar(s)
	return chosen
}

// browse returns the row that the player moved to. An arrow past either end is left to move the focus.
func (u *UI) browse(row, count, page int) int {
	// A kit with few pads must be able to leave a long list, and to come round to its top.
	byPad := u.event.from == fromPad
	if u.Pads != (PadMap{}) && !u.gives(Next) && u.inLine() && u.stops > 1 {
		u.Hint(Back, "leave the list")
		if byPad && u.event.command == Back {
			u.event.command = Next
		}
	}
	switch {
	case byPad && u.event.command == Down && row == count-1 && !u.gives(Up):
		row = 0
	case row > 0 && u.Pressed(Up):
		row--
	case row < count-1 && u.Pressed(Down):
		row++
	case u.Pressed(PageUp):
		row -= page
	case u.Pressed(PageDown):
		row += page
	case u.Pressed(First):
		row = 0
	case u.Pressed(Last):
		row = count
	}
	u.defaultHint(Up, "up")
	u.defaultHint(Down, "down")
	return Clamp(row, 0, count-1)
}
