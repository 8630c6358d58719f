package drums

import (
	"math"
	"slices"

	"drumhero/internal/turn"
	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/mix"
)

const (
	// A window of 128 ms holds three cycles of a piano's lowest note.
	pitchWindow = 4096
	pitchBin    = float64(measure.Rate) / (2 * pitchWindow)
	lowestHz    = 20
	highestHz   = 12000
)

// Pitch finds the note that a sound is heard as: a voice of it sounds the MIDI key
// float64(voice.Key) + offset. A chord is heard as its lowest strong note.
// It reports false for noise and silence.
func Pitch(bank *mix.Bank, s Sound) (offset float64, ok bool) {
	turn.Give()
	note := bank.Song().Voices[s.Typical].Key
	wave := measure.NewRenderer(bank).Held(s.ID.Instrument, note)
	spectrum := measure.NewSpectrum(pitchWindow, 2*pitchWindow)
	power := steadyPower(spectrum, wave)
	partials := findPartials(power)
	if len(partials) == 0 {
		return 0, false
	}
	hz, clarity := repetition(spectrum.Autocorrelation(power))
	if clarity < 0.6 && !tonal(power) {
		return 0, false
	}
	if clarity < 0.6 || !fundamental(hz, partials) {
		hz = partials[slices.IndexFunc(partials, func(p partial) bool { return p.power >= 0.1 })].hz
	} else if p, found := harmonic(hz, partials); found && hz > 500 {
		// A short period is known less exactly than its partial.
		hz = p.hz
	}
	return 69 + 12*math.Log2(hz/440) - float64(note), true
}

// steadyPower sums the spectra of a wave's first half second, past its attack, giving quiet moments a fair say.
func steadyPower(spectrum *measure.Spectrum, wave []float32) []float64 {
	total := make([]float64, pitchWindow+1)
	first := min(pitchWindow*5/8, len(wave)/2)
	last := max(first, min(len(wave), measure.Rate*5/8)-pitchWindow/2)
	for center := first; center <= last; center += pitchWindow * 3 / 4 {
		power := spectrum.Power(wave, center)
		clear(power[:int(math.Floor(lowestHz/pitchBin))])
		if peak := slices.Max(power); peak > 0 {
			for i, p := range power {
				total[i] += p / math.Sqrt(peak)
			}
		}
	}
	return total
}

// partial is a peak of a spectrum, with its power relative to the strongest.
type partial struct{ hz, power float64 }

// findPartials returns the peaks within 27 dB of the strongest, lowest first. That leaves out a Hann window's side lobes.
func findPartials(power []float64) []partial {
	power = power[:int(math.Floor(highestHz/pitchBin))]
	strongest := slices.Max(power[:len(power)-1])
	var partials []partial
	for i := 1; i < len(power)-1; i++ {
		if power[i] > power[i-1] && power[i] >= power[i+1] && power[i] > strongest/500 {
			place, _ := measure.RefinePeak(power, i)
			partials = append(partials, partial{place * pitchBin, power[i] / strongest})
		}
	}
	return partials
}

// repetition returns the frequency of the shortest period that fits nearly as well as any, and how well it fits.
func repetition(correlation []float64) (hz, clarity float64) {
	type period struct{ lag, fit float64 }
	var periods []period
	dipped := false
	for lag := 1; lag < measure.Rate/lowestHz; lag++ {
		dipped = dipped || correlation[lag] < 0
		if dipped && correlation[lag] > correlation[lag-1] && correlation[lag] >= correlation[lag+1] {
			place, fit := measure.RefinePeak(correlation, lag)
			periods, clarity = append(periods, period{place, fit}), max(clarity, min(1, fit))
		}
	}
	if clarity == 0 {
		return 0, 0
	}
	shortest := periods[slices.IndexFunc(periods, func(p period) bool { return p.fit >= 0.92*clarity })]
	return measure.Rate / shortest.lag, shortest.fit
}

// fundamental reports whether the ear hears the frequency at which a sound repeats. A chord repeats
// far below any of its notes, and lacks the low harmonics by which a missing fundamental is heard.
func fundamental(hz float64, partials []partial) bool {
	has := func(n float64) bool {
		_, found := harmonic(n*hz, partials)
		return found
	}
	return has(1) || has(2) && has(3) && has(5)
}

func harmonic(hz float64, partials []partial) (partial, bool) {
	var best partial
	for _, p := range partials {
		if math.Abs(p.hz-hz) < 0.025*hz+pitchBin/2 && p.power > best.power {
			best = p
		}
	}
	return best, best.power > 0
}

// tonal reports whether a spectrum that does not repeat is still made of a few strong partials, as a chord or a bell is.
func tonal(power []float64) bool {
	var total float64
	for _, p := range power {
		total += p
	}
	// Noise spreads over hundreds of times its strongest bin; each partial fills about three.
	return total < 40*slices.Max(power)
}
