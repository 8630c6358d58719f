package xmtools_test

import (
	"bytes"
	"slices"
	"testing"

	"drumhero/xmtools/it"
	"drumhero/xmtools/it/ittest"
	"drumhero/xmtools/itplay"
	"drumhero/xmtools/timeline"
)

// everyEffect is a song in sample mode that uses each effect.
func everyEffect() *it.Module {
	wide := ittest.Tone()
	wide.Left, wide.Right, wide.Loop.PingPong = wide.PCM, wide.PCM, true
	wide.Sustain, wide.Vibrato = timeline.Loop{Start: 3, End: 9}, it.Vibrato{Speed: 30, Depth: 9, Sweep: 99}
	return ittest.Module(`C-5 01 v30 A02 | C-3 02 p9 O01 / E-5 01 g3 D02 | 01 a1 Q92 / G-8 02 G10 | C-5 h4 J47 /
		=== 01 H84 | C-0 01 e2 SD1 / ~~~ R74 | f9 SB1 / C-5 01 I11 | W01 / ^^^ K01 | A-4 02 FF2 / L10 | D-4 T12 /
		C-5 M20 | SE1 / N02 | S74 / P20 | C-6 01 S71 / U44 | Z40 / Y88 | \20 / S2F | Z8F / S11 | S78 / S33 | S91 /
		SC1 | SA0 / X10 | V40 / EF0 | S61 / B00 | C03`,
		ittest.Tone(), wide, ittest.Sample("click", []int16{9000, -9000, 300}))
}

func FuzzIT(f *testing.F) {
	m := everyEffect()
	plain := ittest.IT(m)
	m.Instruments = []it.Instrument{ittest.Instrument(1), ittest.Instrument(2)}
	in := &m.Instruments[0]
	in.NewNote, in.DuplicateCheck, in.Fadeout, in.Cutoff, in.Keys[60].Sample = it.Release, it.SameKey, 100, 50, 3
	in.VolumeSwing, in.PanSwing, in.PanSeparation, in.FilterEnvelope = 20, 40, 5, true
	for which := range in.Envelopes {
		e := &in.Envelopes[which]
		e.Enabled, e.Points = true, []timeline.Point{{Value: 1}, {Tick: 2, Value: 0.25}, {Tick: 5, Value: 0.5}}
		e.Loop, e.Sustain = timeline.Span{To: 6}, timeline.Span{From: 2, To: 3}
	}
	shaped := ittest.IT(m)
	modPlug := append(slices.Clone(shaped), "STPM..MT\x01\x00\x02.MMP\x01\x00\x03"...)
	copy(modPlug[0x3C:], "OMPT")
	compressed := slices.Clone(plain)
	compressed[bytes.Index(compressed, []byte("IMPS"))+0x12] |= 0x08
	fuzzReader(f, it.ReadIT, plain, shaped, modPlug, compressed)
}

func FuzzS3M(f *testing.F) {
	file := ittest.S3M(everyEffect())
	fromImpulse := slices.Clone(file)
	fromImpulse[0x29] = 0x32
	fuzzReader(f, it.ReadS3M, file, fromImpulse)
}

func fuzzReader(f *testing.F, read func([]byte) (*it.Module, error), seeds ...[]byte) {
	for _, file := range seeds {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := read(file)
		if err != nil {
			return
		}
		song, err := itplay.Play(m, 0, nil)
		if err != nil {
			return
		}
		checkSong(t, song)
		checkSound(t, song)
	})
}
