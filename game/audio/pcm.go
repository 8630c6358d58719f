//go:build !js

package audio

import (
	"encoding/binary"
	"math"
)

// pcmFormat is how a device wants its frames: interleaved, little-endian and in whole bytes.
type pcmFormat struct {
	channels int
	// Each sample takes size bytes. An integer's value is in the highest validBits of them.
	size, validBits int
	float           bool
}

func (f pcmFormat) frameSize() int { return f.channels * f.size }

// encode writes stereo frames into out. They go to the first two channels, or are summed into a single one.
func (f pcmFormat) encode(out []byte, stereo []float32) {
	clear(out)
	for i := range len(stereo) / 2 {
		frame, left, right := out[i*f.frameSize():], stereo[2*i], stereo[2*i+1]
		if f.channels == 1 {
			f.put(frame, (left+right)/2)
			continue
		}
		f.put(frame, left)
		f.put(frame[f.size:], right)
	}
}

func (f pcmFormat) put(out []byte, sample float32) {
	word := math.Float32bits(sample)
	if !f.float {
		fullScale := float64(int64(1) << (f.validBits - 1))
		value := min(max(math.Round(float64(sample)*fullScale), -fullScale), fullScale-1)
		word = uint32(int32(value)) << (32 - f.validBits)
	}
	var bytes [4]byte
	binary.LittleEndian.PutUint32(bytes[:], word)
	copy(out, bytes[4-f.size:])
}
