package mix

import (
	"math"
	"sync"

	"drumhero/xmtools/timeline"
)

// position is a place in a wave, or a distance along it, in frames with fractionBits of fraction.
type position uint64

const (
	// fractionBits leaves the top byte of a 32-bit lane for an index, which the vector kernels shuffle by.
	fractionBits          = 24
	oneFrame     position = 1 << fractionBits

	// shortestLoop is the length to which loops are repeated, so that a kernel's runs are long.
	shortestLoop = 1024
	// settlingRate is the number of the settling wave's frames in a second.
	settlingRate = 48000
	// overread is how far past a position a kernel may load.
	overread = 32
)

// wave is a sample laid out so that a kernel only ever reads forwards.
type wave struct {
	// pcm goes on for overread frames after end, with what would be heard next.
	pcm []int16
	// right is the second side of a stereo wave, whose first is pcm.
	right []int16
	// On reaching end, play goes back by loop, or stops if that is zero.
	end, loop position
	// struck reports that the wave may be a drum. It is false for a looped wave, and for a scrap of steady tone, which
	// starts and stops far from zero.
	struck bool
	// A wave that is laid out for a sustain loop gives way to released at its key-off.
	sustain  timeline.Loop
	released *wave
}

func newWave(s *timeline.Sample) *wave {
	w := waveWith(s, s.Loop)
	if !s.Sustain.On() {
		return w
	}
	held := waveWith(s, s.Sustain)
	held.sustain, held.released = s.Sustain, w
	return held
}

// waveWith lays out each side of a sample for one of its loops, which may be off.
func waveWith(s *timeline.Sample, loop timeline.Loop) *wave {
	layOut := func(recording []int16) wave {
		switch {
		case len(recording) == 0:
			return wave{}
		case loop.On():
			return loopedWave(recording, loop)
		}
		return oneShotWave(recording)
	}
	if s.Right == nil {
		return new(layOut(s.PCM))
	}
	w := layOut(s.Left)
	w.right = layOut(s.Right).pcm
	return &w
}

func oneShotWave(recording []int16) wave {
	n := len(recording)
	pcm := make([]int16, n+overread)
	copy(pcm, recording)
	pcm[n] = recording[n-1]
	quiet := func(v int16) bool { return -1<<13 < v && v < 1<<13 }
	return wave{pcm: pcm, end: position(n) * oneFrame, struck: quiet(pcm[0]) || quiet(pcm[n])}
}

// settlingWave falls from full scale to zero with a time constant of 5 ms.
// It follows a sample that stops away from zero, which would click.
var settlingWave = sync.OnceValue(func() *wave {
	const constant, frames = 256, 6 * 256
	pcm, floor := make([]int16, frames), math.Exp(-frames/constant)
	for i := range pcm {
		pcm[i] = int16(math.MaxInt16 * (math.Exp(-float64(i+1)/constant) - floor) / (1 - floor))
	}
	w := oneShotWave(pcm)
	return &w
})

// loopedWave unrolls a loop, and leaves out whatever of the recording comes after it.
func loopedWave(recording []int16, loop timeline.Loop) wave {
	start, n, period := loop.Start, loop.End, loop.Period()
	length := (shortestLoop + period - 1) / period * period
	pcm := make([]int16, start+length+overread)
	copy(pcm, recording[:n])
	for i := n; i < start+period; i++ {
		pcm[i] = recording[min(2*start+period-i, n-1)] // The way back mirrors about the loop's end, as in libopenmpt.
	}
	for filled := start + period; filled < len(pcm); {
		filled += copy(pcm[filled:], pcm[start:filled])
	}
	return wave{pcm: pcm, end: position(start+length) * oneFrame, loop: position(length) * oneFrame}
}

// last returns the level at which each side of a wave without a loop stops.
func (w *wave) last() stereo {
	left := float32(w.pcm[w.end/oneFrame]) / (1 << 15)
	if w.right == nil {
		return stereo{left, left}
	}
	return stereo{left, float32(w.right[w.end/oneFrame]) / (1 << 15)}
}

// wrap brings a position past the end back into the loop, if there is one.
func (w *wave) wrap(p position) position {
	if p < w.end || w.loop == 0 {
		return p
	}
	return w.end - w.loop + (p-w.end)%w.loop
}
