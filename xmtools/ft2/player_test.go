package ft2_test

import (
	"math"
	"testing"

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
	song := play(t, expressive())
	v := song.Voices[0]
	var p timeline.Player
	if id, ok := p.NoteOn(song, 0, v.Key); !ok || id != v.Sound {
		t.Fatalf("NoteOn gave %v, %v", id, ok)
	}
	for tick, want := range v.Controls {
		if timeline.Tick(tick) == v.Released {
			p.Release()
		}
		got := p.Next()
		// The patterns are played with FastTracker 2's rounding, and a live note without it.
		cents := 1200 * math.Abs(math.Log2(float64(got.Rate/want.Rate)))
		off := math.Abs(float64(got.Left-want.Left)) + math.Abs(float64(got.Right-want.Right))
		if cents > 8 || off > 0.01 || got.Glide != want.Glide || p.Done() {
			t.Fatalf("got %+v (done: %v), want %+v", got, p.Done(), want)
		}
	}
	if p.Next(); !p.Done() {
		t.Error("not done after fading out")
	}
}

func TestPlayerIsSilentWithNothingToPlay(t *testing.T) {
	song := play(t, expressive())
	for _, c := range []struct {
		instrument int
		key        timeline.Key
	}{{-1, timeline.MiddleC}, {2, timeline.MiddleC}, {0, 0}, {0, timeline.NumKeys - 1}} {
		var p timeline.Player
		_, ok := p.NoteOn(song, c.instrument, c.key)
		p.Release()
		if ok || !p.Done() || p.Next() != (timeline.Control{}) {
			t.Errorf("%+v sounds", c)
		}
	}
}

func TestPlayerDoesNotAllocate(t *testing.T) {
	song := play(t, expressive())
	var p timeline.Player
	if n := testing.AllocsPerRun(10, func() {
		p.NoteOn(song, 0, timeline.MiddleC)
		p.Next()
		p.Release()
		p.Next()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
