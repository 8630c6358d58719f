// Package ui is the game's look and its widgets: one theme, one batched canvas, and one
// focus model that keys, mouse, touch, controllers and drum pads all drive.
//
// It is immediate: each frame a screen cuts rectangles from the area that it is given, and
// calls a widget for each, which draws itself and reports what the player did.
//
//	card := u.Card(area.CutTop(120), "LEVEL")
//	u.Text(card.CutTop(30), u.Join(u.Int(bars), " bars"), ui.Body.In(ui.Muted))
//	if u.Primary(card.CutRight(200), "Play") { ... }
//	if u.Pressed(ui.Back) { ... }
//
// Lengths are in design units. A 16:9 window is 1280 by 720 of them at any resolution, other
// shapes are larger one way. A phone or a larger text size has fewer, but at least 1060 by 600 or,
// if it is [UI.Narrow], 600 by 900.
//
// The arrows move the focus to the nearest widget in their direction, so screens declare no
// order. A widget is known by its label; if the focused one goes, its nearest neighbor takes over.
// Next goes through every widget in the order of drawing, and the hint bar always offers it.
//
// Nothing here allocates once its glyphs have been seen, and nothing needs a display until
// [Painter.Paint], so screens can be driven in ordinary tests.
package ui
