package audio

import (
	"math"
	"sync/atomic"

	"drumhero/xmtools/mix"
)

// historyFrames covers a slow output's latency and a spectrum's worth of frames before it.
const historyFrames = 1 << 15

// history keeps the latest frames in mono, for drawing. One goroutine records; any may read, and neither waits.
type history struct {
	frames [historyFrames]atomic.Uint32
	end    atomic.Int64
}

func (h *history) record(stereo []float32) {
	start, n := h.end.Load(), int64(len(stereo)/2)
	for i := max(0, n-historyFrames); i < n; i++ {
		h.frames[(start+i)%historyFrames].Store(math.Float32bits((stereo[2*i] + stereo[2*i+1]) / 2))
	}
	h.end.Store(start + n)
}

// read fills mono with the frames before until, and with silence where it has none.
func (h *history) read(mono []float32, until mix.Frame) {
	end := h.end.Load()
	first := min(int64(until), end) - int64(len(mono))
	for i := range mono {
		mono[i] = 0
		if frame := first + int64(i); frame >= max(0, end-historyFrames) {
			mono[i] = math.Float32frombits(h.frames[frame%historyFrames].Load())
		}
	}
}
