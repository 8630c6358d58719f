package sf2

import (
	"math"
	"slices"

	"drumhero/xmtools/internal/raw"
)

// generator is one of a zone's parameters, numbered as in section 8.1.2 of the SoundFont 2.04 specification.
type generator uint16

const (
	startOffset      generator = 0
	endOffset        generator = 1
	loopStartOffset  generator = 2
	loopEndOffset    generator = 3
	startCoarse      generator = 4
	tremoloToPitch   generator = 5
	vibratoToPitch   generator = 6
	envelopeToPitch  generator = 7
	cutoff           generator = 8
	resonance        generator = 9
	tremoloToCutoff  generator = 10
	envelopeToCutoff generator = 11
	endCoarse        generator = 12
	tremoloToVolume  generator = 13
	pan              generator = 17
	tremoloDelay     generator = 21
	tremoloFrequency generator = 22
	vibratoDelay     generator = 23
	vibratoFrequency generator = 24
	modulationDelay  generator = 25 // the first of an envelope's eight
	volumeDelay      generator = 33 // likewise
	instrumentID     generator = 41
	keyRange         generator = 43
	velocityRange    generator = 44
	loopStartCoarse  generator = 45
	fixedKey         generator = 46
	fixedVelocity    generator = 47
	attenuation      generator = 48
	loopEndCoarse    generator = 50
	coarseTune       generator = 51
	fineTune         generator = 52
	sampleID         generator = 53
	sampleMode       generator = 54
	scaleTuning      generator = 56
	exclusiveClass   generator = 57
	rootKey          generator = 58
	numGenerators              = 59
)

// The generators of an envelope, counted from its delay.
const (
	delay generator = iota
	attack
	hold
	decay
	sustain
	release
	keyToHold
	keyToDecay
)

// zone is a range of keys and velocities with its parameters, those of the global zone included.
type zone struct {
	values [numGenerators]int16
	// given has a bit for each value that the file sets.
	given      uint64
	modulators []modulator
	// target is the index of the instrument or the sample. inner holds the zones of a preset zone's instrument.
	target int
	inner  []zone
}

func (z *zone) has(g generator) bool { return z.given&(1<<g) != 0 }

func (z *zone) covers(key, velocity uint8) bool {
	within := func(g generator, n uint8) bool {
		low, high := uint8(z.values[g]), uint8(z.values[g]>>8)
		return !z.has(g) || low <= n && n <= high
	}
	return within(keyRange, key) && within(velocityRange, velocity)
}

// zoneTables are those from which the zones of either the presets or the instruments are read.
type zoneTables struct {
	bags, generators, modulators []raw.Block
	// link is the generator that names a zone's target.
	link generator
}

// read returns the zones of the bags from first up to end, less those that name nothing among so many targets.
// It uses up what it reads, so that a damaged file whose indexes run backwards cannot have it read again.
func (t *zoneTables) read(first, end, targets int) (zones []zone) {
	var global zone
	for bag := first; bag < min(end, len(t.bags)-1) && t.bags[bag] != nil; bag++ {
		z := global
		for _, r := range take(t.generators, t.bags[bag].U16(0), t.bags[bag+1].U16(0)) {
			if g := generator(r.U16(0)); g < numGenerators && r != nil {
				z.values[g], z.given = int16(r.U16(2)), z.given|1<<g
			}
		}
		for _, r := range take(t.modulators, t.bags[bag].U16(2), t.bags[bag+1].U16(2)) {
			z.modulators = withModulator(z.modulators, readModulator(r))
		}
		t.bags[bag] = nil
		z.target = int(uint16(z.values[t.link]))
		switch {
		case !z.has(t.link) && bag == first:
			global = z
		case z.has(t.link) && z.target < targets:
			zones = append(zones, z)
		}
	}
	return zones
}

// take returns a zone's records, of which a sound file has no more than some dozens.
func take(records []raw.Block, from, to int) []raw.Block {
	const most = 128
	to = min(to, from+most, len(records))
	return records[min(from, to):to]
}

// modulator adds to a generator by an amount that depends on two sources, such as the note's velocity.
type modulator struct {
	source, scale source
	target        generator
	amount        float64
}

// velocityToAttenuation is the one default modulator that depends on the note alone.
var velocityToAttenuation = modulator{source: 0x0502, target: attenuation, amount: 960}

func readModulator(r raw.Block) modulator {
	return modulator{
		source: source(r.U16(0)), target: generator(r.U16(2)),
		amount: float64(int16(r.U16(4))), scale: source(r.U16(6)),
	}
}

// withModulator returns a list in which m replaces any that differs from it only in its amount.
func withModulator(list []modulator, m modulator) []modulator {
	const most = 64
	list = slices.DeleteFunc(slices.Clone(list), func(old modulator) bool {
		return old.source == m.source && old.scale == m.scale && old.target == m.target
	})
	if m.target >= numGenerators || len(list) == most {
		return list
	}
	return append(list, m)
}

// source is a modulator's input and curve, packed as in section 8.2 of the specification.
type source uint16

// value returns the source's height for a note. A controller counts as zero, since the player follows those itself.
func (s source) value(key, velocity uint8) float64 {
	const none, byVelocity, byKey = 0, 2, 3
	const falling, bipolar = 1 << 8, 1 << 9
	var x float64
	switch s & 0xFF {
	case none:
		return 1
	case byVelocity:
		x = float64(velocity) / 127
	case byKey:
		x = float64(key) / 127
	default:
		return 0
	}
	if s&falling != 0 {
		x = 1 - x
	}
	if s&bipolar != 0 {
		return math.Copysign(s.curve(math.Abs(2*x-1)), 2*x-1)
	}
	return s.curve(x)
}

func (s source) curve(x float64) float64 {
	const concave, convex, switched = 1, 2, 3
	// The concave curve turns a number into the attenuation that makes its square the gain.
	bend := func(x float64) float64 { return min(-40.0/96*math.Log10(1-x), 1) }
	switch s >> 10 {
	case concave:
		return bend(x)
	case convex:
		return 1 - bend(1-x)
	case switched:
		return math.Round(x)
	}
	return x
}
