package mix

import (
	"testing"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func bankOf(tb testing.TB, m *xm.Module) *Bank {
	tb.Helper()
	song, err := ft2.Play(m, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return NewBank(song)
}

// organ swells, holds, and after its release dies away in ten ticks.
func organ() xm.Instrument {
	in := xmtest.Tone()
	in.Volume = xm.Envelope{On: true, Sustained: true, Sustain: 2, Points: []xm.Point{{Value: 16}, {Tick: 3, Value: 64}, {Tick: 6, Value: 40}, {Tick: 16}}}
	return in
}

func TestHeldNoteIsTheNoteAsAPatternPlaysIt(t *testing.T) {
	// The song's tempo is set by an effect, and makes a tick 800 frames.
	b := bankOf(t, xmtest.Module(xmtest.Pattern("E-4 01 .. F96", "", "", "===", "", "", ""), organ()))
	want := renderCut(b, Selection{To: b.song.Duration()})
	m := mixerWith(
		Command{ID: 1, Gain: 1, Sound: Sound{Kind: Held, Bank: b, Key: timeline.MiddleC + 4}},
		Command{Op: Release, ID: 1, At: 3 * rowTicks * 800},
	)
	wantSame(t, render(m, framesIn(want)), want, 1e-5)
	if len(m.sounds) != 0 || rms(want) == 0 {
		t.Errorf("%d sounds are left of a note at a level of %v", len(m.sounds), rms(want))
	}
}

func TestHeldNoteSustainsUntilReleasedAndNeverHangs(t *testing.T) {
	endless := organ()
	endless.Volume.Points[3].Value = 40
	for name, c := range map[string]struct {
		instrument xm.Instrument
		ticks      Frame
	}{
		"no envelope":      {xmtest.Tone(), 0},
		"endless envelope": {endless, 13},
	} {
		b := bankOf(t, xmtest.Module(xmtest.Pattern(""), c.instrument))
		stream, out := Sound{Kind: Held, Bank: b, Key: timeline.MiddleC}.Stream(testRate), make([]float32, 2*100_001)
		if stream.Render(out) < framesIn(out) || rms(out[len(out)-1000:]) < 0.05 {
			t.Errorf("%s: did not hold", name)
		}
		stream.Release()
		if got, want := stream.Render(out), c.ticks*tickFrames+testRate.Frames(b.song.Ramps.Fall, 1); got != want {
			t.Errorf("%s: lasted %d frames after its release, want %d", name, got, want)
		}
	}
}
