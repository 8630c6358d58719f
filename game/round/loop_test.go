package round_test

import (
	"math"
	"slices"
	"testing"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// loopSong returns a nameless song whose only drums are a pattern's, recorded into one sample, and the pattern's own song.
func loopSong(t *testing.T, pattern xm.Pattern) (looped, written *song.Song) {
	t.Helper()
	const loopRate = 4 * xmtest.Rate
	written = band(t, pattern)
	stereo := make([]float32, 2*mix.Rate(loopRate).Frames(written.Seq.Duration(), 1))
	passage := written.Bank.Passage(mix.Selection{To: written.Seq.Duration()}, loopRate)
	mix.Sound{Kind: mix.Backing, Passage: passage}.Render(loopRate, stereo)
	loop, gain := xmtest.Instrument("", make([]int16, len(stereo)/2)), math.MaxInt16/peak(stereo)
	loop.Samples[0].Transpose = 24
	for i := range loop.Samples[0].PCM {
		loop.Samples[0].PCM[i] = int16(gain * float64(stereo[2*i]))
	}
	plays := xmtest.Beat("x"+tacet[1:], "o.......o.......o.......o.......")
	looped, err := song.FromModule("test", xmtest.Song([]xm.Pattern{plays, plays}, loop, xmtest.Tone()))
	if err != nil {
		t.Fatal(err)
	}
	return looped, band(t, pattern, pattern)
}

var breakbeat = xmtest.Beat(
	"x.........x.....x.x.......x.....",
	"....x.......x.......x..x....x...",
	"x.x...x.x.x...x.x.x.....x.x...x.")

func TestASongWhoseDrumsAreALoopHasThatLoopsChart(t *testing.T) {
	looped, written := loopSong(t, breakbeat)
	got, want := looped.Chart(expert).Notes, written.Chart(expert).Notes
	lacks := func(notes []chart.Note, n chart.Note) bool {
		return !slices.ContainsFunc(notes, func(m chart.Note) bool { return m.Lane == n.Lane && (m.Time-n.Time).Abs() < 5*ms })
	}
	for _, n := range want {
		if lacks(got, n) {
			t.Errorf("the %v at %v is missing", n.Lane, n.Time)
		}
	}
	for _, n := range got {
		// Nobody can hear whether there is a hi-hat beneath a snare.
		covered := n.Lane == chart.HiHat && !lacks(want, chart.Note{Lane: chart.Snare, Time: n.Time})
		if lacks(want, n) && !covered {
			t.Errorf("there is no %v at %v", n.Lane, n.Time)
		}
	}
}

func TestStrikingEverySliceGivesBackTheLoop(t *testing.T) {
	s, _ := loopSong(t, breakbeat)
	for _, level := range []chart.Level{chart.Easy, chart.Expert} {
		for _, speed := range []float64{1, 0.6, 1.25} {
			options := chart.Options{Level: level, AsWritten: true}
			live := start(round.Config{Song: s, Speed: speed, Seats: []round.Seat{{Options: options}}, Click: noClick})
			live.perform(perfect(s, options))
			played := live.finish()
			got := difference(live.heard(0, s.Seq.Duration()), original(s, speed, s.Treatment))
			if got > rounding || played.Tally.Accuracy() != 1 {
				t.Errorf("%v at speed %v: %g off the song, tally %+v", level, speed, got, played.Tally)
			}
		}
	}
}

func TestALoopThatIsCorrectedToMelodicStaysInTheBacking(t *testing.T) {
	s, _ := loopSong(t, breakbeat)
	melodic := cast(s, drums.Melodic)
	if notes := melodic.Chart(expert).Notes; len(notes) > 0 {
		t.Errorf("it has %d notes", len(notes))
	}
	if got, want := len(cast(melodic, drums.Loop).Chart(expert).Notes), len(s.Chart(expert).Notes); got != want {
		t.Errorf("as a loop again it has %d notes, want %d", got, want)
	}
}
