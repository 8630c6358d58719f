package ui

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Canvas collects a frame's shapes and text, in order, as triangles for one shader.
// It takes a draw call for each change of clipping. The zero Canvas is ready for Reset.
type Canvas struct {
	// Transcript, if it is set, is filled in by each frame.
	Transcript *Transcript

	// Zoom, if it is over 1, enlarges everything by that much, as far as the screen has room.
	Zoom float32

	scale    float32 // pixels in a design unit
	bounds   Rect
	clip     Rect
	vertices []ebiten.Vertex
	indices  []uint32
	batches  []batch
	glyphs   atlas
	scratch  []byte // the text of this frame's formatted strings
}

// A batch runs from its first vertex and index to those of the next. Its indices count from its first vertex.
type batch struct {
	vertex, index int
	clip          image.Rectangle
}

// Reset empties the canvas for a screen of that many pixels, with density of them to a device-independent one.
func (c *Canvas) Reset(width, height int, density float32) {
	w, h := float32(max(width, 1)), float32(max(height, 1))
	c.scale = scaleFor(w, h, density, max(c.Zoom, 1))
	c.bounds = Rect{0, 0, w / c.scale, h / c.scale}
	c.vertices, c.indices, c.batches, c.scratch = c.vertices[:0], c.indices[:0], c.batches[:0], c.scratch[:0]
	c.glyphs.beginFrame()
	c.Transcript.clear()
	c.Unclip(c.bounds)
}

// Every screen has at least one of two sizes, in design units: a wide one or an upright one.
const (
	leastSide          = 600
	leastWideWidth     = 1060
	leastUprightHeight = 900
)

// scaleFor returns the pixels in a design unit. A small screen shows less, rather than shrink its text past reading.
func scaleFor(w, h, density, zoom float32) float32 {
	const designW, designH, readable = 1280, 720, 0.75
	wanted := zoom * max(min(w/designW, h/designH), readable*density)
	largest := max(min(w/leastWideWidth, h/leastSide), min(w/leastSide, h/leastUprightHeight))
	return min(wanted, largest)
}

// Bounds is the whole screen.
func (c *Canvas) Bounds() Rect { return c.bounds }

// Scale is the number of pixels in a design unit.
func (c *Canvas) Scale() float32 { return c.scale }

// Clip confines drawing and the pointer to r, until Unclip is given its result:
//
//	defer c.Unclip(c.Clip(r))
func (c *Canvas) Clip(r Rect) (before Rect) {
	before = c.clip
	c.Unclip(r.Intersect(before))
	return before
}

// InSight reports whether all of r lies within the present Clip.
func (c *Canvas) InSight(r Rect) bool {
	return c.clip.Contains(r.At(0, 0)) && c.clip.Contains(r.At(1, 1))
}

// Unclip undoes a Clip.
func (c *Canvas) Unclip(before Rect) {
	c.clip = before
	p := c.snapped(before)
	clip := image.Rect(int(p.X), int(p.Y), int(p.Right()), int(p.Bottom()))
	c.batches = append(c.batches, batch{len(c.vertices), len(c.indices), clip})
}

// pixels converts a rectangle from design units.
func (c *Canvas) pixels(r Rect) Rect {
	return Rect{r.X * c.scale, r.Y * c.scale, r.W * c.scale, r.H * c.scale}
}

// snapped converts a rectangle to whole pixels, which keeps its edges sharp. A thin one does not vanish.
func (c *Canvas) snapped(r Rect) Rect {
	r = c.pixels(r)
	x, y := round(r.X), round(r.Y)
	return Rect{x, y, max(round(r.Right())-x, min(r.W, 1)), max(round(r.Bottom())-y, min(r.H, 1))}
}

func round(v float32) float32 { return float32(math.Floor(float64(v) + 0.5)) }

// next is the index that the next vertex will have.
func (c *Canvas) next() uint32 { return uint32(len(c.vertices) - c.batches[len(c.batches)-1].vertex) }

// join makes two triangles of four vertices, given in order around their quad.
func (c *Canvas) join(p, q, r, s uint32) { c.indices = append(c.indices, p, q, r, p, r, s) }

// quad adds four vertices, in order around a quad, for the caller to fill in completely.
func (c *Canvas) quad() *[4]ebiten.Vertex {
	n := c.next()
	c.join(n, n+1, n+2, n+3)
	c.vertices = append(c.vertices, make([]ebiten.Vertex, 4)...)
	return (*[4]ebiten.Vertex)(c.vertices[len(c.vertices)-4:])
}

// filled is an outline wide enough to fill any box, in pixels.
const filled = 1 << 14

// flat adds a vertex of plain color, at a place in pixels: to the shader, the middle of a huge box.
func (c *Canvas) flat(x, y float32, col Color) {
	c.vertices = append(c.vertices, ebiten.Vertex{
		DstX: x, DstY: y, SrcY: filled, Custom2: 8, Custom3: 8,
		ColorR: col.R, ColorG: col.G, ColorB: col.B, ColorA: col.A,
	})
}

func tint(v *ebiten.Vertex, col Color) {
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = col.R, col.G, col.B, col.A
}

// corners are those of a quad, in order, as fractions of its size.
var corners = [4]Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
