package ft2_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func kick(m *xm.Module) { m.Instruments[0] = xmtest.Kick() }

func TestNotes(t *testing.T) {
	checkTraces(t, []effectCase{
		{"an instrument number waits for a note", "C-4 01/. 02/C-4", instrument, "1 1 1 | 1 1 1 | 2 2 2", nil},
		{"before any note it gives its volume", ". 01/C-4", volume, "- - - | 64 64 64", nil},
		{"portamento keeps the old sample", "C-4 01/D-4 02 . 310", instrument, "1 1 1 | 1 1 1", nil},
		{"a missing instrument is silence", "C-4 01/C-4 09", instrument, "1 1 1 | - - -", nil},
		{"offset is remembered", "C-4 01 .. 902/C-4/C-4 . . 900", offset, "512 512 512 | 0 0 0 | 512 512 512", kick},
		{"offset past the end is silence", "C-4 01/C-4 01 .. 9FF", offset, "0 0 0 | - - -", kick},
		{"delay", "C-4 01/C-4 01 .. ED2/C-4 01 .. ED3", startTick, "0 0 0 | 0 0 5 | 5 5 5", nil},
		{"delay with no note strikes the last", "C-4 01/. . . ED1", startTick, "0 0 0 | 0 4 4", nil},
		{"retrigger", "C-4 01 .. E91/. . . E90", startTick, "0 1 2 | 3 3 3", nil},
		{"multi-retrigger counts across rows", "C-4 01 .. R02/. . . R00", startTick, "0 1 1 | 3 3 5", nil},
		{"but not the first tick under a volume", "C-4 01 30 R02", startTick, "0 0 2", nil},
		{"multi-retrigger changes the volume", "C-4 01/. . . R71", volume, "64 64 64 | 32 16 8", nil},
		{"a pattern delay strikes once and slides on", "C-4 01 .. A02|. . . EE1", volume, "64 62 60 58 56 54", nil},
	})
}

func TestProTracker(t *testing.T) {
	mod := func(m *xm.Module) { m.Tracker, m.Linear = xm.AmigaMOD, false }
	quieter := func(m *xm.Module) { mod(m); m.Instruments[1].Samples[0].Volume = 10 }
	looped := func(frames int) func(*xm.Module) {
		return func(m *xm.Module) {
			mod(m)
			s := first(m)
			s.PCM, s.LoopStart, s.LoopEnd = slices.Repeat([]int16{1000}, frames), 0, frames
		}
	}
	cutoff := func(_ *timeline.Voice, c timeline.Control) float64 { return float64(c.Cutoff) }
	checkTraces(t, []effectCase{
		{"periods are whole", "C-4 01/D-5", amigaPeriod, "428 428 428 | 190 190 190", mod},
		{"slides have no memory", "C-4 01 .. 102/. . . 100", amigaPeriod, "428 426 424 | 424 424 424", mod},
		{"nor has the volume slide", "C-4 01 .. A02/. . . 600", volume, "64 62 60 | 60 60 60", mod},
		{"slides stop at the Amiga's range", "B-5 01 .. 110", amigaPeriod, "113 113 113", mod},
		{"arpeggio runs forwards", "C-4 01 .. 047", amigaPeriod, "428 339 285", mod},
		{"the first channel is on the left", "C-4 01/. . . 8C0/C-4 01", pan, "64 64 64 | 192 192 192 | 192 192 192", mod},
		{"an instrument number brings its own volume", "C-4 01/. 02", volume, "64 64 64 | 10 10 10", quieter},
		{"and swaps a short loop", "C-4 01/. 02", instrument, "1 1 1 | 2 2 2", mod},
		{"a long loop swaps when its turn ends", "C-4 01/. 02/.", instrument, "1 1 1 | 1 1 1 | 1 2 2", looped(1200)},
		{"an empty sample ends the loop, and a looped one starts again", "C-4 01/. 03/. 02", instrument, "1 1 1 | - - - | 2 2 2", mod},
		{"a note cancels a swap", "C-4 01/. 02/C-4 01/.", instrument, "1 1 1 | 1 1 1 | 1 1 1 | 1 1 1", looped(1200)},
		{"a bare note after an offset starts twice as far in", "C-4 01 .. 901/C-4/C-4 01", offset, "256 256 256 | 512 512 512 | 0 0 0", looped(1200)},
		{"an offset with no note counts once", ". 01 .. 902/C-4", offset, "- - - | 512 512 512", looped(1200)},
		{"fine slides repeat with their row", "C-4 01 .. EB8|. . . EE2", volume, "56 56 56 48 48 48 40 40 40", mod},
		{"arpeggio wraps around above the highest note", "B-5 01 .. 023", amigaPeriod, "113 856 808", mod},
		{"a note that is delayed past its row changes the pitch", "C-4 01/C-5 01 .. ED5/.", amigaPeriod, "428 428 428 | 428 428 428 | 214 214 214", mod},
		{"any channel switches the filter for all", "C-4 01|./.|. . . E00/.|./.|. . . E01", cutoff, "0 0 0 | 3200 3200 3200 | 3200 3200 3200 | 0 0 0", mod},
		{"an XM has no filter", "C-4 01 .. E00", cutoff, "0 0 0", nil},
		{"but not a sample that is still playing", "C-4 01/. 02", instrument, "1 1 1 | 1 1 1", func(m *xm.Module) { mod(m); kick(m) }},
		{"retrigger includes the first tick", "C-4 01/. . . E92", startTick, "0 0 0 | 3 3 5", mod},
	})
}

func TestVoices(t *testing.T) {
	m := xmtest.Module(xmtest.Pattern(
		"C-4 01 10     | C-4 02",
		"C-4 01 .. E93 | ===",
		"", "", "",
	), xmtest.Kick(), xmtest.Tone())
	steady := []timeline.Control{{Rate: xmtest.Rate, Left: 0.5, Right: 0.5}}
	want := []timeline.Voice{
		{Start: 0, End: 6, Cut: 6, Released: 6, Channel: 1, Sound: timeline.SoundID{Instrument: 1}, Key: timeline.MiddleC, Controls: steady},
		{Start: 6, End: 9, Cut: 9, Released: 9, Row: 1, Key: timeline.MiddleC, Controls: steady},
		// The kick lasts ten ticks, and may spill into the next.
		{Start: 9, End: 20, Cut: 30, Released: 20, Row: 1, Key: timeline.MiddleC, Retriggered: true, Controls: steady},
	}
	if diff := cmp.Diff(want, play(t, m).Voices); diff != "" {
		t.Error(diff)
	}
}

func TestKeymapChoosesTheSample(t *testing.T) {
	m := module("C-4 01/C#4/D-4")
	in := &m.Instruments[0]
	in.Samples = append(in.Samples, in.Samples[0])
	in.Keymap[xm.C4], in.Keymap[xm.C4+1] = 1, 7
	sample := func(v *timeline.Voice, _ timeline.Control) float64 { return float64(v.Sound.Sample) }
	if got, want := trace(play(t, m), sample), "0 0 0 | 1 1 1 | - - -"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
