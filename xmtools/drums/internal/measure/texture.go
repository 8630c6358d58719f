package measure

import "math"

// texture is the fine detail of a spectrum, where faint partials count as much as loud ones.
type texture struct {
	// center is the middle of the spectrum as the ear weighs it, in octaves of bins.
	center float64
	// roughness is how far its peaks stand above the bins around them.
	roughness float64
	// kept is the correlation of those peaks with the last moment's: high for strings and metal, 0 for noise.
	kept float64
}

// textureTracker follows the texture of a sound from moment to moment.
type textureTracker struct{ levels, ripple []float64 }

func (t *textureTracker) reset() { clear(t.ripple) }

// next returns the texture of the next moment's power spectrum.
func (t *textureTracker) next(power []float64) texture {
	if t.levels == nil {
		t.levels, t.ripple = make([]float64, len(power)), make([]float64, len(power))
	}
	floor := sum(power)*1e-7 + 1e-30
	var loudness, moment float64
	for i, p := range power {
		t.levels[i] = roughLog2(p + floor)
		loudness += math.Sqrt(p)
		moment += math.Sqrt(p) * float64(i)
	}
	const reach = 5
	var now, before, both float64
	around := sum(t.levels[:2*reach])
	for i := reach; i < len(power)-reach; i++ {
		around += t.levels[i+reach]
		ripple := max(-3, t.levels[i]-around/(2*reach+1))
		around -= t.levels[i-reach]
		now += ripple * ripple
		before += t.ripple[i] * t.ripple[i]
		both += ripple * t.ripple[i]
		t.ripple[i] = ripple
	}
	return texture{
		center:    octaves(share(moment, loudness), 1),
		roughness: math.Sqrt(now / float64(len(power))),
		kept:      share(both, math.Sqrt(now*before)),
	}
}

// kurtosis returns the logarithm of the kurtosis of a wave's first 60 ms, and of its slope.
// It tells a chip's square edges from a sine, and both from noise.
func kurtosis(wave []float32) (level, slope float64) {
	wave = wave[:min(len(wave), Rate*60/1000)]
	var x2, x4, d2, d4, last float64
	for _, frame := range wave {
		x := float64(frame)
		d := x - last
		x2 += x * x
		x4 += x * x * x * x
		d2 += d * d
		d4 += d * d * d * d
		last = x
	}
	n := float64(len(wave))
	return octaves(share(n*x4, x2*x2), 1), octaves(share(n*d4, d2*d2), 1)
}
