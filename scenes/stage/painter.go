package stage

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/assets"
)

const (
	// The flash guard dims this many cells along the screen's long and short sides, and watches so many spots along
	// each cell.
	guardLong, guardShort, guardSpots = 12, 7, 6
	// guardRest is how long, in seconds, a spot that has flashed must wait before a rise is not flicker.
	guardRest = 0.4
	// guardSwing is the flicker allowed, where a tenth of full light is a flash.
	guardSwing = 0.06
	// guardRelease is how much dimming wears off in a second: too slowly to make a flash of its own.
	guardRelease = 0.25
)

// A painter holds a show's images. A frame is begin, a draw for each stage, and finish.
type painter struct {
	flickerShader, guardShader, finishShader *ebiten.Shader

	inputs *inputs
	sound  *ebiten.Image
	// layer is one stage, scene the stages mixed, and finished the scene made safe to show.
	layer, scene, finished *ebiten.Image
	// These are the flash guard's memory. Each changes places with the one before it every frame.
	flicker, flickerBefore, guard, guardBefore *ebiten.Image

	waited, swing, release, subdued [1]float32
	unwaited                        float64
	uniforms                        map[string]any
	options                         ebiten.DrawTrianglesShaderOptions
	placing                         ebiten.DrawImageOptions
	corners                         [4]ebiten.Vertex
}

// begin starts a frame for a screen, with at most so many lines across its short side. It reports whether it had to
// make images.
func (p *painter) begin(screen image.Point, lines int, in *inputs) (made bool) {
	if p.sound == nil {
		p.guardShader, p.finishShader = mustCompile(assets.StageShader("guard")), mustCompile(assets.StageShader("finish"))
		p.flickerShader = mustCompile(assets.StageShader("flicker"))
		p.sound = newImage(image.Pt(textureWidth, textureHeight))
		p.uniforms = map[string]any{
			"Waited": p.waited[:], "Release": p.release[:], "Swing": p.swing[:], "Subdued": p.subdued[:],
		}
	}
	short := min(screen.X, screen.Y)
	size, cells := screen.Mul(min(lines, short)).Div(short), image.Pt(guardLong, guardShort)
	if screen.Y > screen.X {
		cells = image.Pt(guardShort, guardLong)
	}
	made = resize(size, &p.layer, &p.scene, &p.finished)
	resize(cells, &p.guard, &p.guardBefore)
	resize(cells.Mul(guardSpots), &p.flicker, &p.flickerBefore)
	p.inputs = in
	p.sound.WritePixels(in.texture[:])
	p.scene.Fill(image.Black.C)
	return made
}

// resize gives some images a size, and reports whether they had another.
func resize(size image.Point, images ...**ebiten.Image) (changed bool) {
	for _, i := range images {
		if *i != nil && (*i).Bounds().Size() == size {
			continue
		}
		if *i != nil {
			(*i).Deallocate()
		}
		*i, changed = newImage(size), true
	}
	return changed
}

func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// fadeBlend mixes by the color scale alone, so that it does not matter what a stage gives as alpha.
var fadeBlend = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceAlpha,
	BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
}

// opaqueBlend copies the colors and keeps the alpha that is there.
var opaqueBlend = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorZero,
	BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
}

// draw mixes a stage into the scene, at a share from 0 to 1.
func (p *painter) draw(s *Stage, share float32) {
	s.drawn = true
	if share == 1 {
		p.cover(p.scene, s.compiled(), opaqueBlend, p.inputs.uniforms, p.sound, nil)
		return
	}
	p.layer.Fill(image.Black.C)
	p.cover(p.layer, s.compiled(), opaqueBlend, p.inputs.uniforms, p.sound, nil)
	p.placing = ebiten.DrawImageOptions{Blend: fadeBlend}
	p.placing.ColorScale.ScaleAlpha(share)
	p.scene.DrawImage(p.layer, &p.placing)
}

// finish puts the scene through the flash guard and onto dst, dt seconds after the last.
func (p *painter) finish(dst *ebiten.Image, dt float32, subdued, dim bool) {
	rest := float32(guardRest)
	p.swing[0], p.release[0], p.subdued[0] = guardSwing, dt*guardRelease, 0
	if dim {
		rest, p.swing[0] = 2*guardRest, guardSwing/2
	}
	// A rest is counted in a byte, so what is less than one step of it waits for the next frame.
	steps, spare := math.Modf(p.unwaited + float64(dt/rest)*255)
	p.waited[0], p.unwaited = float32(steps)/255, spare
	if subdued {
		p.subdued[0] = 1
	}
	p.guard, p.guardBefore = p.guardBefore, p.guard
	p.flicker, p.flickerBefore = p.flickerBefore, p.flicker
	p.cover(p.flicker, p.flickerShader, ebiten.BlendCopy, p.uniforms, p.scene, p.flickerBefore)
	p.cover(p.guard, p.guardShader, ebiten.BlendCopy, p.uniforms, p.flicker, p.guardBefore)
	from, to := p.scene.Bounds().Size(), dst.Bounds().Size()
	if from == to {
		p.cover(dst, p.finishShader, ebiten.BlendCopy, p.uniforms, p.scene, p.guard)
		return
	}
	p.cover(p.finished, p.finishShader, ebiten.BlendCopy, p.uniforms, p.scene, p.guard)
	p.placing = ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, Filter: ebiten.FilterLinear}
	// The outermost half pixel would be blended with nothing, so it is left off the screen.
	p.placing.GeoM.Translate(-0.5, -0.5)
	p.placing.GeoM.Scale(float64(to.X)/float64(from.X-1), float64(to.Y)/float64(from.Y-1))
	dst.DrawImage(p.finished, &p.placing)
}

var quad = [...]uint32{0, 1, 2, 1, 2, 3}

// cover runs a shader over all of dst.
func (p *painter) cover(dst *ebiten.Image, shader *ebiten.Shader, blend ebiten.Blend,
	uniforms map[string]any, first, second *ebiten.Image) {
	size := dst.Bounds().Size()
	for i := range p.corners {
		x, y := float32(i%2*size.X), float32(i/2*size.Y)
		p.corners[i] = ebiten.Vertex{DstX: x, DstY: y, SrcX: x, SrcY: y, ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1}
	}
	p.options = ebiten.DrawTrianglesShaderOptions{Blend: blend, Uniforms: uniforms, Images: [4]*ebiten.Image{first, second}}
	dst.DrawTrianglesShader32(p.corners[:], quad[:], shader, &p.options)
}

// mustCompile is for the game's own shaders, which a test compiles.
func mustCompile(source []byte) *ebiten.Shader {
	shader, err := ebiten.NewShader(source)
	if err != nil {
		panic(err)
	}
	return shader
}
