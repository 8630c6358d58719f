// Package mix turns a song's voices into PCM.
//
// A Bank holds a song's samples, ready to mix. A Sound names something in a bank:
// one voice, one held note, or a Passage of the song. A Stream renders one sound
// by itself, and a Mixer renders many under timed commands, in a device's callback.
//
// Mixing is plain linear, and no sample of the output depends on how it is
// divided into blocks. Parts of a song therefore add up to the song, and a voice
// played live is the voice as written.
package mix

import (
	"math"
	"sync"
	"unsafe"

	"drumhero/internal/turn"
	"drumhero/xmtools/timeline"
)

// never is a tick that no song reaches.
const never = timeline.Tick(math.MaxInt32)

// Bank is a song with its samples prepared for mixing. Goroutines may share it.
type Bank struct {
	song  *timeline.Song
	waves [][]*wave // by instrument and sample
	// polyphony is the most voices that a passage has at once.
	polyphony func() int
	energies  func() [][]energy
	level     func() float32
}

// recording is equal for the samples of instruments that share one.
type recording struct {
	pcm           *int16
	frames        int
	loop, sustain timeline.Loop
}

// NewBank prepares a song's samples.
func NewBank(song *timeline.Song) *Bank {
	b := &Bank{song: song, waves: make([][]*wave, len(song.Instruments))}
	shared := map[recording]*wave{}
	for i := range b.waves {
		samples := song.Instruments[i].Samples
		b.waves[i] = make([]*wave, len(samples))
		for j := range samples {
			turn.Give()
			s := &samples[j]
			key := recording{unsafe.SliceData(s.PCM), len(s.PCM), s.Loop, s.Sustain}
			if shared[key] == nil {
				shared[key] = newWave(s)
			}
			b.waves[i][j] = shared[key]
		}
	}
	settlingWave() // Made here, it is never made in a device's callback.
	b.energies = sync.OnceValue(b.measureWaves)
	b.polyphony = sync.OnceValue(song.Polyphony)
	b.level = sync.OnceValue(b.measureLevel)
	return b
}

// Song returns the song that the bank was made from.
func (b *Bank) Song() *timeline.Song { return b.song }

func (b *Bank) wave(id timeline.SoundID) *wave { return b.waves[id.Instrument][id.Sample] }

// Peek returns the level, from -1 to 1, that is heard so many frames into a sample, following its loop.
func (b *Bank) Peek(id timeline.SoundID, frame float64) float32 {
	w := b.wave(id)
	at := w.wrap(position(max(frame, 0)) * oneFrame)
	if at >= w.end {
		return 0
	}
	return float32(w.pcm[at/oneFrame]) / (1 << 15)
}
