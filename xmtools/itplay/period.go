package itplay

import (
	"math"
	"sync"

	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// Pitch is held as a period, as trackers do: the quarters of an Amiga's clock cycles that a frame lasts.
// A slide counts steps, which are units of the period or, with linear slides, 64ths of a semitone.
const (
	amigaRate   = 8363
	amigaPeriod = 1712
	// clock divided by a period is a rate.
	clock = amigaRate * amigaPeriod

	stepsInSemitone = 64
	stepsInOctave   = 12 * stepsInSemitone

	// longestPeriod is as good as a standstill.
	longestPeriod = 1 << 24
	// The periods within which Scream Tracker plays, and those of ProTracker's three octaves.
	shortestS3MPeriod, longestS3MPeriod     = 64, 32767
	shortestAmigaPeriod, longestAmigaPeriod = 113 * 4, 856 * 4
)

// screamTrackerPeriods are those of the octave from middle C. They are not quite equal-tempered.
var screamTrackerPeriods = [12]int{1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 907}

var octave = sync.OnceValue(func() *[stepsInOctave]float64 {
	var ratios [stepsInOctave]float64
	for i := range ratios {
		ratios[i] = math.Exp2(float64(i) / stepsInOctave)
	}
	return &ratios
})

// ratio returns the factor by which a rate rises over a number of linear steps, up to 16 octaves either way.
func ratio(steps int) float64 {
	const octavesBelow = 16
	above := uint(steps + octavesBelow*stepsInOctave)
	return octave()[above%stepsInOctave] * float64(uint64(1)<<(above/stepsInOctave)) / (1 << octavesBelow)
}

// periodAt returns the period of a key on a sample of some rate.
func periodAt(m *it.Module, key timeline.Key, rate int) float64 {
	const middleOctave = 5
	if m.Tracker == it.Impulse {
		return clock / (float64(rate) * ratio((int(key)-int(timeline.MiddleC))*stepsInSemitone))
	}
	untuned := screamTrackerPeriods[key%12] << middleOctave
	if m.Linear {
		return float64(untuned>>(key/12)) * amigaRate / float64(rate)
	}
	return float64(max(int64(amigaRate*untuned)/(int64(rate)<<(key/12)), 1))
}

func (c *channel) periodOf(key timeline.Key) float64 { return periodAt(c.Module, key, c.note.rate) }

// raised returns a period that is some steps higher in pitch. It may be less than one.
func (p *performance) raised(period float64, steps int) float64 {
	if p.Linear {
		return min(period*ratio(-steps), longestPeriod)
	}
	return min(period-float64(steps), longestPeriod)
}

// retune keeps the note's key as it changes to a sample of another rate, which ModPlug Tracker does with linear slides.
func (c *channel) retune(to *it.Sample) {
	if c.Linear {
		c.note.period *= float64(c.note.rate) / float64(to.Rate)
	}
}

func (p *performance) rateOf(period float64) float32 {
	shortest := 1.0
	if p.Tracker == it.ScreamTracker {
		shortest = shortestS3MPeriod
	}
	if period < shortest { // In WebAssembly, max of floats is a call.
		period = shortest
	}
	return float32(clock / period)
}
