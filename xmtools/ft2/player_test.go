package ft2_test

import (
	"testing"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

func expressive() *xm.Module {
	m := module("E-4 01//===///")
	in := &m.Instruments[0]
	in.Volume = xm.Envelope{On: true, Points: points(0, 10, 3, 64, 30, 0), Sustained: true, Sustain: 1}
	in.Pan = xm.Envelope{On: true, Points: points(0, 0, 20, 64)}
	in.Vibrato, in.Fadeout = xm.Vibrato{Depth: 9, Rate: 20, Sweep: 2}, 4000
	return m
}

func TestPlayerSoundsLikeThePatterns(t *testing.T) {
	m := expressive()
	v := play(t, m).Voices[0]
	var p ft2.Player
	if id, ok := p.NoteOn(m, 0, v.Note); !ok || id != v.Sound {
		t.Fatalf("NoteOn gave %v, %v", id, ok)
	}
	for tick, want := range v.Controls {
		if timeline.Tick(tick) == v.Released {
			p.Release()
		}
		got := p.Next()
		if got.After = timeline.Tick(tick); got != want || p.Done() {
			t.Fatalf("got %+v (done: %v), want %+v", got, p.Done(), want)
		}
	}
	if p.Next(); !p.Done() {
		t.Error("not done after fading out")
	}
}

func TestPlayerIsSilentWithNothingToPlay(t *testing.T) {
	m := expressive()
	for _, c := range []struct {
		instrument int
		note       xm.Note
	}{{-1, xm.C4}, {2, xm.C4}, {0, xm.NoNote}, {0, xm.KeyOff}} {
		var p ft2.Player
		_, ok := p.NoteOn(m, c.instrument, c.note)
		p.Release()
		if ok || !p.Done() || p.Next() != (timeline.Control{}) {
			t.Errorf("%+v sounds", c)
		}
	}
}

func TestPlayerDoesNotAllocate(t *testing.T) {
	m := expressive()
	var p ft2.Player
	if n := testing.AllocsPerRun(10, func() {
		p.NoteOn(m, 0, xm.C4)
		p.Next()
		p.Release()
		p.Next()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
