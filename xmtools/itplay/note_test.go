package itplay_test

import (
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

func TestNotes(t *testing.T) {
	gap := instruments(func(in *it.Instrument) { in.Keys[62].Sample = 0 })
	checkTraces(t, []effectCase{
		{"a number alone resets the volume", "C-5 01 v10 / 01", volume, "10 10 10 | 64 64 64", nil},
		{"another number strikes the last key", "C-5 01 / 02", start, "0 0 0 | 3 3 3", nil},
		{"so does one after the sample's end", "C-5 03 / 03", start, "0 0 - | 3 3 -", nil},
		{"a portamento from silence strikes", "C-5 03 / D-5 G01", pitch, "0 0 - | 128 128 -", nil},
		{"a portamento changes the sample", "C-5 01 / C-5 02 G01", instrument, "1 1 1 | 2 2 2", nil},
		{"unless it is compatible", "C-5 01 / C-5 02 G01", instrument, "1 1 1 | 1 1 1", with(compatibleGxx)},
		{"an unmapped key is ignored", "C-5 01 / D-5 01", start, "0 0 0 | 0 0 0", with(gap)},
		{"a missing instrument is too", "C-5 01 / D-5 09 / E-5", start, "0 0 0 | 0 0 0 | 0 0 0", with(gap)},
		{"delay", "C-5 01 SD2 / C-5 SD3", start, "- - 2 | 2 2 2", nil},
		{"a delayed note repeats with its row", "C-5 01 SD1 | SE1", start, "- 1 1 1 4 4", nil},
		{"retrigger counts across rows", "C-5 01 Q72 / Q00", volume, "64 64 32 | 32 16 16", nil},
		{"but not past the sample's end", "C-5 03 Q03 / Q00", start, "0 0 - | - - -", nil},
		{"an offset past the end is ignored", "C-5 03 O01 / C-5 O09", offset, "256 - - | 0 0 -", nil},
		{"or with old effects plays nothing", "C-5 03 O09", offset, "- - -", with(oldEffects)},
	})
}

func TestNewNoteActions(t *testing.T) {
	acting := func(action it.Action, check it.Check) []change {
		return with(instruments(func(in *it.Instrument) {
			in.NewNote, in.DuplicateCheck, in.Fadeout = action, check, it.FullFade/4
		}))
	}
	const twice, thrice = "C-5 01 / D-5 01 v8 /", "C-5 01 / D-5 / C-5"
	checkTraces(t, []effectCase{
		{"cut", twice, volume, "64 64 64 | 8 8 8 | 8 8 8", acting(it.Cut, it.NoCheck)},
		{"continue", twice, volume, "64 64 64 | 64+8 64+8 64+8 | 64+8 64+8 64+8", acting(it.Continue, it.NoCheck)},
		{"fade", twice, volume, "64 64 64 | 48+8 32+8 16+8 | 8 8 8", acting(it.Fade, it.NoCheck)},
		{"the same key is a duplicate", thrice, start, "0 0 0 | 0+3 0+3 0+3 | 3+6 3+6 3+6", acting(it.Continue, it.SameKey)},
		{"so is the same sample", thrice, start, "0 0 0 | 3 3 3 | 6 6 6", acting(it.Continue, it.SameSample)},
		{"effects", "C-5 01 S74 / D-5 / S70", start, "0 0 0 | 0+3 0+3 0+3 | 3 3 3", acting(it.Cut, it.NoCheck)},
		{"global volume reaches the background", "C-5 01 / C-5 02 / | V40", volume,
			"64 64 64 | 64+32 64+32 64+32 | 32+16 32+16 32+16", acting(it.Continue, it.NoCheck)},
	})
}

func TestEnvelopes(t *testing.T) {
	shaped := func(which int, edit func(*it.Envelope)) []change {
		return with(instruments(func(in *it.Instrument) {
			in.Envelopes[which], in.Fadeout = ramp(1, 0.5), it.FullFade/2
			edit(&in.Envelopes[which])
		}))
	}
	plain := func(*it.Envelope) {}
	sustained := func(e *it.Envelope) { e.Sustain = timeline.Span{To: 1} }
	looped := func(e *it.Envelope) { e.Loop = timeline.Span{To: 5} }
	carried := func(e *it.Envelope) { e.Carry = true }
	checkTraces(t, []effectCase{
		{"the fade starts at the end", "C-5 01 / /", volume, "64 56 48 | 40 32 16 | - - -", shaped(it.VolumeEnvelope, plain)},
		{"a release acts a tick late", "C-5 01 / ===", volume, "64 64 64 | 64 56 48", shaped(it.VolumeEnvelope, sustained)},
		{"a loop fades once released", "C-5 01 / / ===", volume, "64 56 48 | 40 32 64 | 28 - -", shaped(it.VolumeEnvelope, looped)},
		{"carry", "C-5 01 / C-5 01", volume, "64 56 48 | 40 32 16", shaped(it.VolumeEnvelope, carried)},
		{"pause", "C-5 01 / S77 / S78", volume, "64 56 48 | 48 48 48 | 40 32 16", shaped(it.VolumeEnvelope, plain)},
		{"pan", "C-5 01 p16", pan, "128 120 112", shaped(it.PanEnvelope, plain)},
		{"pitch", "C-5 01", pitch, "1024 896 768", shaped(it.PitchEnvelope, plain)},
	})
}

func TestASustainLoopRunsOutAfterItsRelease(t *testing.T) {
	m := module("C-5 03 / / === / /", func(m *it.Module) { m.Samples[2].Sustain.End = 100 })
	// Six ticks are 1,003 frames, so all but 3 of the 320 are left, which last two more.
	v := play(t, m).Voices[0]
	check.Same(t, []timeline.Tick{v.Released, v.End, v.Cut}, []timeline.Tick{6, 8, 15})
}

func TestSlursAndKeys(t *testing.T) {
	v := play(t, module("C-5 01 / E-5 G10 / G00 / G-5 g3")).Voices[0]
	check.Same(t, v.Key, timeline.MiddleC)
	check.Same(t, v.Slurs, []timeline.Slur{{Row: 1, Key: 64}, {Row: 3, Key: 67}})
}

func TestRandomVariationIsTheSameEveryTime(t *testing.T) {
	m := module("C-5 01 / C-5 / C-5 / C-5", instruments(func(in *it.Instrument) { in.VolumeSwing, in.PanSwing = 50, 64 }))
	voices := play(t, m).Voices
	check.Same(t, play(t, m).Voices, voices)
	if voices[0].Controls[0] == voices[1].Controls[0] {
		t.Error("two notes are alike")
	}
}

func TestALiveNoteSoundsLikeAWrittenOne(t *testing.T) {
	song := play(t, module("E-5 01 / /", instruments(func(in *it.Instrument) {
		in.Keys[64] = it.Mapping{Sample: 2, Key: 70}
		in.GlobalVolume, in.Pan, in.Cutoff, in.Resonance, in.FilterEnvelope = 64, 64, 96, 20, true
		in.Envelopes = [3]it.Envelope{ramp(1, 0.5), ramp(0, 1), ramp(1, -1)}
	})))
	v := song.Voices[0]
	var p timeline.Player
	id, _ := p.NoteOn(song, 0, v.Key)
	check.Same(t, []timeline.SoundID{id, v.Sound}, []timeline.SoundID{{Sample: 1}, {Sample: 1}})
	for _, want := range v.Controls {
		got := p.Next()
		if got.Setting() != want.Setting() {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestSurroundLastsUntilAPan(t *testing.T) {
	var got []bool
	for _, v := range play(t, module("C-5 01 S91 / C-5 / C-5 X80")).Voices {
		got = append(got, v.Surround)
	}
	check.Same(t, got, []bool{true, true, false})
}
