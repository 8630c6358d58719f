package round_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/game/voicer"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm/xmtest"
)

const tone = chart.Part(4)

func legato(t *testing.T) *song.Song {
	return band(t, xmtest.Pattern("C-4 04", "", "", "", "E-4 .. .. 3FF", "", "", "", "G-4 .. FF", "", "", "", "D-4 04", "", "", "==="))
}

// pitch returns the MIDI key of a sine, by its crossings of zero.
func pitch(sound []float32) int {
	crossings := 0
	for i := 2; i < len(sound); i += 2 {
		if sound[i-2] < 0 && sound[i] >= 0 {
			crossings++
		}
	}
	return int(math.Round(69 + 12*math.Log2(float64(crossings)/rate.Duration(mix.Frame(len(sound)/2)).Seconds()/440)))
}

func TestSlurredNotesAreChartedAtTheKeyThatIsHeard(t *testing.T) {
	s := legato(t)
	for _, keyed := range []bool{true, false} {
		options := chart.Options{Part: tone, Level: chart.Expert, Keyed: keyed}
		live := start(round.Config{Song: s, Seats: []round.Seat{{Options: options}}, Click: noClick})
		live.perform(perfect(s, options))
		live.finish()
		var shown, heard []int
		for _, n := range s.Chart(options).Notes {
			shown, heard = append(shown, int(n.Key)), append(heard, pitch(live.heard(n.Time+row, n.Time+3*row)))
		}
		if want := []int{60, 64, 67, 62}; !slices.Equal(shown, want) || !slices.Equal(heard, want) {
			t.Errorf("keyed %v: shown %v, heard %v, want %v", keyed, shown, heard, want)
		}
		if off := difference(live.heard(0, s.Seq.Duration()), original(s, 1, nil)); !keyed && off > 0.005 {
			t.Errorf("on pads the phrase is %g off the song", off)
		}
	}
}

func TestAMissedSlurLeavesAHoleOfItsOwn(t *testing.T) {
	s, options := legato(t), chart.Options{Part: tone, Level: chart.Expert}
	live := start(round.Config{Song: s, Seats: []round.Seat{{Options: options}}, Click: noClick})
	live.perform(slices.Delete(perfect(s, options), 1, 2))
	live.finish()
	if missed, next := peak(live.heard(5*row, 8*row)), pitch(live.heard(9*row, 12*row)); missed != 0 || next != 67 {
		t.Errorf("the missed note peaks at %g, and the next is key %d", missed, next)
	}
}

func TestTwoPlayersOfOnePartAreNotDoubledByTheBacking(t *testing.T) {
	s := band(t, groove)
	live := start(round.Config{Song: s, Click: noClick, Seats: []round.Seat{
		{Options: chart.Options{Level: chart.Easy}, Device: "idle"}, {Options: expert, Device: "kit"},
	}})
	live.perform(perfect(s, expert))
	live.finish()
	if off := difference(live.heard(0, s.Seq.Duration()), original(s, 1, nil)); off > rounding {
		t.Errorf("the sound is %g off the song", off)
	}
}

func jamOn(s *song.Song, part chart.Part, e take.Effects) round.Config {
	return round.Config{Song: s, Mode: take.Jam, Span: chart.Span{Passes: chart.Endless}, Effects: e, Seats: []round.Seat{{Options: voicer.JamOptions(part)}}}
}

func TestAJamIsUnjudgedAndPlaysBackAsItSounded(t *testing.T) {
	s := band(t, groove).Borrowing(song.Metronome(120))
	live := start(jamOn(s, chart.Drums, take.Effects{}))
	for i, e := range []take.Effects{{Transpose: 7}, {Transpose: -5, Reverb: 0.5}, {NoMusic: true}} {
		live.until(time.Duration(i)*1500*ms + 300*ms)
		live.do(stroke(chart.Snare))
		live.SetEffects(live.out.Now(), e)
	}
	live.until(5 * time.Second)
	played := live.Stop(live.out.Now())[0]
	if len(played.Events) != 3 || len(played.Verdicts) != 0 || played.Kit.Track != "metronome-120" || played.Device != "kit" {
		t.Fatalf("the take is %+v", played)
	}
	if key, late := pitch(live.heard(1200*ms, 1700*ms)), peak(live.heard(4900*ms, 5000*ms)); key != 67 || late > 0.001 {
		t.Errorf("a fifth up the tone is key %d, and with no music the peak is %g", key, late)
	}
	offline := round.NewOffline(round.Replay(s, played), rate)
	again := make([]float32, 2*offline.Frames())
	offline.Render(again)
	// A live change fades the old music a little more slowly than a scripted one, at the moment of the change alone.
	for _, from := range []time.Duration{0, 400 * ms, 1900 * ms, 3400 * ms} {
		if off := difference(again[2*rate.Frames(from, 1):], live.heard(from, from+350*ms)); off > 1e-4 || len(again) != 2*5*int(rate) {
			t.Errorf("from %v the replay of %d frames is %g off", from, len(again)/2, off)
		}
	}
}

func TestMuteAndSolo(t *testing.T) {
	s := band(t, groove)
	var muted, solo take.Effects
	muted.Muted.Set(0, true)
	solo.Solo.Set(0, true)
	for _, e := range []take.Effects{muted, solo} {
		live := start(jamOn(s, tone, e))
		live.until(s.Seq.Duration())
		want := original(s, 1, func(id timeline.VoiceID) mix.Treatment {
			if i := s.Seq.Voices[id].Sound.Instrument; i == 3 || (i == 0) == (e == muted) {
				return mix.Omitted
			}
			return mix.Pitched
		})
		if off := difference(live.heard(row, s.Seq.Duration()), want[2*rate.Frames(row, 1):]); off > rounding {
			t.Errorf("muted %v: %g off", e == muted, off)
		}
	}
}

func TestABorrowedKitPlaysEveryNoteOfARound(t *testing.T) {
	s := band(t, xmtest.Beat("x...............", "........x......."))
	live := start(round.Config{Song: s.Borrowing(song.Metronome(120)), Seats: []round.Seat{{Options: expert}}, Click: noClick})
	live.perform(perfect(s, expert))
	played := live.finish()
	want := make([]float32, 2*rate.Frames(4*row, 1))
	sound, gain := voicer.JamInstrument(song.Metronome(120), chart.Drums).Sound(stroke(chart.Kick))
	sound.Render(rate, want)
	for i := range want {
		want[i] *= gain
	}
	if off := difference(live.heard(0, 4*row), want); off > rounding || played.Tally.Accuracy() != 1 {
		t.Errorf("the kick is %g off the built-in one, and the tally is %+v", off, played.Tally)
	}
}

func TestPadsPlayAnInstrumentInAJamAndNothingHangs(t *testing.T) {
	s := legato(t)
	live := start(jamOn(s, tone, take.Effects{NoMusic: true, Transpose: 2}))
	live.until(row)
	live.do(stroke(chart.Snare)) // the third of the part's keys, which no release follows
	live.until(12 * row)
	if key, after := pitch(live.heard(row, 4*row)), peak(live.heard(10*row, 12*row)); key != 66 || after != 0 {
		t.Errorf("the snare plays key %d, and leaves a peak of %g", key, after)
	}

	press := kit.Input{Gesture: kit.Gesture{Key: 69, Velocity: 90}, At: live.out.Now(), Piano: true}
	live.Input(press)
	live.until(15 * row)
	played := live.SetSeat(live.out.Now(), live.NewSeat(s, round.Seat{Options: voicer.JamOptions(chart.Drums)}))
	live.until(24 * row)
	if key, after := pitch(live.heard(12*row, 15*row)), peak(live.heard(20*row, 24*row)); key != 69 || after != 0 {
		t.Errorf("the keyboard plays key %d, and after a change of part leaves a peak of %g", key, after)
	}
	if last := played.Events[len(played.Events)-1]; !played.Keyed || last.Action != kit.Release || live.view().Time != 24*row {
		t.Errorf("the take ends with %+v, and the next stands at %v", last, live.view().Time)
	}
}
