package mix

import "unsafe"

const (
	// fullWeight is what the weights of two neighboring frames add up to: the most that 16 signed bits hold.
	fullWeight  = 1<<15 - 1
	weightShift = fractionBits - 15
	// unitGain takes an interpolated frame at full scale to 1.
	unitGain = 1.0 / (fullWeight << 15)
)

// stereo is a value for each side.
type stereo struct{ left, right float32 }

func (s stereo) times(k float32) stereo { return stereo{s.left * k, s.right * k} }

func (s stereo) scaled(by stereo) stereo { return stereo{s.left * by.left, s.right * by.right} }

// slope is a gain of base + step×n after n frames. Counting from the start of
// the whole ramp, rather than adding up steps, keeps it free of the block size.
type slope struct{ base, step stereo }

// scaled returns the slope with each side multiplied.
func (s *slope) scaled(by stereo) slope { return slope{s.base.scaled(by), s.step.scaled(by)} }

// origin returns the address of pcm after one check that a run of one or more frames stays within it.
// The kernels check no bounds of their own.
func origin(pcm []int16, at, step position, frames int) unsafe.Pointer {
	_ = pcm[(at+position(frames-1)*step)/oneFrame+overread-1]
	return unsafe.Pointer(unsafe.SliceData(pcm))
}

// interpolate is exact in integers, so that every kernel gives the same bits.
func interpolate(pcm unsafe.Pointer, at position) float32 {
	// One load fetches both neighbors, the first in the low half: every target is little-endian.
	pair := int64(*(*int32)(unsafe.Add(pcm, at/oneFrame*2)))
	weight := int64(at >> weightShift & fullWeight)
	return float32(int64(int16(pair))*(weight^fullWeight) + pair>>16*weight)
}

// plus mixes in one frame. The conversions stop a compiler from fusing the multiply and the add.
func (s stereo) plus(v float32, gain stereo) stereo {
	return stereo{s.left + float32(v*gain.left), s.right + float32(v*gain.right)}
}

func asFrames(interleaved []float32) []stereo {
	return unsafe.Slice((*stereo)(unsafe.Pointer(unsafe.SliceData(interleaved))), len(interleaved)/2)
}

// along returns a gain after so many frames of a step.
func (s stereo) along(step stereo, frames float32) stereo {
	return stereo{s.left + float32(step.left*frames), s.right + float32(step.right*frames)}
}

// addPortable adds pcm, read from at in steps, to the interleaved frames of out,
// whose first is done frames along the slope.
//
// It reads four frames before it writes any, which is a fifth quicker than one at a time, natively and in WebAssembly.
func addPortable(out []float32, pcm []int16, at, step position, gain *slope, done int) {
	frames := asFrames(out)
	from, base, by, along := origin(pcm, at, step, len(frames)), gain.base, gain.step, float32(done)
	if by == (stereo{}) {
		for ; len(frames) >= 4; frames = frames[4:] {
			a, b := interpolate(from, at), interpolate(from, at+step)
			c, d := interpolate(from, at+2*step), interpolate(from, at+3*step)
			f := (*[4]stereo)(frames)
			f[0], f[1], f[2], f[3] = f[0].plus(a, base), f[1].plus(b, base), f[2].plus(c, base), f[3].plus(d, base)
			at += 4 * step
		}
	} else {
		for ; len(frames) >= 4; frames = frames[4:] {
			a, b := interpolate(from, at), interpolate(from, at+step)
			c, d := interpolate(from, at+2*step), interpolate(from, at+3*step)
			f := (*[4]stereo)(frames)
			f[0], f[1] = f[0].plus(a, base.along(by, along)), f[1].plus(b, base.along(by, along+1))
			f[2], f[3] = f[2].plus(c, base.along(by, along+2)), f[3].plus(d, base.along(by, along+3))
			at += 4 * step
			along += 4
		}
	}
	for i := range frames {
		frames[i] = frames[i].plus(interpolate(from, at), base.along(by, along))
		at += step
		along++
	}
}
