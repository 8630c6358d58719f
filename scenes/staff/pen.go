package staff

import (
	"drumhero/game/chart"
	"drumhero/game/notation"
	"drumhero/scenes/ui"
)

// pen draws an engraving on a canvas. An origin is where the engraving's left edge meets the staff's top line.
type pen struct {
	c *ui.Canvas
	// space is the size of a staff space.
	space  float32
	points []ui.Point
}

// letterRow is the height of a row of sticking or counting, which does not shrink with the staff.
const letterRow = 19

// drawLines draws the staff's five lines across an area.
func (p *pen) drawLines(area ui.Rect, top float32) {
	for line := range notation.StaffHeight + 1 {
		p.c.Fill(ui.Rect{X: area.X, Y: top + float32(line)*p.space - 0.6, W: area.W, H: 1.2}, ui.Muted.Fade(0.7))
	}
}

func (p *pen) drawMark(m *notation.Mark, origin ui.Point, color ui.Color) {
	p.points = p.points[:0]
	for _, point := range m.Points {
		p.points = append(p.points, ui.Pt(origin.X+point.X*p.space, origin.Y+point.Y*p.space))
	}
	switch m.Shape {
	case notation.Fill:
		p.c.Polygon(p.points, color)
	case notation.Stroke:
		for i := 1; i < len(p.points); i++ {
			p.c.Line(p.points[i-1], p.points[i], max(m.Size*p.space, 1.3), color)
		}
	case notation.Number:
		p.label(p.points[0], m.Text, ui.Heading.Sized(float32(int(m.Size*p.space*0.8))).In(color).Centered())
	}
}

// drawSticking writes R and L from some spaces under the top line, each in a color of its own.
func (p *pen) drawSticking(prompts []notation.Prompt, origin ui.Point, top float32) {
	colors := [...]ui.Color{chart.RightHand: ui.White, chart.LeftHand: ui.Violet.Mix(ui.White, 0.2)}
	for _, prompt := range prompts {
		for row, hand := range prompt.Hands {
			if hand != chart.EitherHand {
				at := ui.Pt(origin.X+prompt.X*p.space, origin.Y+top*p.space+(float32(row)+0.5)*letterRow)
				p.label(at, hand.String(), ui.Caption.In(colors[hand]).Centered())
			}
		}
	}
}

// label draws text only while it is wholly in sight, since half of 12 would read as 2.
func (p *pen) label(at ui.Point, text string, style ui.Style) {
	if p.c.InSight(ui.Around(at, p.c.Width(text, style), 1)) {
		p.c.Label(at, text, style)
	}
}
