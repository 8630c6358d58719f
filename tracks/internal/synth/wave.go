// Package synth makes the samples of the bundled music, and of the General MIDI bank, from arithmetic alone:
// drums from swept modes and filtered noise, and pitched instruments from harmonics.
package synth

import (
	"math"
	"math/rand/v2"

	"drumhero/xmtools/xm"
)

// rate is a sample rate as XM states one: in semitones above 8,363 Hz.
type rate int8

const (
	rate17k rate = 12
	rate22k rate = 17
	rate28k rate = 21
	rate33k rate = 24
	rate45k rate = 29
)

func (r rate) hertz() float64 { return 8363 * math.Exp2(float64(r)/12) }

// wave is a sound being built. Its methods change it in place, and return it for chaining.
type wave struct {
	rate   rate
	frames []float64
}

// curve is a value at each time, in seconds.
type curve func(t float64) float64

// decay falls from 1 by a factor of e every tau seconds.
func decay(tau float64) curve { return func(t float64) float64 { return math.Exp(-t / tau) } }

func silence(r rate, seconds float64) wave {
	return wave{r, make([]float64, int(seconds*r.hertz()))}
}

// blank is a silence as long as w.
func (w wave) blank() wave { return wave{w.rate, make([]float64, len(w.frames))} }

// seeded returns a generator that gives the same numbers on every run.
func seeded(seed float64) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// noise is white noise as long as w.
func (w wave) noise(random *rand.Rand) wave {
	out := w.blank()
	for i := range out.frames {
		out.frames[i] = 2*random.Float64() - 1
	}
	return out
}

// sweep is a sine wave as long as w, whose frequency follows hertz.
func (w wave) sweep(hertz curve) wave {
	out, step, phase := w.blank(), 1/w.rate.hertz(), 0.0
	for i := range out.frames {
		out.frames[i] = math.Sin(phase)
		phase += 2 * math.Pi * hertz(float64(i)*step) * step
	}
	return out
}

// ring adds a sine wave that dies away with the time constant tau.
func (w wave) ring(hertz, gain, tau, phase float64) wave {
	step := 1 / w.rate.hertz()
	sin, cos := math.Sincos(2 * math.Pi * hertz * step)
	loss := math.Exp(-step / tau)
	turn, z := complex(cos*loss, sin*loss), complex(gain*math.Cos(phase), gain*math.Sin(phase))
	for i := range min(len(w.frames), int(12*tau/step)) {
		w.frames[i] += imag(z)
		z *= turn
	}
	return w
}

func (w wave) shape(gain curve) wave {
	step := 1 / w.rate.hertz()
	for i := range w.frames {
		w.frames[i] *= gain(float64(i) * step)
	}
	return w
}

// add mixes in other, scaled so that its peak is the given one.
func (w wave) add(other wave, peak float64) wave {
	gain := peak / other.peak()
	for i, v := range other.frames {
		w.frames[i] += gain * v
	}
	return w
}

func (w wave) peak() float64 {
	peak := 0.0
	for _, v := range w.frames {
		peak = max(peak, math.Abs(v))
	}
	return peak
}

// saturate rounds off peaks as tape does, which gives a drum more body at the same height.
func (w wave) saturate(drive float64) wave {
	gain := drive / w.peak()
	for i, v := range w.frames {
		w.frames[i] = math.Tanh(gain * v)
	}
	return w
}

func (w wave) lowpass(hertz float64) wave     { return w.filter(hertz, 0.7, 1, 0, 0) }
func (w wave) bandpass(hertz, q float64) wave { return w.filter(hertz, q, 0, 1, 0) }
func (w wave) highpass(hertz float64) wave    { return w.filter(hertz, 0.7, 0, 0, 1) }

// filter is a two-pole state-variable filter, whose three outputs are mixed in the given amounts.
func (w wave) filter(hertz, q, lows, band, highs float64) wave {
	g := math.Tan(math.Pi * hertz / w.rate.hertz())
	var s1, s2 float64
	for i, v := range w.frames {
		hi := (v - (1/q+g)*s1 - s2) / (1 + g/q + g*g)
		mid := g*hi + s1
		lo := g*mid + s2
		s1, s2 = g*hi+mid, g*mid+lo
		w.frames[i] = lows*lo + band*mid + highs*hi
	}
	return w
}

// oneShot fades the last third of w to nothing and stores it.
func (w wave) oneShot(eightBit bool) xm.Sample {
	tail := len(w.frames) / 3
	for i := range tail {
		w.frames[len(w.frames)-1-i] *= math.Sin(math.Pi / 2 * float64(i) / float64(tail))
	}
	return w.sample(eightBit)
}

// sample stores w at full scale. Eight bits suit noisy sounds, which hide the rounding.
func (w wave) sample(eightBit bool) xm.Sample {
	unit := 1.0
	if eightBit {
		unit = 256
	}
	gain := 127 * 256 / w.peak()
	pcm := make([]int16, len(w.frames))
	for i, v := range w.frames {
		pcm[i] = int16(math.Round(v*gain/unit) * unit)
	}
	return xm.Sample{PCM: pcm, EightBit: eightBit, Volume: 64, Pan: 128, Transpose: int8(w.rate)}
}
