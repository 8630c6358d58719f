package round_test

import (
	"slices"
	"testing"

	"drumhero/game/audio"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm"
)

// deaf is an output that drops its commands, so that only the round is timed.
type deaf struct{ *audio.Virtual }

func (deaf) Do(c mix.Command) mix.Frame { return c.At }

// longSong lasts a quarter of an hour, and has 6,480 notes.
func longSong(b *testing.B) *song.Song {
	s := band(b, slices.Repeat([]xm.Pattern{groove}, 240)...)
	s.Chart(expert)
	return s
}

// BenchmarkNew times what a player waits for between a charted song and its count-in.
func BenchmarkNew(b *testing.B) {
	c := round.Config{Song: longSong(b), Output: audio.NewVirtual(rate), Seats: []round.Seat{{Options: expert}}}
	for b.Loop() {
		round.New(c)
	}
}

// BenchmarkStroke times a stroke from its input until its sound has been started and the screen can see it.
func BenchmarkStroke(b *testing.B) {
	s, out := longSong(b), deaf{audio.NewVirtual(rate)}
	events := perfect(s, expert)
	var r *round.Round
	var v round.View
	for i := 0; b.Loop(); i++ {
		if i%len(events) == 0 {
			b.StopTimer()
			r = round.New(round.Config{Song: s, Output: out, Seats: []round.Seat{{Options: expert}}})
			r.Start(out.Now())
			r.View(out.Now(), 0, &v)
			b.StartTimer()
		}
		e := events[i%len(events)]
		r.Input(kit.Input{Gesture: e.Gesture, At: out.Now().Add(e.Time - v.Time)})
	}
}
