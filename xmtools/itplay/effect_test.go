package itplay_test

import (
	"testing"

	"drumhero/xmtools/it"
)

func TestVolumeEffects(t *testing.T) {
	checkTraces(t, []effectCase{
		{"slide and its memory", "C-5 01 D04 / D00 / D20", volume, "64 60 56 | 56 52 48 | 48 50 52", nil},
		{"fine slides", "C-5 01 DF4 / D2F", volume, "60 60 60 | 62 62 62", nil},
		{"the fastest slide acts at once", "C-5 01 D0F", volume, "49 34 19", nil},
		{"both ways is no slide", "C-5 01 D24", volume, "64 64 64", nil},
		{"the column has its own memory", "C-5 01 d4 / D01 / c0 / b0", volume, "64 60 56 | 56 55 54 | 54 58 62 | 58 58 58", nil},
		{"ModPlug's column fills the other memory", "C-5 01 d4 / D00", volume, "64 60 56 | 56 52 48", with(modPlug)},
		{"channel volume", "C-5 01 M20 / N04 / M41", volume, "32 32 32 | 32 28 24 | 24 24 24", nil},
		{"global volume", "C-5 01 | V40 / | W08 / | V81", volume, "32 32 32 | 32 28 24 | 24 24 24", nil},
		{"tremor", "C-5 01 I12 / I00 /", volume, "64 0 0 | 64 0 0 | 64 64 64", nil},
		{"old tremor", "C-5 01 I11 / I00", volume, "64 64 0 | 0 64 64", with(oldEffects)},
		{"tremolo", "C-5 02 R88 /", volume, "32 43 48 | 32 32 32", nil},
		{"a cut stops the sample", "C-5 01 SC0 / v64", volume, "64 - - | - - -", nil},
		{"ModPlug's cut only silences it", "C-5 01 SC1 / v64", volume, "64 0 0 | 64 64 64", with(modPlug)},
	})
}

func TestPitchEffects(t *testing.T) {
	checkTraces(t, []effectCase{
		{"slides share a memory", "C-5 01 F02 / E00 / FF1 / EE1", pitch, "0 8 16 | 16 8 0 | 4 4 4 | 3 3 3", nil},
		{"Amiga slides", "C-5 01 F02 / e1", period, "1712 1704 1696 | 1696 1712 1728", with(amigaSlides)},
		{"portamento stops at its goal", "C-5 01 / C#5 G06 / G00", pitch, "0 0 0 | 0 24 48 | 48 64 64", nil},
		{"portamento shares the memory", "C-5 01 F01 / D-5 G00", pitch, "0 4 8 | 8 12 16", nil},
		{"unless it is compatible", "C-5 01 F01 / D-5 G00", pitch, "0 4 8 | 8 8 8", with(compatibleGxx)},
		{"glissando", "C-5 01 S11 / E-5 G0A", pitch, "0 0 0 | 0 64 128", nil},
		{"arpeggio", "C-5 01 J47 / J00 /", pitch, "0 256 448 | 0 256 448 | 0 0 0", nil},
		{"vibrato", "C-5 01 H88 / U88 /", pitch, "22 32 22 | 0 -5 -8 | 0 0 0", nil},
		{"old vibrato", "C-5 01 H88", pitch, "0 -45 -64", with(oldEffects)},
		{"square vibrato", "C-5 01 S32 / HF8", pitch, "0 0 0 | 32 32 0", nil},
		{"a sample's own vibrato", "C-5 01 /", pitch, "0 1 0 | -3 0 5", with(func(m *it.Module) {
			m.Samples[0].Vibrato = it.Vibrato{Speed: 64, Depth: 8, Sweep: 255}
		})},
	})
}

func TestPanEffects(t *testing.T) {
	left := func(m *it.Module) { m.Samples[1].Pan = 0 }
	checkTraces(t, []effectCase{
		{"set and slide", "C-5 01 X40 / P02 / S8F / p16", pan, "64 64 64 | 64 72 80 | 256 256 256 | 64 64 64", nil},
		{"surround is in the middle", "C-5 01 p0 / S91", pan, "0 0 0 | 128 128 128", nil},
		{"a sample's pan is for its own notes", "C-5 02 / C-5 01", pan, "0 0 0 | 128 128 128", with(left)},
		{"ModPlug keeps it", "C-5 02 / C-5 01", pan, "0 0 0 | 0 0 0", with(left, modPlug)},
		{"panbrello holds", "C-5 01 Y88 / / C-5", pan, "128 140 152 | 152 152 152 | 128 128 128", nil},
		{"separation", "C-6 01", pan, "176 176 176", with(instruments(func(in *it.Instrument) {
			in.PanSeparation, in.PanCenter = 8, 60
		}))},
	})
}

func TestFilter(t *testing.T) {
	swept := instruments(func(in *it.Instrument) {
		in.Cutoff, in.FilterEnvelope, in.Envelopes[it.PitchEnvelope] = 96, true, ramp(1, -1)
	})
	checkTraces(t, []effectCase{
		{"macros", "C-5 01 Z18 / Z30 / C-5", cutoff, "262 262 262 | 524 524 524 | 524 524 524", nil},
		{"wide open takes a new note", "C-5 01 Z18 / Z7F / C-5", cutoff, "262 262 262 | 262 262 262 | 0 0 0", nil},
		{"resonance", "C-5 01 Z88", resonance, "64 64 64", nil},
		{"ModPlug's is more damped", "C-5 01 Z88", resonance, "32 32 32", with(modPlug)},
		{"smooth macro", `C-5 01 Z00 / \48`, cutoff, "131 131 131 | 262 524 1048", nil},
		{"envelope", "C-5 01 /", cutoff, "2096 1048 524 | 262 131 131", with(swept)},
	})
}

func TestScreamTracker(t *testing.T) {
	st3 := with(screamTracker)
	card := with(screamTracker, func(m *it.Module) { m.SoundBlaster = true })
	checkTraces(t, []effectCase{
		{"its own periods", "D#5 01", period, "1440 1440 1440", st3},
		{"one memory", "C-5 01 E02 / D00", volume, "64 64 64 | 64 62 60", st3},
		{"both ways is down", "C-5 01 D24", volume, "64 60 56", st3},
		{"fast slides", "C-5 01 D04", volume, "60 56 52", with(screamTracker, func(m *it.Module) { m.FastSlides = true })},
		{"a slide follows an arpeggio", "C-5 01 J0C / E01", period, "1712 1712 856 | 856 860 864", st3},
		{"a bare note keeps the offset", "C-5 03 O01 / C-5 / C-5 03", offset, "256 - - | 256 - - | 0 0 -", st3},
		{"no cut or delay of nothing", "C-5 01 SC0 / C-5 02 SD0", volume, "64 64 64 | 64 64 64", st3},
		{"a Gravis keeps the sample", "C-5 01 / 02", instrument, "1 1 1 | 1 1 1", st3},
		{"a Sound Blaster swaps it", "C-5 01 / 02", instrument, "1 1 1 | 2 2 2", card},
		{"no retrigger after a cut", "C-5 01 SC1 / Q01", start, "0 - - | - - -", st3},
	})
}
