//go:build !purego

package mix

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// largestShuffledStep is the most at which a vector's frames lie close enough to be loaded together.
const largestShuffledStep = 2 * oneFrame

// addRun does addPortable's work with the widest instructions that the processor has.
func addRun(out []float32, pcm []int16, at, step position, gain *slope, done int) {
	switch {
	// VBMI2 is not used. It marks the processors that do not slow their clock for AVX-512.
	case cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 && step <= largestShuffledStep:
		addRunAVX512(out, pcm, at, step, gain, done)
	case cpu.X86.HasAVX2:
		addRunAVX2(out, pcm, at, step, gain, done)
	default:
		addPortable(out, pcm, at, step, gain, done)
	}
}

// misaligned returns how many frames of a long run to mix apart, so that no later store straddles two cache lines.
func misaligned(out []float32, vectorBytes uintptr) int {
	const frameBytes, longRun = 8, 128
	if framesIn(out) < longRun {
		return 0
	}
	return int(-uintptr(unsafe.Pointer(&out[0])) % vectorBytes / frameBytes)
}

func addRunAVX2(out []float32, pcm []int16, at, step position, gain *slope, done int) {
	const vectorFrames = 8
	first := misaligned(out, 32)
	end := first + (len(out)/2-first)&^(vectorFrames-1)
	if first > 0 {
		addPortable(out[:2*first], pcm, at, step, gain, done)
	}
	if end > first {
		addAVX2(&out[2*first], end-first, origin(pcm, at, step, end), at+position(first)*step, step, gain, done+first)
	}
	if len(out) > 2*end {
		addPortable(out[2*end:], pcm, at+position(end)*step, step, gain, done+end)
	}
}

func addRunAVX512(out []float32, pcm []int16, at, step position, gain *slope, done int) {
	first, end := misaligned(out, 64), len(out)/2
	from := origin(pcm, at, step, end)
	if first > 0 {
		addAVX512(&out[0], first, from, at, step, gain, done)
	}
	addAVX512(&out[2*first], end-first, from, at+position(first)*step, step, gain, done+first)
}

func (f *filter) addRun(past *[2]float32, out []float32, pcm []int16, at, step position, gain *slope, done int) {
	frames := len(out) / 2
	addFilteredSSE2(&out[0], frames, origin(pcm, at, step, frames), at, step, gain, done, f, past, filterOffset, filterCeiling)
}

//go:noescape
func addFilteredSSE2(
	out *float32, frames int, pcm unsafe.Pointer, at, step position, gain *slope, done int,
	f *filter, past *[2]float32, offset, ceiling float32,
)

// addAVX2 takes a multiple of eight frames.
//
//go:noescape
func addAVX2(out *float32, frames int, pcm unsafe.Pointer, at, step position, gain *slope, done int)

// addAVX512 takes a step of at most largestShuffledStep.
//
//go:noescape
func addAVX512(out *float32, frames int, pcm unsafe.Pointer, at, step position, gain *slope, done int)
