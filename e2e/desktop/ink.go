//go:build e2e && linux

package desktop

import (
	"image"
	"image/color"
	"image/draw"
)

// inkOf redraws a screenshot as dark text on white, which is what Tesseract reads.
// The game's text is light on dark, except on its main buttons, which are amber.
func inkOf(shot *image.RGBA) *image.Gray {
	ink := image.NewGray(shot.Rect)
	paint := func(area image.Rectangle, inverted bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				c := shot.RGBAAt(x, y)
				light := (2*int(c.R) + 7*int(c.G) + int(c.B)) / 10
				level := uint8(min(max(2*(light-50), 0), 255))
				if inverted {
					level = 255 - level
				}
				ink.SetGray(x, y, color.Gray{Y: level})
			}
		}
	}
	paint(shot.Rect, true)
	for _, button := range amberButtons(shot) {
		margin := button.Dy() / 6 // it covers the ring of the focus, and the round corners
		draw.Draw(ink, button.Inset(-margin), image.White, image.Point{}, draw.Src)
		paint(button.Inset(margin), false)
	}
	return ink
}

// amberButtons returns the bounds of each large patch that is mostly amber.
func amberButtons(shot *image.RGBA) (buttons []image.Rectangle) {
	const leastHeight = 28
	visited := image.NewAlpha(shot.Rect)
	enter := func(p image.Point) bool {
		c := shot.RGBAAt(p.X, p.Y)
		amber := c.R > 245 && c.G > 170 && c.G < 205 && c.B < 100 // the pointer lightens it a little
		if !amber || visited.AlphaAt(p.X, p.Y).A > 0 {
			return false
		}
		visited.SetAlpha(p.X, p.Y, color.Alpha{A: 1})
		return true
	}
	for y := range shot.Rect.Dy() {
		for x := range shot.Rect.Dx() {
			if !enter(image.Pt(x, y)) {
				continue
			}
			patch, bounds := []image.Point{{x, y}}, image.Rectangle{}
			for i := 0; i < len(patch); i++ {
				p := patch[i]
				bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
				for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
					if enter(p.Add(step)) {
						patch = append(patch, p.Add(step))
					}
				}
			}
			if bounds.Dy() >= leastHeight && 3*len(patch) > 2*bounds.Dx()*bounds.Dy() {
				buttons = append(buttons, bounds)
			}
		}
	}
	return buttons
}
