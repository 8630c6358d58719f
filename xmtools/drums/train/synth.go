package main

import (
	"math"

	"drumhero/xmtools/xm"
)

// The corpus has few toms and cymbals, and none of the pure sounds that a program makes. These fill the gap.

// signal gives a level for each time in seconds. It is asked once for each frame, in order.
type signal func(t float64) float64

// synth makes random sounds at one rate, which C-4 plays.
type synth struct {
	random
	transpose int
	rate      float64
}

func newSynth(d random, transposes ...int) synth {
	transpose := oneOf(d, transposes...)
	return synth{d, transpose, 8363 * math.Exp2(float64(transpose)/12)}
}

func (s synth) wave(seconds float64, level signal) []float64 {
	wave := make([]float64, int(seconds*s.rate))
	peak := 1e-9
	for i := range wave {
		wave[i] = level(float64(i) / s.rate)
		peak = max(peak, math.Abs(wave[i]))
	}
	for i := range wave {
		wave[i] /= peak
	}
	return wave
}

// struck returns a signal under a falling envelope with about the given time constant.
func (s synth) struck(decay float64, source signal) []float64 {
	seconds, power := min(1.3, decay*s.between(2.5, 6)), s.between(1, 3)
	envelope := func(t float64) float64 { return math.Exp(-t / decay) }
	if s.chance(0.3) {
		seconds = min(1.3, decay*(power+1))
		envelope = func(t float64) float64 { return math.Pow(1-t/seconds, power) }
	}
	return s.wave(seconds, func(t float64) float64 { return source(t) * envelope(t) })
}

// sweep is a sine that starts a number of times higher than the frequency to which it falls.
func (s synth) sweep(hz, times, fall float64) signal {
	phase := oneOf(s.random, 0, 0, math.Pi/2)
	return func(t float64) float64 {
		return math.Sin(phase + 2*math.Pi*hz*(t+(times-1)*fall*(1-math.Exp(-t/fall))))
	}
}

// band passes a signal between two frequencies, with gentle slopes.
func (s synth) band(source signal, low, high float64) signal {
	rise, fall := 1-math.Exp(-2*math.Pi*min(low, s.rate/4)/s.rate), 1-math.Exp(-2*math.Pi*high/s.rate)
	var first, second, out float64
	twice := s.chance(0.5)
	return func(t float64) float64 {
		x := source(t)
		first += (x - first) * rise
		x -= first
		if twice {
			second += (x - second) * rise
			x = 2 * (x - second)
		}
		out += (x - out) * fall
		return out
	}
}

func (s synth) white(float64) float64 { return s.noise() }

// metal is noise mixed with clashing square waves or sines, as drum machines make their cymbals.
func (s synth) metal(partials int) signal {
	square, hiss := s.chance(0.5), oneOf(s.random, 0.1, 0.4, 1, 3, 100)
	if square {
		partials = 6
	}
	hz := make([]float64, partials)
	for i := range hz {
		hz[i] = s.around(2000, min(12000, s.rate/2))
		if square {
			hz[i] = s.around(200, 900)
		}
	}
	return func(t float64) float64 {
		var x float64
		for i, f := range hz {
			if _, phase := math.Modf(f*t + float64(i*i)/7); square {
				x += math.Round(phase) - 0.5
			} else {
				x += math.Sin(2 * math.Pi * phase)
			}
		}
		return x/math.Sqrt(float64(partials)) + hiss*s.noise()
	}
}

// shape returns one cycle of a plain waveform, by phase in cycles.
func (s synth) shape() signal {
	duty, depth, ratio := oneOf(s.random, 0.125, 0.25, 0.5), s.around(0.5, 4), oneOf(s.random, 1.0, 2, 3)
	sine := func(p float64) float64 { return math.Sin(2 * math.Pi * p) }
	return oneOf(s.random, sine, sine,
		func(p float64) float64 { return 2*(p-math.Floor(p)) - 1 },
		func(p float64) float64 { return 4*math.Abs(p-math.Round(p)) - 1 },
		func(p float64) float64 { return math.Copysign(1, duty-(p-math.Floor(p))) },
		func(p float64) float64 { return math.Sin(2*math.Pi*p + depth*sine(ratio*p)) },
	)
}

// pitched is a plucked or held note or chord.
func (s synth) pitched(hz, decay float64, semitones ...float64) []float64 {
	shape, attack := s.shape(), oneOf(s.random, 0.0001, 0.002, 0.01, decay/4)
	ratios := make([]float64, len(semitones))
	for i, semitone := range semitones {
		ratios[i] = math.Exp2(semitone / 12)
	}
	return s.struck(decay, s.band(func(t float64) float64 {
		var x float64
		for _, ratio := range ratios {
			x += shape(hz * ratio * t)
		}
		return x * min(1, t/attack)
	}, 1, hz*s.around(2, 60)))
}

// wind is noise that swells, which is no drum.
func (s synth) wind() []float64 {
	air, rise := s.band(s.white, s.around(50, 1500), s.around(300, 4000)), s.around(0.3, 2)
	return s.wave(1.3, func(t float64) float64 { return air(t) * min(1, t/rise) })
}

func (s synth) instrument(wave []float64) xm.Instrument {
	return xm.Instrument{Samples: []xm.Sample{{
		PCM: quantize(wave, s.chance(0.3)), Volume: uint8(s.between(20, 65)), Pan: 128, Transpose: int8(s.transpose),
	}}}
}

// looped returns a chip instrument. It fades over a number of ticks, or holds if that is 0.
func (s synth) looped(frames, ticks int, level signal) xm.Instrument {
	wave := make([]float64, frames)
	for i := range wave {
		wave[i] = level(float64(i) / float64(frames))
	}
	instrument := s.instrument(wave)
	instrument.Samples[0].Loop, instrument.Samples[0].LoopEnd = xm.Forward, frames
	if ticks > 0 {
		instrument.Volume = xm.Envelope{On: true, Points: []xm.Point{
			{Tick: 0, Value: 64}, {Tick: (ticks + 1) / 2, Value: 12 + s.IntN(28)}, {Tick: ticks + 1, Value: 0},
		}}
	}
	return instrument
}

// cycle returns a chip instrument that C-4 plays near a frequency.
func (s synth) cycle(hz float64, ticks int) xm.Instrument {
	frames := oneOf(s.random, 16, 32, 64, 128)
	s.transpose = int(math.Round(12 * math.Log2(hz*float64(frames)/8363)))
	return s.looped(frames, ticks, s.shape())
}
