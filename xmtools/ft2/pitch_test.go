package ft2_test

import (
	"testing"

	"drumhero/xmtools/xm"
)

func TestPitch(t *testing.T) {
	tuned := func(tracker string) func(*xm.Module) {
		return func(m *xm.Module) { m.Tracker, first(m).Finetune, first(m).Transpose = tracker, -28, 1 }
	}
	wobbling := func(v xm.Vibrato) func(*xm.Module) {
		return func(m *xm.Module) { m.Instruments[0].Vibrato = v }
	}
	checkTraces(t, []effectCase{
		{"notes", "C-4 01/C-5/B-3", pitch, "0 0 0 | 768 768 768 | -64 -64 -64", nil},
		{"finetune is coarse", "C-4 01", pitch, "48 48 48", tuned("")},
		{"finetune is exact in ModPlug", "C-4 01", pitch, "50 50 50", tuned(xm.ModPlug)},
		{"and in early OpenMPT", "C-4 01", pitch, "50 50 50", tuned("OpenMPT 1.20.00.39")},
		{"set finetune", "C-4 01 .. E5C/C-4", pitch, "32 32 32 | 0 0 0", nil},
		{"Amiga periods come from the table", "C-4 01/G-4/C-5", pitch, "0 0 0 | 451 451 451 | 768 768 768", func(m *xm.Module) { m.Linear = false }},
		{"slides remember each way apart", "C-4 01 .. 102/. . . 201/. . . 100", pitch, "0 8 16 | 16 12 8 | 8 16 24", nil},
		{"fine slides", "C-4 01 .. E12/. . . E10/. . . X23/. . . E21", pitch, "8 8 8 | 16 16 16 | 13 13 13 | 9 9 9", nil},
		{"portamento stops at its goal", "C-4 01/C#4 . . 306/. . . 300", pitch, "0 0 0 | 0 24 48 | 48 64 64", nil},
		{"portamento in the volume column", "C-4 01/D#4 . F1", pitch, "0 0 0 | 0 64 128", nil},
		{"portamento needs a note to start from", "C-4 01 .. 310", pitch, "- - -", nil},
		{"a note keeps the goal", "C-4 01/C#4 . . 301/C-4/. . . 300", pitch, "0 0 0 | 0 4 8 | 0 0 0 | 0 4 8", nil},
		{"except in ModPlug", "C-4 01/C#4 . . 301/C-4/. . . 300", pitch, "0 0 0 | 0 4 8 | 0 0 0 | 0 0 0", savedBy(xm.ModPlug)},
		{"glissando", "C-4 01 .. E31/D-4 . . 305/. . . 300", pitch, "0 0 0 | 0 0 64 | 64 64 64", nil},
		{"a reached goal is jumped to from below", "C-4 01/C#4 . . 3FF/. . . 208/. . . 301", pitch, "0 0 0 | 0 64 64 | 64 32 0 | 0 64 64", nil},
		{"arpeggio runs backwards", "C-4 01 .. 047/", pitch, "0 448 256 | 0 0 0", nil},
		{"but forwards in MadTracker", "C-4 01 .. 047", pitch, "0 256 448", savedBy("MadTracker 2.0")},
		{"arpeggio stops at the top of the keyboard", "A#7 01 .. 0C1", pitch, "2944 3008 3068", nil},
		{"vibrato holds over the row's first tick", "C-4 01 .. 484/. . . 400/", pitch, "0 0 -22 | -22 -31 -22 | 0 0 0", nil},
		{"square vibrato", "C-4 01 .. E42/. . . 4F1/. . . 400", pitch, "0 0 0 | 0 -7 -7 | -7 -7 7", nil},
		{"vibrato in the volume column stays bent", "C-4 01 A8/. . B4/", pitch, "0 0 0 | 0 0 -22 | -22 -22 -22", nil},
		{"automatic vibrato", "C-4 01/", pitch, "8 0 -8 | 0 8 0", wobbling(xm.Vibrato{Depth: 8, Rate: 64})},
		{"automatic vibrato sweeps in", "C-4 01/", pitch, "2 4 6 | 8 8 8", wobbling(xm.Vibrato{Wave: 1, Sweep: 4, Depth: 8, Rate: 1})},
		{"a note past the top is ignored", "C-4 01/B-7 02", startTick, "0 0 0 | 0 0 0", func(m *xm.Module) { m.Instruments[1].Samples[0].Transpose = 40 }},
	})
}

func TestSlideWrapsAroundBelowTheLowestNote(t *testing.T) {
	m := module("C-4 01 .. 2FF")
	m.Speed = 19
	controls := play(t, m).Voices[0].Controls
	if last := controls[len(controls)-1]; last.Rate < 1000 {
		t.Errorf("24 octaves down the rate is %v, want it back in hearing", last.Rate)
	}
}
