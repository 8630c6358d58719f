package lights

import (
	"image"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Mirrored returns the frame with its reflection from left to right in the LEDs that were dark.
func (f Frame) Mirrored() Frame {
	both := f
	for i, led := range f {
		cell := CellOf(i)
		cell[0] = Side - 1 - cell[0]
		if f[cell.Index()] == 0 {
			both[cell.Index()] = led
		}
	}
	return both
}

// Shifted returns the frame moved by some steps. What leaves one side comes in at the other.
func (f Frame) Shifted(by Cell) (moved Frame) {
	for i, led := range f {
		cell := CellOf(i)
		for axis := range cell {
			cell[axis] = (cell[axis] + by[axis] + Side) % Side
		}
		moved[cell.Index()] = led
	}
	return moved
}

// Faded returns the frames in which this one dies away.
func (f Frame) Faded() []Frame {
	const steps = 6
	frames := make([]Frame, steps)
	for step := range frames {
		for i, led := range f {
			frames[step][i] = Lit(led.hue(), led.level()*(steps-1-step)/steps)
		}
	}
	return frames
}

// Scrolling returns the frames in which a text crosses a layer of the cube from right to left.
// Capitals fill its height.
func Scrolling(text string, hue Hue, layer int) ([]Frame, error) {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 11, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, err
	}
	frames := make([]Frame, font.MeasureString(face, text).Ceil()+Side)
	banner := image.NewAlpha(image.Rect(0, 0, len(frames)+Side, Side))
	(&font.Drawer{Dst: banner, Src: image.Opaque, Face: face, Dot: fixed.P(Side-1, Side)}).DrawString(text)
	for step := range frames {
		for i := range Side * Side {
			x, y := i%Side, i/Side
			cover := banner.AlphaAt(step+x, Side-1-y).A
			frames[step][Cell{x, y, layer}.Index()] = Lit(hue, int(cover)*FullLevel/255)
		}
	}
	return frames, nil
}

// Spliced returns the animation with some frames in place of those from one index up to another.
// It keeps at least one frame, which may be dark.
func (a Animation) Spliced(from, to int, frames ...Frame) Animation {
	a.Frames = slices.Concat(a.Frames[:from], frames, a.Frames[to:])
	if len(a.Frames) == 0 {
		a.Frames = make([]Frame, 1)
	}
	return a
}
