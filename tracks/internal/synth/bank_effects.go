package synth

import (
	"math"
	"slices"
	"sync"
)

// effect is a sound of the General MIDI bank that is neither a run of harmonics nor a piece of a kit.
type effect struct {
	rate    rate
	seconds float64
	// tracking is the share of a key's distance from middle C by which its pitch moves.
	tracking float64
	looped   bool
	build    func(silent wave) wave
}

// struck returns an effect of some modes, each given as its hertz, its height and its time constant, and a tap of noise.
func struck(tap float64, modes ...[3]float64) effect {
	return effect{rate: rate33k, seconds: 4.5 * modes[0][2], tracking: 0.5, build: func(w wave) wave {
		for _, mode := range modes {
			w.ring(mode[0], mode[1], mode[2], 0)
		}
		return w.add(w.noise(seeded(modes[0][0])).bandpass(3000, 0.7).shape(decay(0.003)), tap*w.peak())
	}}
}

// skin returns an effect that is a drumhead with a slap of noise.
func skin(hertz, bend, tau, overtones, slap, tracking float64) effect {
	return effect{rate: rate22k, seconds: 4 * tau, tracking: tracking, build: func(w wave) wave {
		w.add(w.head(hertz, bend, tau, overtones), 1)
		return w.add(w.noise(seeded(hertz)).bandpass(min(6*hertz, 4000), 0.7).shape(decay(0.012)), slap)
	}}
}

// hiss returns an effect that is a band of noise under a curve.
func hiss(hertz, q, seconds float64, loudness curve) effect {
	return effect{rate: rate33k, seconds: seconds, tracking: 0.3, build: func(w wave) wave {
		return w.noise(seeded(hertz)).bandpass(hertz, q).shape(loudness)
	}}
}

// glide returns an effect that is a tone whose pitch and loudness follow curves.
func glide(seconds float64, hertz, loudness curve) effect {
	return effect{rate: rate33k, seconds: seconds, tracking: 0.5, build: func(w wave) wave {
		return w.sweep(hertz).shape(loudness).saturate(1.5)
	}}
}

func looping(e effect) effect {
	e.looped = true
	return e
}

// swell rises with one time constant, and falls with another.
func swell(rise, fall float64) curve {
	return func(t float64) float64 { return (1 - math.Exp(-t/rise)) * math.Exp(-t/fall) }
}

// rattle is a run of quick decays, so many a second, under another curve.
func rattle(hertz float64, over curve) curve {
	return func(t float64) float64 { return math.Exp(-4*math.Mod(t*hertz, 1)) * over(t) }
}

func steady(float64) float64 { return 1 }

// jingles returns an effect that is many small plates.
func jingles(low, seconds, bloom float64) effect {
	return effect{rate: rate33k, seconds: seconds, build: func(w wave) wave {
		random := seeded(low)
		for range 40 {
			w.ring(low+(14000-low)*random.Float64(), 1, seconds*(0.1+0.2*random.Float64()), 2*math.Pi*random.Float64())
		}
		return w.add(w.noise(random).highpass(low).shape(decay(seconds/6)), 0.6*w.peak()).shape(swell(bloom, seconds))
	}}
}

func clap(t float64) float64 {
	const hands, apart = 3, 0.009
	if t < hands*apart {
		return math.Exp(-math.Mod(t, apart) / 0.003)
	}
	return 0.8 * math.Exp(-(t-hands*apart)/0.035)
}

var effects = sync.OnceValue(func() map[string]effect {
	type m = [3]float64
	timpani := struck(0.1, m{261.6, 1, 0.3}, m{392, 0.55, 0.22}, m{518, 0.3, 0.15}, m{638, 0.15, 0.1}, m{165, 0.5, 0.04})
	timpani.tracking, timpani.rate = 1, rate22k
	return map[string]effect{
		"stick":    struck(0.9, m{520, 1, 0.014}, m{1750, 1, 0.01}, m{2900, 0.5, 0.006}),
		"block":    struck(0.2, m{800, 1, 0.02}, m{2050, 0.3, 0.007}, m{3360, 0.12, 0.003}),
		"claves":   struck(0.1, m{2450, 1, 0.022}, m{6100, 0.1, 0.005}),
		"cowbell":  struck(0.3, m{562, 1, 0.07}, m{845, 0.9, 0.05}, m{1410, 0.45, 0.03}, m{2190, 0.3, 0.02}),
		"agogo":    struck(0.1, m{700, 1, 0.09}, m{1890, 0.6, 0.05}, m{3240, 0.3, 0.03}),
		"triangle": struck(0.1, m{4250, 1, 0.35}, m{6700, 0.9, 0.3}, m{9400, 0.7, 0.22}, m{1500, 0.15, 0.3}),
		"muted":    struck(0.2, m{4250, 1, 0.03}, m{6700, 0.9, 0.025}, m{9400, 0.7, 0.02}),
		"cup":      struck(0.5, m{2480, 1, 0.35}, m{3050, 0.9, 0.3}, m{730, 0.3, 0.35}, m{3900, 0.6, 0.25}, m{5350, 0.5, 0.18}, m{7600, 0.4, 0.12}),
		"timpani":  timpani,

		"bongo":     skin(330, 0.06, 0.04, 0.35, 0.35, 0),
		"conga":     skin(205, 0.05, 0.08, 0.25, 0.25, 0),
		"mutedskin": skin(320, 0.1, 0.018, 0.6, 0.9, 0),
		"timbale":   skin(270, 0.08, 0.1, 0.8, 0.6, 0),
		"taiko":     skin(80, 0.25, 0.2, 0.5, 0.3, 0.5),
		"tomtom":    skin(130, 0.3, 0.15, 0.4, 0.35, 0.5),

		"clap":      hiss(1300, 1.1, 0.2, clap),
		"shaker":    hiss(7500, 1.2, 0.11, swell(0.012, 0.022)),
		"guiro":     hiss(2600, 3, 0.32, rattle(48, steady)),
		"scrape":    hiss(2800, 3, 0.08, rattle(75, steady)),
		"vibraslap": hiss(2500, 5, 0.9, rattle(32, decay(0.28))),
		"scratch":   hiss(900, 2, 0.14, swell(0.02, 0.05)),
		"fret":      hiss(2200, 6, 0.25, swell(0.04, 0.07)),
		"breath":    hiss(1500, 1, 0.4, swell(0.03, 0.12)),
		"gunshot":   hiss(700, 0.4, 0.8, decay(0.13)),
		"surf":      looping(hiss(900, 0.3, 3, func(t float64) float64 { return 1.15 - math.Cos(2*math.Pi*t/3) })),
		"applause":  looping(hiss(1700, 0.6, 1, steady)),
		"rotor":     looping(hiss(180, 0.6, 1, rattle(12, steady))),
		"reverse": {rate: rate28k, seconds: 1.4, tracking: 0.5, build: func(w wave) wave {
			w = w.noise(seeded(1)).highpass(3000).shape(decay(0.3))
			slices.Reverse(w.frames)
			return wave{w.rate, append(w.frames, make([]float64, len(w.frames)/2)...)} // The fade takes only this silence.
		}},

		"tambourine": jingles(5500, 0.26, 0.002),
		"sleigh":     jingles(4000, 0.7, 0.02),

		"zap":     glide(0.08, func(t float64) float64 { return 120 + 4000*math.Exp(-t/0.007) }, decay(0.02)),
		"syndrum": glide(0.6, func(t float64) float64 { return 90 + 160*math.Exp(-t/0.15) }, decay(0.16)),
		"cuica":   glide(0.22, func(t float64) float64 { return 330 + 900*t }, swell(0.015, 0.1)),
		"pea":     glide(0.4, func(t float64) float64 { return 2300 + 70*math.Sin(2*math.Pi*36*t) }, swell(0.005, 2)),
		"peep":    glide(0.11, func(t float64) float64 { return 2500 + 70*math.Sin(2*math.Pi*36*t) }, swell(0.005, 2)),
		"bird":    glide(0.6, func(t float64) float64 { return 4200 - 1500*math.Mod(7*t, 1) }, rattle(7, steady)),
		"phone":   looping(glide(1, func(float64) float64 { return 1400 }, rattle(20, steady))),
	}
})
