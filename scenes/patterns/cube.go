package patterns

import (
	"math"
	"slices"

	"drumhero/game/lights"
	"drumhero/scenes/ui"
)

// cubeView draws a frame as a cube that turns, and lets the pointer pick the LEDs of one layer.
type cubeView struct {
	area ui.Rect
	// turn is in degrees about the upright axis.
	turn   int
	cursor lights.Cell
	// A drag either paints, lighting or erasing, or turns the view by its distance from grip.
	dragging, turning, erasing bool
	grip                       float32
	pointer                    ui.Point

	guard  lights.Guard
	colors [len(lights.Frame{})]lights.Color
}

// project returns where a place in the cube is seen, from a little above.
func (v *cubeView) project(p lights.Place) ui.Point {
	const tilt = 0.3
	r := v.area
	sin, cos := math.Sincos(float64(v.turn) * math.Pi / 180)
	x, z := p.X*float32(cos)+p.Z*float32(sin), p.Z*float32(cos)-p.X*float32(sin)
	scale := min(r.W, r.H) / 3
	return ui.Pt(r.Center().X+scale*x, r.Center().Y-scale*(p.Y+tilt*z))
}

func (v *cubeView) draw(u *ui.UI, r ui.Rect, frame *lights.Frame) {
	v.area = r
	for i, led := range frame {
		v.colors[i] = led.Color()
	}
	// The view is as safe to look at as the lights are. A screen's light goes with the square of its color.
	dimmed := float32(math.Sqrt(float64(v.guard.Share(v.colors[:], float32(u.Elapsed.Seconds())))))
	radius := v.radius()
	for i, c := range slices.Backward(v.colors[:]) {
		cell := lights.CellOf(i)
		at, size := v.project(cell.Place()), radius/4
		switch {
		case cell[2] == v.cursor[2]:
			u.Ring(at, radius, 1.5, ui.Muted.Fade(0.6))
			size = radius
		case frame[i] == 0:
			u.Circle(at, size, ui.Edge)
		default:
			size = 0.6 * radius
		}
		if frame[i] != 0 {
			u.Circle(at, size, ui.Color{R: c[0] * dimmed, G: c[1] * dimmed, B: c[2] * dimmed}) // With no alpha, light adds up.
		}
	}
	u.Ring(v.project(v.cursor.Place()), radius+4, 2.5, ui.Accent)
}

func (v *cubeView) radius() float32 { return min(v.area.W, v.area.H) / 52 }

// drag turns the view, or moves the cursor to each LED that the pointer passes and calls paint there.
func (v *cubeView) drag(u *ui.UI, paint func(first bool)) {
	at, over := u.Hover(v.area)
	first, from := !v.dragging, v.pointer
	v.dragging, v.pointer = u.Pointing(), at
	if first {
		_, near := v.nearest(at)
		v.turning, v.grip, from = !near || !over, at.X+float32(2*v.turn), at
	}
	switch {
	case !v.dragging || !over:
	case v.turning:
		v.turn = int(math.Remainder(float64(v.grip-at.X)/2, 360))
	default:
		const steps = 2 * lights.Side // A quick drag skips none.
		for step := range steps {
			share := float32(step+1) / steps
			if cell, near := v.nearest(ui.Pt(ui.Lerp(from.X, at.X, share), ui.Lerp(from.Y, at.Y, share))); near {
				v.cursor = cell
				paint(first && step == 0)
			}
		}
	}
}

// nearest returns the LED of the cursor's layer that is nearest to a point, if one is within reach.
func (v *cubeView) nearest(to ui.Point) (nearest lights.Cell, found bool) {
	reach := 2 * v.radius()
	for i := range lights.Side * lights.Side {
		cell := lights.Cell{i % lights.Side, i / lights.Side, v.cursor[2]}
		at := v.project(cell.Place())
		if distance := float32(math.Hypot(float64(at.X-to.X), float64(at.Y-to.Y))); distance < reach {
			nearest, found, reach = cell, true, distance
		}
	}
	return nearest, found
}
