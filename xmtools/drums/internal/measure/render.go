package measure

import (
	"slices"

	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Rate is the number of frames in a second of a wave.
const Rate = 32000

// Renderer plays a song's sounds one at a time. Each wave is mono, lasts at most a
// second, has no silence at either end, and is valid until the next.
type Renderer struct {
	bank   *mix.Bank
	stereo []float32
	wave   []float32
}

// NewRenderer returns a Renderer for a bank's song.
func NewRenderer(bank *mix.Bank) *Renderer {
	const block = Rate / 16
	return &Renderer{bank: bank, stereo: make([]float32, 2*block), wave: make([]float32, 0, Rate)}
}

// Voice returns a voice as the song plays it, left to ring out.
func (r *Renderer) Voice(id timeline.VoiceID) []float32 {
	return r.play(mix.Sound{Kind: mix.Uncut, Bank: r.bank, Voice: id})
}

// Held returns a note held on an instrument, free of the patterns' effects.
func (r *Renderer) Held(instrument int, note timeline.Key) []float32 {
	return r.play(mix.Sound{Kind: mix.Held, Bank: r.bank, Instrument: instrument, Key: note})
}

func (r *Renderer) play(sound mix.Sound) []float32 {
	stream := sound.Stream(Rate)
	wave := r.wave[:0]
	var peak float32
	for more := true; more && len(wave) < Rate; {
		stereo := r.stereo[:2*stream.Render(r.stereo)]
		more = len(stereo) == len(r.stereo)
		for i := 0; i+1 < len(stereo); i += 2 {
			x := stream.Mono(stereo[i], stereo[i+1])
			wave = append(wave, x)
			if x*x > peak {
				peak = x * x
			}
		}
	}
	for len(wave) > 0 && wave[len(wave)-1] == 0 {
		wave = wave[:len(wave)-1]
	}
	return wave[max(0, slices.IndexFunc(wave, func(x float32) bool { return x*x > peak/2500 })):]
}
