//go:build e2e && linux

package main

import "testing"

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
}
