package ui

// A Menu is a dialog of rows, each with a line of explanation, that scrolls on a short screen.
type Menu struct {
	Open   bool
	scroll Scroll
}

// Show opens the menu.
func (m *Menu) Show() { *m = Menu{Open: true} }

// Draw returns the row that was chosen, which closes the menu, or else -1. A menu that is closed draws nothing.
func (m *Menu) Draw(u *UI, title string, rows int, label func(int) string) (chosen int) {
	const rowHeight, buttonGap = 58, 6
	chosen = -1
	if !m.Open {
		return chosen
	}
	height := min(float32(rows)*(rowHeight+RowGap)+buttonGap+RowHeight, u.Bounds().H-200)
	closed := false
	u.Scrolled(&m.scroll, u.Dialog(title, "", 520, height), func(area *Rect) {
		for i := range rows {
			if u.Action(area.NextRow(rowHeight), label(i), "") {
				chosen = i
			}
		}
		area.CutTop(buttonGap)
		closed = u.Button(area.CutTop(RowHeight), "Close")
	})
	u.Hint(Back, "close")
	m.Open = chosen < 0 && !closed && !u.Pressed(Back)
	return chosen
}
