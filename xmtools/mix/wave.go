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
	// On reaching end, play goes back by loop, or stops if that is zero.
	end, loop position
	// struck reports that it may be a drum: it neither loops nor is a scrap of steady tone,
	// which both starts and stops far from zero.
	struck bool
}

func newWave(s *timeline.Sample) wave {
	switch {
	case len(s.PCM) == 0:
		return wave{}
	case s.Loop.On():
		return loopedWave(s.PCM[:s.Loop.End], s.Loop.Start, s.Loop.PingPong)
	default:
		return oneShotWave(s.PCM)
	}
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

// loopedWave unrolls a loop that runs from start to the end of the recording.
func loopedWave(recording []int16, start int, pingPong bool) wave {
	n := len(recording)
	period := n - start
	if pingPong {
		period *= 2
	}
	length := (shortestLoop + period - 1) / period * period
	pcm := make([]int16, start+length+overread)
	copy(pcm, recording)
	for i := range start + period - n {
		pcm[n+i] = recording[n-max(i, 1)] // The way back mirrors about the loop's end, as in libopenmpt.
	}
	for filled := start + period; filled < len(pcm); {
		filled += copy(pcm[filled:], pcm[start:filled])
	}
	return wave{pcm: pcm, end: position(start+length) * oneFrame, loop: position(length) * oneFrame}
}

// last returns the level at which a wave without a loop stops.
func (w *wave) last() float32 { return float32(w.pcm[w.end/oneFrame]) / (1 << 15) }

// wrap brings a position past the end back into the loop, if there is one.
func (w *wave) wrap(p position) position {
	if p < w.end || w.loop == 0 {
		return p
	}
	return w.end - w.loop + (p-w.end)%w.loop
}
