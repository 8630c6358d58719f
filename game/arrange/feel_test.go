package arrange

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// looseLoop returns eight bars of a loop in eighths. The slice after beat 3 is late by some time.
func looseLoop(t *testing.T, late time.Duration) *Arrangement {
	s := source(t, []drums.Role{drums.Loop}, eight("x...............")...)
	rate := s.Song.Voices[0].Controls[0].Rate
	s.Song.Instruments[0].Samples[0] = timeline.Sample{PCM: make([]int16, int(2*rate))}
	hat := drums.Strengths{drums.HiHat: 1}
	kick, snare := drums.Strengths{drums.Kick: 1, drums.HiHat: 1}, drums.Strengths{drums.Snare: 1, drums.HiHat: 1}
	for i, slice := range []drums.Strengths{kick, hat, snare, hat, kick, kick, snare, hat} {
		at := time.Duration(i)*240*ms + time.Duration(one(i == 5))*late
		s.Sounds[0].Slices = append(s.Sounds[0].Slices, drums.Slice{Frame: int32(float32(at.Seconds()) * rate), Drums: slice})
	}
	return New(s)
}

func TestASliceThatIsOutOfTimeDoesNotBendTheGroove(t *testing.T) {
	const whole = "x.x.x.x.x.x.x.x. ....s.......s... k.......k.k....."
	wantBar(t, looseLoop(t, 15*ms), 2, "", whole, "", whole)
	a := looseLoop(t, 45*ms)
	wantBar(t, a, 2, "", "x.x.x.x.x.X.x.x. ....s.......s... k.......k.......", "", whole)
	for _, n := range a.Chart(chart.Options{Level: chart.Medium}).Notes {
		if n.Time.Round(2*ms)%(240*ms) != 0 {
			t.Fatalf("Medium has %+v", n)
		}
	}
}

func TestAFlamOfTwoEqualStrokesIsOnItsBeat(t *testing.T) {
	p := beattest.Bars(4, oneThree, backbeat, steady, tacet)
	p.Rows[3][3] = xmtest.Cell("C-4 02 .. ED5")
	notes := New(source(t, fullBand, p)).Chart(chart.Options{Level: chart.Expert}).Notes
	snare := notes[slices.IndexFunc(notes, func(n chart.Note) bool { return n.Lane == chart.Snare })]
	check.Same(t, snare.Time, 480*ms)
	check.Same(t, snare.Grace, 1)
}

func TestASongMayGoFromAStraightBeatIntoAShuffle(t *testing.T) {
	straight := beattest.Bars(4, "x..x..x...x.....", backbeat, steady)
	shuffle := beattest.Bars(4, "x.x..x..x..x", "...x.....x..", "x.xx.xx.xx.x")
	for _, p := range []xm.Pattern{straight, shuffle} {
		beattest.WithEffect(p, 0, 0, 64, "F08")
	}
	a := New(source(t, fullBand, straight, straight, straight, shuffle, shuffle, shuffle))
	wantBar(t, a, 2, "", "x.x.x.x.x.x.x.x. ....s.......s... k.....k...k.....")
	for _, bar := range a.Grid.Bars {
		check.Same(t, bar.Beats, 4)
	}
	var snares []time.Duration
	for _, n := range a.Chart(chart.Options{Level: chart.Easy}).Notes {
		if n.Lane == chart.Snare && a.Grid.BarAt(n.Time) == 14 {
			snares = append(snares, n.Time-a.Grid.BarTime(14))
		}
	}
	check.Same(t, snares, []time.Duration{480 * ms, 1440 * ms})
}
