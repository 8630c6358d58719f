package shell

import (
	"path/filepath"

	"drumhero/scenes/ui"
)

// drawTabs cuts the main screens' names and the kit's pill from the top of area.
func (a *App) drawTabs(area *ui.Rect) {
	u := a.UI
	row := area.CutTop(52)
	area.CutTop(ui.Gap)
	label, col := a.kitStatus()
	if u.Narrow() {
		label = ""
	}
	pill := row.CutRight(min(u.Width(label, pillStyle())+pillPadding, widestPill))
	row.CutRight(ui.Gap)
	a.drawPlayer(&row)

	was, n := a.tab, len(a.config.Tabs)
	byPointer := u.Pointing()
	if u.Tabs(row, &a.tab, a.tabLabels...) && !byPointer {
		a.top().focus = ui.FocusTabs()
	}
	if u.Pressed(ui.NextTab) {
		a.tab = (was + 1) % n
	}
	if u.Pressed(ui.PreviousTab) {
		a.tab = (was + n - 1) % n
	}
	a.drawKitPill(pill.Centered(pill.W, 38), label, col)
}

const widestPill, pillPadding = 280, 52

func pillStyle() ui.Style { return ui.Body.Sized(16) }

func (a *App) kitStatus() (string, ui.Color) {
	u, kits := a.UI, a.Rig.Kits()
	if a.Rig.Output().Status().Err != nil {
		return "No sound", ui.Red
	}
	if name := a.KitName(); name != "" {
		return kitLine(u, name, a.Rig.Piano(name)), ui.Green
	}
	if len(kits) > 0 {
		return u.Join(kits[0].Name, " is busy"), ui.Red
	}
	if u.Touching() {
		return "No kit: playing by touch", ui.Muted
	}
	return "No kit: playing by keys", ui.Muted
}

// kitLine says that a kit is there, in the words that fit.
func kitLine(u *ui.UI, name string, piano bool) string {
	if filepath.IsAbs(name) {
		name = filepath.Base(name)
	}
	if piano {
		return u.Join("Keyboard: ", name)
	} else if line := u.Join(name, " connected"); u.Width(line, pillStyle()) <= widestPill-pillPadding {
		return line
	}
	return name
}

// drawKitPill draws the kit's status in the top bar. It takes no focus, since all that it leads to is also in Settings.
func (a *App) drawKitPill(r ui.Rect, label string, col ui.Color) {
	u, fill := a.UI, ui.Panel
	if _, over := u.Hover(r); over {
		fill = ui.Selected
	}
	if u.Clicked(r) && !a.Report(a.Rig.Output().Status().Err) {
		a.config.ShowControls(a)
	}
	u.Box(r, r.H, fill)
	u.Outline(r, r.H, 1, ui.Edge)
	if label == "" {
		u.Circle(r.Center(), 6, col)
		return
	}
	u.Circle(r.CutLeft(35).At(0.6, 0.5), 5, col)
	r.CutRight(ui.Gap)
	u.Text(r, label, pillStyle())
}
