package ui

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/assets"
)

// Painter puts a Canvas on the screen. The zero Painter is ready.
type Painter struct {
	shader, backdropShader *ebiten.Shader
	atlas                  *ebiten.Image
	options                ebiten.DrawTrianglesShaderOptions
	upload                 []byte
	backdrop               Canvas
	backdropSize           image.Point
}

// Target is an *ebiten.Image or, for a canvas that is not Clipped, an ebiten.FinalScreen.
type Target interface {
	Bounds() image.Rectangle
	DrawTrianglesShader32([]ebiten.Vertex, []uint32, *ebiten.Shader, *ebiten.DrawTrianglesShaderOptions)
}

// Clipped reports whether Clip has been called in this frame.
func (c *Canvas) Clipped() bool { return len(c.batches) > 1 }

// Paint draws what the canvas holds over dst.
func (p *Painter) Paint(dst Target, c *Canvas) {
	if p.shader == nil {
		p.shader = must(ebiten.NewShader(assets.CanvasShader))
		options := &ebiten.NewImageOptions{Unmanaged: true}
		p.atlas = ebiten.NewImageWithOptions(image.Rect(0, 0, atlasSide, atlasSide), options)
	}
	p.uploadGlyphs(&c.glyphs)
	p.options = ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{p.atlas}}
	for i, b := range c.batches {
		end := batch{vertex: len(c.vertices), index: len(c.indices)}
		if i+1 < len(c.batches) {
			end = c.batches[i+1]
		}
		if end.index == b.index || b.clip.Empty() {
			continue
		}
		target := dst
		if b.clip != c.batches[0].clip {
			target = dst.(*ebiten.Image).SubImage(b.clip).(*ebiten.Image)
		}
		target.DrawTrianglesShader32(c.vertices[b.vertex:end.vertex], c.indices[b.index:end.index], p.shader, &p.options)
	}
}

func (p *Painter) uploadGlyphs(a *atlas) {
	if a.dirty.Empty() {
		return
	}
	p.upload = p.upload[:0]
	for y := a.dirty.Min.Y; y < a.dirty.Max.Y; y++ {
		for _, cover := range a.image.Pix[a.image.PixOffset(a.dirty.Min.X, y):][:a.dirty.Dx()] {
			p.upload = append(p.upload, cover, cover, cover, cover)
		}
	}
	p.atlas.SubImage(a.dirty).(*ebiten.Image).WritePixels(p.upload)
	a.dirty = image.Rectangle{}
}

// Backdrop covers dst with the night and its violet glow.
func (p *Painter) Backdrop(dst Target) {
	if p.backdropShader == nil {
		p.backdropShader = must(ebiten.NewShader(assets.BackdropShader))
	}
	if size := dst.Bounds().Size(); size != p.backdropSize {
		p.backdropSize, p.backdrop = size, backdropMesh(float32(size.X), float32(size.Y))
	}
	p.options = ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy}
	dst.DrawTrianglesShader32(p.backdrop.vertices, p.backdrop.indices, p.backdropShader, &p.options)
}

// backdropMesh holds the glow in the colors of a grid, so that no pixel has to compute it.
func backdropMesh(w, h float32) Canvas {
	const across, down = 25, 15
	mesh := Canvas{batches: []batch{{}}}
	for row := range uint32(down) {
		for column := range uint32(across) {
			p := Point{w * float32(column) / (across - 1), h * float32(row) / (down - 1)}
			_, distance := direction(p, Point{w / 2, h / 9})
			glow := float32(math.Exp(-math.Pow(float64(distance/min(w, h))*2.5, 1.4)))
			mesh.flat(p.X, p.Y, Night.Mix(Dusk, glow))
			if n := row*across + column; row > 0 && column > 0 {
				mesh.join(n-across-1, n-across, n, n-1)
			}
		}
	}
	return mesh
}
