//go:build e2e && linux

package main

import (
	"math"
	"testing"
)

func TestE2EWebAudioSoundsAsTheMixerDoes(t *testing.T) {
	b := newTab(t, setting{width: 320, height: 240, program: "./testdata/duet"})
	b.until(`globalThis.duet !== undefined`)
	duet := eval[struct{ Worst, Peak, Drawn, Limited float64 }](b, `duet`)
	t.Logf("%+v", duet)
	if duet.Peak < 0.2 || duet.Worst > 1e-3 {
		t.Error("the outputs differ")
	}
	if duet.Drawn < 0.01 {
		t.Error("Heard gives nothing to draw")
	}
	if duet.Limited < 0.8 || duet.Limited > 1 {
		t.Error("a sound that is far too loud is not limited")
	}
	primed := eval[struct{ Plain, TakenOver, Starts, Unwanted, Replaced, Stale float64 }](b, `primed`)
	t.Logf("%+v", primed)
	if primed.Plain < 0.02 || math.Abs(primed.TakenOver-primed.Plain) > 1e-3 || primed.Starts != 1 {
		t.Error("a primed stroke does not sound as a plain one does")
	}
	if primed.Unwanted > 1e-4 || primed.Replaced > primed.Plain/20 {
		t.Error("a primed sound that the stroke did not want plays on")
	}
	if primed.Stale > 0 {
		t.Error("a key keeps its pad through a silence")
	}
}
