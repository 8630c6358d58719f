// Package sf2test builds small SoundFonts for tests.
package sf2test

import (
	"encoding/binary"
	"math"
	"slices"
)

// The generators that tests set, by their numbers in the SoundFont specification.
const (
	Cutoff      = 8
	Pan         = 17
	Decay       = 36
	Sustain     = 37
	Release     = 38
	Keys        = 43
	Velocities  = 44
	Attenuation = 48
	FineTune    = 52
	Sample      = 53
	Mode        = 54
	Class       = 57
	RootKey     = 58
)

// Range returns the value of a range of keys or velocities.
func Range(low, high int) int { return high<<8 | low }

// Zone is a list of generators, each followed by its value. One that names no Sample is its instrument's global zone.
type Zone []int

// Preset has one zone, whose instrument is its own.
type Preset struct {
	Name          string
	Bank, Program int
	// Offsets are the preset zone's generators.
	Offsets Zone
	Zones   []Zone
}

// Every bank has two samples of a sine wave at this rate and length, rooted on middle C,
// with a loop over their second half.
const (
	Rate   = 22050
	Frames = 2000
)

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint16(data, uint16(v))
	}
	return data
}

func name(text string) []byte { return append([]byte(text), make([]byte, 20-len(text))...) }

func chunk(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body))), body...)
}

// Bytes returns the file of a bank.
func Bytes(presets ...Preset) []byte {
	const instrumentID = 41
	var pcm, phdr, pbag, pgen, inst, ibag, igen, shdr []byte
	for i, period := range []float64{100, 20} {
		for frame := range Frames {
			pcm = append(pcm, words(int(20000*math.Sin(2*math.Pi*float64(frame)/period)))...)
		}
		at := i * Frames
		shdr = slices.Concat(shdr, name("sine"),
			words(at, 0, at+Frames, 0, at+Frames/2, 0, at+Frames, 0, Rate, 0, 60, 0, 1))
	}
	for i, p := range append(presets, Preset{Name: "EOP"}) {
		phdr = slices.Concat(phdr, name(p.Name), words(p.Program, p.Bank, i), make([]byte, 12))
		pbag = append(pbag, words(len(pgen)/4, 0)...)
		pgen = slices.Concat(pgen, words(p.Offsets...), words(instrumentID, i))
		inst = slices.Concat(inst, name(p.Name), words(len(ibag)/4))
		for _, z := range p.Zones {
			ibag, igen = append(ibag, words(len(igen)/4, 0)...), append(igen, words(z...)...)
		}
	}
	ibag, igen = append(ibag, words(len(igen)/4, 0)...), append(igen, words(0, 0)...)
	none := make([]byte, 10)
	return chunk("RIFF", []byte("sfbk"),
		chunk("LIST", []byte("INFO"), chunk("ifil", words(2, 1)), chunk("INAM", name("Sines"))),
		chunk("LIST", []byte("sdta"), chunk("smpl", pcm)),
		chunk("LIST", []byte("pdta"), chunk("phdr", phdr), chunk("pbag", pbag), chunk("pmod", none), chunk("pgen", pgen),
			chunk("inst", inst), chunk("ibag", ibag), chunk("imod", none),
			chunk("igen", igen), chunk("shdr", shdr, make([]byte, 46))))
}

// Small returns a bank with a looped, layered piano and a drum set that is one short sine.
func Small() []byte {
	return Bytes(
		Preset{Name: "Piano", Zones: []Zone{{Mode, 1}, {Pan, -500, Sample, 0}, {Pan, 500, Sample, 1}}},
		Preset{Name: "Beeps", Bank: 128, Zones: []Zone{{Keys, Range(35, 59), Release, 0, Sample, 1}}},
	)
}
