package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	capHeight = 0.72 // of the Go fonts, in ems
	ellipsis  = "…"
	// mostShrinking is the least share of its size that a line is given to make it fit.
	mostShrinking = 0.75
)

// Text draws one line, centered between the top and bottom of r. A line that is wider than r is
// made a little smaller, and then cut short with an ellipsis. It returns the width drawn.
func (c *Canvas) Text(r Rect, text string, s Style) float32 {
	room := r.W*c.scale + 0.5
	f := c.face(s)
	n, width := f.fit(text, s.Caps, room)
	for least := max(s.Size*mostShrinking, s.LeastSize()); n < len(text) && s.Size-1 >= least; {
		s.Size--
		f = c.face(s)
		n, width = f.fit(text, s.Caps, room)
	}
	cut, tail := n < len(text), ""
	if dots := f.glyph('…').advance; cut && dots > room {
		n, width = 0, 0
	} else if cut {
		n, width = f.fit(text, s.Caps, room-dots)
		tail, width = ellipsis, width+dots
	}
	x := round(r.X*c.scale + (r.W*c.scale-width)*s.Align)
	baseline := round(r.Center().Y*c.scale + f.size*capHeight/2)
	c.run(f, c.run(f, x, baseline, text[:n], s), baseline, tail, s)
	box := Rect{x / c.scale, r.Center().Y - s.Size*capHeight/2, width / c.scale, s.Size * capHeight}
	c.Transcript.addText(DrawnText{Text: text, Style: s, Box: box, Clip: c.clip, Cut: cut})
	return width / c.scale
}

// Label draws one line at a point, which is its left end, middle or right end as s is aligned.
func (c *Canvas) Label(at Point, text string, s Style) float32 {
	const ample = 4096
	return c.Text(Rect{at.X - ample*s.Align, at.Y, ample, 0}, text, s)
}

// Width measures one line.
func (c *Canvas) Width(text string, s Style) float32 {
	_, width := c.face(s).fit(text, s.Caps, 1<<24)
	return width / c.scale
}

// Paragraph draws text from the top of r, wrapped at spaces and newlines, and
// cut short with an ellipsis where r ends. It returns the height used.
func (c *Canvas) Paragraph(r Rect, text string, s Style) float32 {
	line := Rect{r.X, r.Y, r.W, s.LineHeight()}
	for text != "" {
		first, rest := c.wrap(text, r.W, s)
		if line.Bottom()+line.H > r.Bottom()+1 {
			first, rest = text, ""
		}
		c.Text(line, first, s)
		text, line.Y = rest, line.Bottom()
	}
	return line.Y - r.Y
}

// ParagraphHeight measures a Paragraph of that width.
func (c *Canvas) ParagraphHeight(width float32, text string, s Style) (height float32) {
	for ; text != ""; height += s.LineHeight() {
		_, text = c.wrap(text, width, s)
	}
	return height
}

// wrap splits off the first line of text. A word wider than the line is broken.
func (c *Canvas) wrap(text string, width float32, s Style) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	n, _ := c.face(s).fit(line, s.Caps, width*c.scale)
	if n == len(line) {
		return line, rest
	}
	if space := strings.LastIndexByte(line[:n+1], ' '); space > 0 {
		return text[:space], text[space+1:]
	}
	if n == 0 {
		_, n = utf8.DecodeRuneInString(text)
	}
	return text[:n], text[n:]
}

func (c *Canvas) face(s Style) *face { return c.glyphs.face(s.Size*c.scale, s.Bold) }

// fit returns how many bytes of text fit in that many pixels, and their width.
func (f *face) fit(text string, caps bool, room float32) (n int, width float32) {
	for i, r := range text {
		if caps {
			r = unicode.ToUpper(r)
		}
		advance := f.glyph(r).advance
		if width+advance > room {
			return i, width
		}
		width += advance
	}
	return len(text), width
}

// run draws text from x, in pixels, and returns where it ends.
func (c *Canvas) run(f *face, x, baseline float32, text string, s Style) float32 {
	for _, r := range text {
		if s.Caps {
			r = unicode.ToUpper(r)
		}
		g := f.glyph(r)
		if g.missing {
			box := Rect{round(x + f.size*0.1), baseline - round(f.size*0.62), round(f.size * 0.5), round(f.size * 0.62)}
			c.patch(box, box, f.size/7, max(f.size/14, 1), s.Color.Fade(0.55), s.Color.Fade(0.55))
		} else {
			c.stamp(f, g, r, x, baseline, s.Color)
		}
		x += g.advance
	}
	return x
}

func (c *Canvas) stamp(f *face, g *glyph, r rune, x, baseline float32, col Color) {
	whole, phase := round(x), 0
	if f.size <= largestFine {
		whole = round(x - 0.5 + 0.5/phases)
		phase = Clamp(int((x-whole)*phases+0.5), 0, phases-1)
	}
	s := &g.sprites[phase]
	if !s.ready {
		*s = c.glyphs.rasterize(f, r, phase)
	}
	if s.w == 0 {
		return
	}
	quad := c.quad()
	for i, corner := range corners {
		v, across, down := &quad[i], corner.X*float32(s.w), corner.Y*float32(s.h)
		v.DstX, v.DstY = whole+float32(s.left)+across, baseline+float32(s.top)+down
		v.SrcX, v.SrcY, v.Custom2 = float32(s.x)+across, float32(s.y)+down, -1
		tint(v, col)
	}
}
