package ui

import (
	"image"
	"unicode"
)

const (
	atlasSide = 2048
	// Small text is spaced evenly by rasterizing it at several places within a pixel.
	phases      = 3
	largestFine = 28 // pixels
)

// An atlas keeps each glyph that has been drawn, at its exact size in pixels.
type atlas struct {
	image  *image.Alpha
	dirty  image.Rectangle // not yet on the GPU
	pen    image.Point     // where the next glyph goes
	rowEnd int             // the bottom of the current row of glyphs
	full   bool
	faces  map[faceKey]*face
	recent *face

	regular, bold typeface
}

type faceKey struct {
	size float32 // pixels
	bold bool
}

type face struct {
	faceKey
	font  *typeface
	ascii [128]glyph
	other map[rune]*glyph
}

type glyph struct {
	known   bool
	missing bool // the font lacks it
	advance float32
	sprites [phases]sprite
}

type sprite struct {
	ready bool
	// x and y are its place in the atlas, and left and top its offset from the pen on the baseline.
	x, y, w, h, left, top int16
}

// must is for the fonts and shaders that are built in, which cannot fail once they have been seen to work.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// beginFrame starts afresh if the atlas has filled, as resizing the window makes it do.
func (a *atlas) beginFrame() {
	if a.image == nil || a.full {
		*a = atlas{image: image.NewAlpha(image.Rect(0, 0, atlasSide, atlasSide)), faces: map[faceKey]*face{}}
		a.regular, a.bold = loadTypefaces()
	}
}

func (a *atlas) face(size float32, bold bool) *face {
	key := faceKey{max(round(size*2)/2, 1), bold}
	if a.recent != nil && a.recent.faceKey == key {
		return a.recent
	}
	a.recent = a.faces[key]
	if a.recent == nil {
		a.recent = &face{faceKey: key, font: &a.regular, other: map[rune]*glyph{}}
		if bold {
			a.recent.font = &a.bold
		}
		a.faces[key] = a.recent
	}
	return a.recent
}

func (f *face) glyph(r rune) *glyph {
	var g *glyph
	if int(r) < len(f.ascii) {
		g = &f.ascii[r]
	} else {
		g = f.other[r]
	}
	if g == nil {
		g = new(glyph)
		f.other[r] = g
	}
	if !g.known {
		f.measure(g, r)
	}
	return g
}

func (f *face) measure(g *glyph, r rune) {
	g.known = true
	advance, ok := f.font.advance(r, f.size)
	blank := [phases]sprite{{ready: true}, {ready: true}, {ready: true}}
	switch {
	case unicode.IsSpace(r) || unicode.IsControl(r):
		g.advance, g.sprites = f.size*0.28, blank
	case ok:
		g.advance = advance
	case unicode.In(r, unicode.Mn, unicode.Cf): // a separate accent or a joiner: its letter reads well alone
		g.sprites = blank
	default:
		g.advance, g.missing = f.size*0.7, true
	}
}

// rasterize draws a glyph into the atlas, that many phases right of a whole pixel.
func (a *atlas) rasterize(f *face, r rune, phase int) sprite {
	bounds := f.font.trace(r, f.size, float32(phase)/phases)
	size := bounds.Size()
	if a.pen.X+size.X > atlasSide {
		a.pen = image.Pt(0, a.rowEnd)
	}
	place := image.Rectangle{a.pen, a.pen.Add(size)}
	if !place.In(a.image.Rect) {
		a.full = true
		return sprite{}
	}
	f.font.fill(a.image, place)
	a.pen.X, a.rowEnd, a.dirty = place.Max.X+1, max(a.rowEnd, place.Max.Y+1), a.dirty.Union(place)
	return sprite{
		true, int16(place.Min.X), int16(place.Min.Y),
		int16(size.X), int16(size.Y), int16(bounds.Min.X), int16(bounds.Min.Y),
	}
}
