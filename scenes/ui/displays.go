package ui

import (
	"math"
	"time"
)

// Card draws a panel, with a caption unless that is empty, and returns the room inside it.
func (c *Canvas) Card(r Rect, caption string) Rect {
	c.Box(r, Radius+2, Panel)
	r = r.Inset(Padding, Gap)
	if caption != "" {
		c.Text(r.NextRow(16), caption, Caption)
	}
	return r
}

// Stat draws a Card with one headline figure, and a remark under it in that color.
func (c *Canvas) Stat(r Rect, caption, figure, remark string, col Color) {
	r = c.Card(r, caption)
	r.H += RowGap
	c.Paragraph(r.CutBottom(max(c.ParagraphHeight(r.W, remark, Small), Small.LineHeight())), remark, Small.In(col))
	style := Figure.Sized(min(Figure.Size, round(r.H*1.2)))
	for style.Size > Heading.Size && c.Width(figure, style) > r.W {
		style.Size -= 4
	}
	c.Text(r.Moved(0, -3), figure, style)
}

// Header cuts a screen's title from the top of area, with a line of facts under it.
func (c *Canvas) Header(area *Rect, title, facts string) {
	c.Text(area.CutTop(46), title, Title)
	if facts != "" {
		c.Text(area.CutTop(22), facts, Small)
	}
	area.CutTop(Gap)
}

// Group cuts a caption for the rows that follow from the top of area.
func (c *Canvas) Group(area *Rect, caption string) {
	c.Text(area.CutTop(36).Moved(0, 2), caption, Caption)
}

// Empty says, in the middle of r, why there is nothing to show and what to do about it.
func (c *Canvas) Empty(r Rect, heading, advice string) {
	style := Body.In(Muted).Centered()
	r = r.Centered(520, r.H)
	r = r.Centered(r.W, 40+c.ParagraphHeight(r.W, advice, style))
	c.Text(r.CutTop(36), heading, Heading.Sized(22).Centered())
	c.Paragraph(r, advice, style)
}

// Stars draws five stars across r, of which the first are lit.
func (c *Canvas) Stars(r Rect, lit int) {
	const stars = 5
	for i := range stars {
		place, col := r.Column(i, stars, 0), Muted.Fade(0.2)
		if i < lit {
			col = Accent
		}
		c.Star(place.Center(), min(place.W*0.43, place.H/2), col)
	}
}

// Difficulty draws five rising bars in the middle of r, of which the first are lit.
func (c *Canvas) Difficulty(r Rect, lit int) {
	const bars = 5
	r = r.Centered(42, 18)
	for i := range bars {
		place, col := r.Column(i, bars, 3), Muted.Fade(0.2)
		if i < lit {
			col = Violet
		}
		c.Box(place.CutBottom(6+3*float32(i)), 2, col)
	}
}

// Progress draws a bar that is filled to a share from 0 to 1.
func (c *Canvas) Progress(r Rect, share float32, col Color) {
	c.Pill(r, Muted.Fade(0.22))
	if share > 0 {
		c.Pill(r.CutLeft(max(r.W*share, r.H)), col)
	}
}

// Spinner shows that work of unknown length is going on.
func (u *UI) Spinner(center Point, radius float32) {
	const dots = 10
	turn := u.Cycle(time.Second)
	for i := range dots {
		share := float32(i) / dots
		sin, cos := math.Sincos(2 * math.Pi * float64(share))
		_, age := math.Modf(float64(1 + turn - share))
		dot := Point{center.X + radius*float32(sin), center.Y - radius*float32(cos)}
		u.Circle(dot, radius/5, Accent.Fade(1-0.85*float32(age)))
	}
}
