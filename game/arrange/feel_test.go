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

// loopOf returns eight bars of a loop in eighths, with each slice late by some time.
func loopOf(t *testing.T, late [8]time.Duration) Source {
	s := source(t, []drums.Role{drums.Loop}, eight("x...............")...)
	rate := s.Song.Voices[0].Controls[0].Rate
	s.Song.Instruments[0].Samples[0] = timeline.Sample{PCM: make([]int16, int(2*rate))}
	hat := drums.Strengths{drums.HiHat: 1}
	kick, snare := drums.Strengths{drums.Kick: 1, drums.HiHat: 1}, drums.Strengths{drums.Snare: 1, drums.HiHat: 1}
	for i, slice := range []drums.Strengths{kick, hat, snare, hat, kick, kick, snare, hat} {
		at := time.Duration(i)*240*ms + late[i]
		s.Sounds[0].Slices = append(s.Sounds[0].Slices, drums.Slice{Frame: int32(float32(at.Seconds()) * rate), Drums: slice})
	}
	return s
}

// wantEighths fails unless all of Medium's notes are just on the eighths.
func wantEighths(t *testing.T, a *Arrangement) {
	t.Helper()
	for _, n := range a.Chart(chart.Options{Level: chart.Medium}).Notes {
		if n.Time.Round(2*ms)%(240*ms) != 0 {
			t.Fatalf("Medium has %+v", n)
		}
	}
}

func TestASliceThatIsOutOfTimeDoesNotBendTheGroove(t *testing.T) {
	const whole = "x.x.x.x.x.x.x.x. ....s.......s... k.......k.k....."
	wantBar(t, New(loopOf(t, [8]time.Duration{5: 15 * ms})), 2, "", whole, "", whole)
	a := New(loopOf(t, [8]time.Duration{5: 45 * ms}))
	wantBar(t, a, 2, "", "x.x.x.x.x.X.x.x. ....s.......s... k.......k.......", "", whole)
	wantEighths(t, a)
}

func TestThePulseFallsWithTheKickAndNotWithASliceBesideIt(t *testing.T) {
	s := loopOf(t, [8]time.Duration{})
	rate := s.Song.Voices[0].Controls[0].Rate
	ghost := drums.Slice{Frame: int32(0.04 * rate), Drums: drums.Strengths{drums.Snare: 0.3}}
	s.Sounds[0].Slices = slices.Insert(s.Sounds[0].Slices, 1, ghost)
	wantEighths(t, New(s))
}

func TestADoubtfulLoopThatKeepsNoTimeStaysInTheBacking(t *testing.T) {
	scattered := [8]time.Duration{0, 50 * ms, 0, -45 * ms, 35 * ms, -50 * ms, 0, 40 * ms}
	for name, c := range map[string]struct {
		late       [8]time.Duration
		confidence float64
		charted    bool
	}{
		"doubtful and in time":   {confidence: 0.6, charted: true},
		"sure and scattered":     {scattered, 0.95, true},
		"doubtful and scattered": {scattered, 0.6, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := loopOf(t, c.late)
			s.Sounds[0].Confidence = c.confidence
			a := New(s)
			check.Same(t, len(a.Chart(chart.Options{Level: chart.Expert, AsWritten: true}).Notes) > 0, c.charted)
			isLeft := func(d chart.Doubt) bool { return d.Text == "Sound 1 may be the drum loop, but is left in the backing." }
			check.Same(t, slices.ContainsFunc(a.Doubts(), isLeft), !c.charted)
		})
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
