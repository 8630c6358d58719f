package ui

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A typeface is one weight of the Go font, less two habits that suit code and not
// scores or titles: a slash through the zero, and a hyphen as long as a minus.
type typeface struct {
	font      *sfnt.Font
	plainZero sfnt.GlyphIndex
	buffer    sfnt.Buffer
	outline   vector.Rasterizer
}

func loadTypefaces() (regular, bold typeface) {
	regular.load(goregular.TTF)
	bold.load(gobold.TTF)
	return regular, bold
}

func (t *typeface) load(ttf []byte) {
	t.font = must(sfnt.Parse(ttf))
	// No character maps to the plain zero. It is among the font's last glyphs.
	t.plainZero = sfnt.GlyphIndex(t.font.NumGlyphs() - 1)
	for must(t.font.GlyphName(&t.buffer, t.plainZero)) != "zero.empty" {
		t.plainZero--
	}
}

// find returns a character's glyph, which is 0 if there is none, and how much to narrow it.
func (t *typeface) find(r rune) (index sfnt.GlyphIndex, narrow float32) {
	index = must(t.font.GlyphIndex(&t.buffer, r))
	switch r {
	case '0':
		return t.plainZero, 1
	case '-':
		return index, 0.68
	}
	return index, 1
}

// advance returns a character's width at a size, both in pixels, if the font has it.
func (t *typeface) advance(r rune, size float32) (width float32, ok bool) {
	index, narrow := t.find(r)
	advance := must(t.font.GlyphAdvance(&t.buffer, index, fixed.Int26_6(size*64), font.HintingNone))
	return narrow * float32(advance) / 64, index != 0
}

// trace readies a character for fill, shifted right by part of a pixel. It returns its bounds about the pen.
func (t *typeface) trace(r rune, size, shift float32) image.Rectangle {
	index, narrow := t.find(r)
	segments := must(t.font.LoadGlyph(&t.buffer, index, fixed.Int26_6(size*64), nil))
	b := segments.Bounds()
	left := int(math.Floor(float64(narrow) * float64(b.Min.X) / 64))
	bounds := image.Rect(left, b.Min.Y.Floor(), b.Max.X.Ceil()+1, b.Max.Y.Ceil())
	place := func(p fixed.Point26_6) (x, y float32) {
		return narrow*float32(p.X)/64 + shift - float32(bounds.Min.X), float32(p.Y)/64 - float32(bounds.Min.Y)
	}
	t.outline.Reset(bounds.Dx(), bounds.Dy())
	for _, s := range segments {
		x, y := place(s.Args[0])
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			t.outline.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			t.outline.LineTo(x, y)
		default: // TrueType's only curve is the quadratic
			toX, toY := place(s.Args[1])
			t.outline.QuadTo(x, y, toX, toY)
		}
	}
	return bounds
}

// fill draws the traced character on an empty part of dst.
func (t *typeface) fill(dst *image.Alpha, place image.Rectangle) {
	t.outline.Draw(dst, place, image.Opaque, image.Point{})
	// Blending in sRGB thins light text on a dark ground, so partly covered pixels are lifted.
	for y := place.Min.Y; y < place.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(place.Min.X, y):][:place.Dx()]
		for x, cover := range row {
			row[x] += uint8(int(cover) * int(255-cover) / 512)
		}
	}
}
