package synth

import (
	"maps"
	"math"
	"sync"
)

// resonant is a sawtooth through the resonances of a throat or a horn, each given as a harmonic and a height.
// Its tone brightens over the onset, as a note that is blown or sung does.
func resonant(cutoff, evens float64, peaks ...[2]float64) func(h, fresh float64) float64 {
	return func(h, fresh float64) float64 {
		height := 1.0
		for _, peak := range peaks {
			height += peak[1] * math.Exp(-math.Pow(3*math.Log(h/peak[0]), 2))
		}
		if math.Mod(h, 2) == 0 {
			height *= evens
		}
		return height * lowpass(h, cutoff*(1-0.5*fresh), 0.7) / h
	}
}

// bankPatches returns the bundled music's patches, and those that only the General MIDI bank needs.
var bankPatches = sync.OnceValue(func() map[string]Patch {
	type p = [2]float64
	patches := Patches()
	maps.Copy(patches, map[string]Patch{
		"piano":       {period: 64, onset: 110, harmonics: 22, spectrum: plucked(0.125, 11, 4.5, 0.6)},
		"brightpiano": {period: 64, onset: 110, harmonics: 24, spectrum: plucked(0.11, 16, 6, 0.6)},
		"honkytonk":   {period: 64, onset: 64, harmonics: 16, chorus: 0.5, spectrum: plucked(0.125, 12, 5, 0.55)},
		"harpsichord": {period: 64, onset: 64, harmonics: 26, spectrum: plucked(0.07, 26, 13, 0.45)},
		"nylon":       {period: 64, onset: 72, harmonics: 14, spectrum: plucked(0.2, 7, 2.8, 0.5)},
		"sitar":       {period: 64, onset: 90, harmonics: 26, spectrum: plucked(0.05, 12, 18, 0.4)},
		"mallet": {period: 32, onset: 60, harmonics: 10,
			spectrum: partials(p{1, 0.8}, p{}, p{}, p{0.5, 0.03}, p{}, p{}, p{}, p{}, p{}, p{0.14})},
		"xylophone": {period: 32, onset: 40, harmonics: 6, spectrum: partials(p{1, 0.6}, p{}, p{0.8, 0.03}, p{}, p{}, p{0.35})},
		"steeldrum": {period: 32, onset: 70, harmonics: 5, spectrum: partials(p{1, 0.6}, p{0.3, 0.6}, p{0.4, 0.2}, p{0.2, 0.08}, p{0.1})},
		"pipes":     {period: 64, harmonics: 16, chorus: 0.3, spectrum: resonant(14, 1.6, p{4, 1}, p{8, 1.5})},
		"accordion": {period: 64, harmonics: 18, chorus: 0.5, spectrum: resonant(12, 0.7, p{5, 1})},
		"violin":    {period: 64, onset: 24, harmonics: 20, spectrum: resonant(11, 1, p{2, 0.5}, p{7, 1.4})},
		"choir":     {period: 64, harmonics: 12, chorus: 0.7, spectrum: resonant(4.5, 1, p{2.6, 2.2}, p{10, 3})},
		"ooh":       {period: 64, harmonics: 8, chorus: 0.55, spectrum: resonant(2.4, 1, p{1.4, 1})},
		"trumpet":   {period: 64, onset: 14, harmonics: 18, spectrum: resonant(8, 1, p{3.5, 3.5})},
		"mute":      {period: 64, onset: 12, harmonics: 20, spectrum: resonant(13, 1, p{6, 9})},
		"horn":      {period: 64, onset: 16, harmonics: 12, spectrum: resonant(3.6, 1, p{2, 1.2})},
		"sax":       {period: 64, onset: 14, harmonics: 20, spectrum: resonant(9, 1, p{2.5, 1.6}, p{7, 1})},
		"oboe":      {period: 64, onset: 10, harmonics: 14, spectrum: resonant(6.5, 1, p{3, 6})},
		"clarinet":  {period: 64, onset: 12, harmonics: 13, spectrum: resonant(7, 0.1, p{3, 1})},
		"square":    {period: 64, harmonics: 21, spectrum: resonant(18, 0)},
		"sawtooth":  {period: 64, harmonics: 22, chorus: 0.25, spectrum: saw(18, 18, 0.8)},
		"whistle":   {period: 32, harmonics: 3, spectrum: partials(p{1, 1}, p{0.05, 0.05}, p{0.03, 0.03})},
	})
	return patches
})
