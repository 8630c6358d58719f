package round_test

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/round"
	"drumhero/tracks"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm/xmtest"
)

const rounding = 1e-5

var noClick = round.Click{When: round.Never}

func TestAPerfectTakeIsTheSong(t *testing.T) {
	s := band(t, groove, groove)
	for level := range chart.NumLevels {
		for _, speed := range []float64{1, 0.7} {
			options := chart.Options{Level: level}
			live := start(round.Config{Song: s, Speed: speed, Seats: []round.Seat{{Options: options}}, Click: noClick})
			live.perform(perfect(s, options))
			played := live.finish()
			want := original(s, speed, s.Treatment)
			if got := difference(live.heard(0, s.Seq.Duration()), want); got > rounding || played.Tally.Accuracy() != 1 {
				t.Errorf("%v at speed %v, live: %g off the song, tally %+v", level, speed, got, played.Tally)
			}
			again := make([]float32, len(want))
			round.NewOffline(round.Replay(s, played), rate).Render(again)
			if got := difference(again, want); got > rounding {
				t.Errorf("%v at speed %v, played back: %g off the song", level, speed, got)
			}
		}
	}
}

func TestAutoplayOfABundledSongIsThatSong(t *testing.T) {
	s, err := library.OpenUncorrected(nil, tracks.All()[0].Name, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := original(s, 1, nil)
	got := make([]float32, len(want))
	round.NewOffline(round.Config{Song: s, Seats: []round.Seat{{Options: expert, Autoplay: true}}, Click: noClick}, rate).Render(got)
	if off := difference(got, want); off > rounding {
		t.Errorf("autoplay is %g off the song", off)
	}
}

func TestAMissLeavesAHole(t *testing.T) {
	s := band(t, groove)
	live := start(round.Config{Song: s, Click: noClick})
	played := live.finish()
	toneOnly := func(v timeline.VoiceID) mix.Treatment {
		if s.Seq.Voices[v].Sound.Instrument == 3 {
			return mix.Pitched
		}
		return mix.Omitted
	}
	if got := difference(live.heard(0, s.Seq.Duration()), original(s, 1, toneOnly)); got > rounding {
		t.Errorf("with no strokes the sound is %g off the song without its drums", got)
	}
	if notes := len(s.Chart(expert).Notes); played.Tally.Missed != notes || !played.Finished {
		t.Errorf("tally %+v, want all %d notes missed", played.Tally, notes)
	}
}

func TestAStrokeReplacesALeftOutNote(t *testing.T) {
	s := band(t, xmtest.Beat("x.......x.......", "....x..........."))
	options := chart.Options{Level: chart.Expert, Resting: chart.Lanes(0).With(chart.Snare)}
	config := round.Config{Song: s, Seats: []round.Seat{{Options: options}}, Click: noClick}
	left := start(config)
	left.finish()
	want := peak(left.heard(3*row, 7*row))

	for _, offset := range []time.Duration{-20 * ms, 0} {
		live := start(config)
		live.until(4*row + offset)
		live.do(stroke(chart.Snare))
		tally := live.finish().Tally
		if got := difference(live.heard(4*row+offset, 7*row+offset), left.heard(4*row, 7*row)); got > rounding || want == 0 || tally.Strays > 0 {
			t.Errorf("a stroke %v off is %g from the one snare, with %d strays", offset, got, tally.Strays)
		}
	}
}

// strays returns the sound of some gestures, 50 ms apart, far from any note.
func strays(t *testing.T, gestures ...kit.Gesture) []float32 {
	t.Helper()
	live := start(round.Config{Song: band(t, xmtest.Beat("x...............................")), Click: noClick})
	for i, g := range gestures {
		live.until(time.Second + time.Duration(i)*50*ms)
		live.do(g)
	}
	live.finish()
	return live.heard(time.Second, 2*time.Second)
}

func TestNoStrokeIsMuteAndAFirmOneIsLouder(t *testing.T) {
	for lane := range chart.NumLanes {
		soft, firm := peak(strays(t, kit.Gesture{Lane: lane, Velocity: 30})), peak(strays(t, kit.Gesture{Lane: lane, Velocity: 120}))
		if soft < 0.005 || firm < 2*soft {
			t.Errorf("%v: a soft stroke peaks at %.3f and a firm one at %.3f", lane, soft, firm)
		}
	}
}

func TestWhatStopsACymbal(t *testing.T) {
	open := kit.Gesture{Lane: chart.HiHat, Open: true, Velocity: 100}
	tail := func(sound []float32) float64 { return peak(sound[2*rate.Frames(280*ms, 1):]) }
	for name, c := range map[string]struct {
		first, then kit.Gesture
		stops       bool
	}{
		"a closed stroke":    {open, stroke(chart.HiHat), true},
		"the pedal":          {open, kit.Gesture{Action: kit.Pedal, Lane: chart.HiHat, Velocity: 80}, true},
		"closing it quietly": {open, kit.Gesture{Action: kit.Choke, Lane: chart.HiHat}, true},
		"a grab":             {stroke(chart.Crash), kit.Gesture{Action: kit.Choke, Lane: chart.Crash}, true},
		"being crosstalk":    {stroke(chart.Crash), kit.Gesture{Action: kit.Withdraw, Lane: chart.Crash}, true},
		"a grab of another":  {stroke(chart.Crash), kit.Gesture{Action: kit.Choke, Lane: chart.Ride}, false},
		"a note-off":         {stroke(chart.Crash), kit.Gesture{Action: kit.Release, Lane: chart.Crash}, false},
	} {
		ringing, after := tail(strays(t, c.first)), tail(strays(t, c.first, c.then))
		if stopped := after < ringing/4; stopped != c.stops || ringing == 0 {
			t.Errorf("%s: the tail goes from %.4f to %.4f", name, ringing, after)
		}
	}
}

func TestALoopHasNoSeamAndNoDrift(t *testing.T) {
	s := band(t, groove)
	span := chart.Span{From: 8 * row, To: 16 * row, Passes: chart.Endless}
	live := start(round.Config{Song: s, Span: span, Seats: []round.Seat{{Options: expert, Autoplay: true}}, Click: noClick})
	live.until(span.From + 30*span.Period())
	pass := func(n time.Duration) []float32 { return live.heard(span.From+n*span.Period(), span.To+n*span.Period()) }
	if got := difference(pass(1), pass(29)); got > rounding || peak(pass(1)) == 0 {
		t.Errorf("the thirtieth pass is %g off the second", got)
	}
	if v := live.view(); v.PassesDone != 29 || v.CleanPasses != 29 || v.LastPass != 1 {
		t.Errorf("%d passes, %d clean, the last %v", v.PassesDone, v.CleanPasses, v.LastPass)
	}
}

// clicks returns the beats, of 480 ms, on which a click sounds in a song with no tone.
func clicks(t *testing.T, click round.Click) (beats []int) {
	t.Helper()
	drums := xmtest.Beat("x.......x.......", "....x.......x...")
	s := band(t, drums, drums, xmtest.Beat("................................................"), drums)
	live := start(round.Config{Song: s, Click: click})
	live.finish()
	for beat := range 24 {
		if at := time.Duration(beat) * 4 * row; peak(live.heard(at, at+20*ms)) > 0.01 {
			beats = append(beats, beat)
		}
	}
	return beats
}

func TestTheClickKeepsTheTempoInADrumlessBridge(t *testing.T) {
	if got, want := clicks(t, round.Click{}), []int{8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19}; !slices.Equal(got, want) {
		t.Errorf("clicks on beats %v, want %v", got, want)
	}
}

func TestTheClickCanDropOut(t *testing.T) {
	got := clicks(t, round.Click{When: round.Always, HeardBars: 1, SilentBars: 2})
	if want := []int{0, 1, 2, 3, 12, 13, 14, 15}; !slices.Equal(got, want) {
		t.Errorf("clicks on beats %v, want %v", got, want)
	}
}

func TestTheGuidePlaysTheChartSoftly(t *testing.T) {
	s := band(t, xmtest.Beat("x.......x.......", "....x.......x..."))
	live := start(round.Config{Song: s, Guide: 0.25, Click: noClick})
	live.finish()
	if got, whole := peak(live.heard(0, 16*row)), peak(original(s, 1, nil)); got < 0.24*whole || got > 0.26*whole {
		t.Errorf("the guide peaks at %.3f and the song at %.3f", got, whole)
	}
}

func TestAKeySoundsUntilItAndThePedalAreUp(t *testing.T) {
	s := band(t, xmtest.Beat(tacet, tacet, tacet, "x...x...x...x...x...x...x...x..."))
	keyed := chart.Options{Part: 4, Level: chart.Expert, Keyed: true}
	live := start(round.Config{Song: s, Seats: []round.Seat{{Options: keyed}}, Click: noClick})
	sounding := func(action kit.Action) bool {
		live.do(kit.Gesture{Action: action, Lane: kit.NoLane, Key: 64, Velocity: 96})
		live.wait(rate.Frames(300*ms, 1))
		return peak(live.sound[len(live.sound)-2000:]) > 0.01
	}
	live.until(0)
	for i, step := range []struct {
		action kit.Action
		sounds bool
	}{{kit.Press, true}, {kit.Release, false}, {kit.SustainOn, false}, {kit.Press, true}, {kit.Release, true}, {kit.SustainOff, false}, {kit.Press, true}} {
		if got := sounding(step.action); got != step.sounds {
			t.Errorf("after step %d the key sounds: %v", i, got)
		}
	}
	live.Pause(live.out.Now())
	if sounding(kit.SustainOff) {
		t.Error("a note hangs after a pause")
	}
}

func TestAFlamsGraceNoteSoundsOnceWhoeverPlaysIt(t *testing.T) {
	p := xmtest.Beat("x.......x.......", "....x...........", "................")
	p.Rows[3][2] = xmtest.Cell("C-4 02 28 ED4")
	s := band(t, p)
	want := original(s, 1, nil)
	got := make([]float32, len(want))
	round.NewOffline(round.Config{Song: s, Seats: []round.Seat{{Options: expert, Autoplay: true}}, Click: noClick}, rate).Render(got)
	if off := difference(got, want); off > rounding {
		t.Errorf("autoplay is %g off the song", off)
	}

	// The song's grace note is 40 ms early, and the player's 20 ms.
	live := start(round.Config{Song: s, Seats: []round.Seat{{Options: expert}}, Click: noClick})
	grace := stroke(chart.Snare)
	grace.Velocity = 40
	live.until(4*row - 20*ms)
	live.do(grace)
	live.until(4 * row)
	live.do(stroke(chart.Snare))
	played := live.finish()
	before, between := peak(live.heard(0, 4*row-21*ms)), peak(live.heard(4*row-20*ms, 4*row))
	if before > rounding || between == 0 {
		t.Errorf("the peak is %g before the player's grace note, and %g in it", before, between)
	}
	round.NewOffline(round.Replay(s, played), rate).Render(got)
	if off := difference(got, live.heard(0, s.Seq.Duration())); off > rounding {
		t.Errorf("the replay is %g off what was heard", off)
	}
}
