package main

import "math"

// skin is a drum's tone with the click of its beater.
func (s synth) skin(decay float64, tone signal) []float64 {
	click, snap := oneOf(s.random, 0, 0, 0.1, 0.3, 0.6), s.around(0.002, 0.02)
	beater := s.band(s.white, 100, s.around(1500, 12000))
	wave := s.struck(decay, func(t float64) float64 { return tone(t) + click*beater(t)*math.Exp(-t/snap) })
	if s.chance(0.35) {
		drive(wave, s.around(1, 4))
	}
	return wave
}

func (s synth) kick() []float64 {
	if s.chance(0.2) {
		// A sweep in a straight line spends longer among a tom's pitches.
		from, to, seconds := s.around(90, 220), s.between(30, 60), s.around(0.08, 0.5)
		return s.skin(seconds/s.between(2, 5), func(t float64) float64 {
			falling := min(t, seconds)
			return math.Sin(2 * math.Pi * (to*t + (from-to)*falling*(1-falling/seconds/2)))
		})
	}
	times := s.around(1.5, 7)
	if s.chance(0.15) {
		times = 1
	}
	return s.skin(s.around(0.018, 0.22), s.sweep(s.between(36, 68), times, s.around(0.008, 0.06)))
}

// tom falls in pitch by a ratio that may be 1.
func (s synth) tom(times float64) []float64 {
	hz, overtone, ratio := s.around(78, 270), oneOf(s.random, 0, 0, 0.15, 0.4), s.between(1.4, 2.2)
	fall := s.around(0.03, 0.25)
	low, high := s.sweep(hz, times, fall), s.sweep(hz*ratio, times, fall)
	return s.skin(s.around(0.05, 0.28), func(t float64) float64 { return low(t) + overtone*high(t)*math.Exp(-12*t) })
}

func (s synth) snare() []float64 {
	decay := s.around(0.035, 0.13)
	if s.chance(0.15) {
		hands, apart := s.band(s.white, s.around(600, 1200), s.around(1500, 5000)), s.between(0.008, 0.013)
		return s.struck(decay, func(t float64) float64 {
			if t < 3*apart {
				return hands(t) * math.Exp(-math.Mod(t, apart)/0.004)
			}
			return hands(t)
		})
	}
	body, ring := oneOf(s.random, 0, 0.2, 0.4, 0.7, 1, 1.5), s.around(0.03, 0.3)
	shell, wires := s.sweep(s.between(150, 270), s.between(1, 1.8), 0.02), signal(s.white)
	switch {
	case s.chance(0.4):
	case body == 0:
		wires = s.band(s.white, s.around(100, 900), s.around(2000, 7000))
	default:
		wires = s.band(s.white, s.around(200, 2500), s.around(3000, 14000))
	}
	return s.struck(decay, func(t float64) float64 { return wires(t) + body*shell(t)*math.Exp(-t/ring) })
}

func (s synth) hat() []float64 {
	if s.chance(0.25) {
		return s.struck(s.around(0.005, 0.025), s.white)
	}
	return s.struck(s.around(0.006, 0.04), s.band(s.metal(8), s.around(3000, 9000), 20000))
}

func (s synth) openHat() []float64 {
	if s.chance(0.2) {
		return s.struck(s.around(0.06, 0.15), s.white)
	}
	return s.struck(s.around(0.06, 0.2), s.band(s.metal(8), s.around(4000, 9000), 20000))
}

func (s synth) crash() []float64 {
	if s.chance(0.2) {
		return s.struck(s.around(0.17, 0.8), s.white)
	}
	return s.struck(s.around(0.22, 1), s.band(s.metal(12), s.around(300, 6000), s.around(6000, 20000)))
}

func (s synth) ride() []float64 {
	wash, ping := s.band(s.metal(7), s.around(1000, 6000), s.around(8000, 20000)), s.around(0.3, 3)
	return s.struck(s.around(0.28, 0.9), func(t float64) float64 { return wash(t) * (1 + ping*math.Exp(-t/0.03)) })
}

// block is a cowbell, a wood block or a bongo.
func (s synth) block() []float64 {
	hz, ratio, second := s.around(380, 1800), s.between(1.4, 1.6), oneOf(s.random, 0, 0.5, 1)
	low, high := s.sweep(hz, s.between(1, 1.1), 0.01), s.sweep(hz*ratio, 1, 1)
	return s.skin(s.around(0.012, 0.04+0.06*second), func(t float64) float64 { return low(t) + second*high(t) })
}

// beat is half a bar of drums in one recording.
func (s synth) beat() []float64 {
	eighth := s.between(0.17, 0.3)
	kick, snare, hat := s.kick(), s.snare(), s.hat()
	mixed := make([]float64, int(6*eighth*s.rate))
	strikes := [][]float64{
		kick, oneOf(s.random, hat, kick), snare, hat, oneOf(s.random, hat, kick), oneOf(s.random, hat, kick, snare),
	}
	for i, strike := range strikes {
		gain, rest := s.between(0.4, 0.7), mixed[int(float64(i)*eighth*s.rate):]
		for j, x := range strike[:min(len(strike), len(rest))] {
			rest[j] += x * gain
		}
	}
	return mixed
}
