package round_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/take"
)

// sloppy returns a take with loose timing, dropped strokes and strays.
func sloppy(events []take.Event, random *rand.Rand) (played []take.Event) {
	for _, event := range events {
		event.Time = max(event.Time+time.Duration(40*random.NormFloat64()*float64(ms)), 0)
		if random.IntN(10) == 0 {
			event.Lane = chart.Lane(random.IntN(int(chart.NumLanes)))
		}
		if random.IntN(20) > 0 {
			played = append(played, event)
		}
	}
	slices.SortStableFunc(played, func(a, b take.Event) int { return cmp.Compare(a.Time, b.Time) })
	return played
}

func TestOneTakeScoresTheSameAtAnyFrameRate(t *testing.T) {
	s := band(t, groove, groove, groove)
	random := rand.New(rand.NewPCG(1, 2))
	events := sloppy(perfect(s, expert), random)
	want := round.Score(round.Config{Song: s, Seats: []round.Seat{{Options: expert, Script: events}}}, 0)[0]
	if tally := want.Tally; tally.Perfect*tally.Good*tally.Missed*tally.Strays == 0 {
		t.Fatalf("the take is too tidy to prove anything: %+v", tally)
	}

	for i := range 50 {
		frameRate := 15 + 485*float64(i)/49
		out := audio.NewVirtual(rate)
		r := round.New(round.Config{Song: s, Output: out, Seats: []round.Seat{{Options: expert}}})
		now, view := out.Now(), round.View{Ahead: time.Second}
		r.Start(now)
		r.View(now, 0, &view)
		zero, left := now.Add(-view.Time), events
		for view.State != round.Finished {
			now = now.Add(time.Duration((0.5 + random.Float64()) / frameRate * float64(time.Second)))
			r.Advance(now)
			r.View(now, 0, &view)
			// The strokes arrive after the frame, and so up to a tenth of a second late.
			for ; len(left) > 0 && zero.Add(left[0].Time).Before(now); left = left[1:] {
				r.Input(kit.Input{Gesture: left[0].Gesture, At: zero.Add(left[0].Time)})
			}
		}
		if got := r.Stop(now)[0]; got.Tally != want.Tally || !slices.Equal(got.Verdicts, want.Verdicts) {
			t.Errorf("at %.0f frames a second: %+v, want %+v", frameRate, got.Tally, want.Tally)
		}
	}
}

func TestPauseHoldsThePlaceAndResumesWithACountIn(t *testing.T) {
	s := band(t, groove)
	events := perfect(s, expert)
	const pauseAt = 9*row + 30*ms
	split := slices.IndexFunc(events, func(e take.Event) bool { return e.Time > pauseAt })
	live := start(round.Config{Song: s})
	live.perform(events[:split])
	live.until(pauseAt)
	live.Pause(live.out.Now())
	live.wait(rate.Frames(5*time.Second, 1))
	if v := live.view(); v.State != round.Paused || v.Time != pauseAt || peak(live.sound[len(live.sound)-400000:]) > 0 {
		t.Fatalf("after five seconds of pause: state %v at %v", v.State, v.Time)
	}
	live.do(stroke(chart.Tom1))

	live.Resume(live.out.Now(), live.out)
	live.findZero()
	live.until(pauseAt - 500*ms)
	live.do(stroke(chart.Tom1))
	if v := live.view(); v.State != round.Counting || v.Count != 3 || v.CountOf != 4 {
		t.Errorf("before the music returns: state %v, count %d of %d", v.State, v.Count, v.CountOf)
	}
	live.perform(events[split:])
	played := live.finish()
	if played.Tally.Accuracy() != 1 || played.Played > s.Seq.Duration()+200*ms {
		t.Errorf("a perfect take with a pause: %+v in %v", played.Tally, played.Played)
	}
}

func TestAQuitTakeIsJudgedAsFarAsItWent(t *testing.T) {
	s := band(t, groove, groove)
	live := start(round.Config{Song: s})
	live.perform(sloppy(perfect(s, expert)[:12], rand.New(rand.NewPCG(3, 4))))
	live.until(24 * row)
	played := live.Stop(live.out.Now())[0]
	if played.Finished || played.Ranked() || played.Tally.Notes() >= len(s.Chart(expert).Notes)/2 {
		t.Errorf("a take that was quit: finished %v, %+v", played.Finished, played.Tally)
	}
	if again := round.Score(round.Replay(s, played), played.Reached)[0]; !slices.Equal(again.Verdicts, played.Verdicts) {
		t.Errorf("scored again: %+v, want %+v", again.Tally, played.Tally)
	}
}

func TestTheCorrectionIsTakenOffAndRecorded(t *testing.T) {
	s := band(t, groove)
	live := start(round.Config{Song: s, Correction: func(string) time.Duration { return 50 * ms }})
	live.until(50 * ms)
	live.do(stroke(chart.Kick))
	played := live.finish()
	hit := played.Verdicts[slices.IndexFunc(played.Verdicts, func(v judge.Verdict) bool { return v.Grade.Hit() })]
	if hit.Offset.Abs() > ms/10 || played.Correction != 50*ms || played.Device != "kit" {
		t.Errorf("offset %v with a correction of %v on %q", hit.Offset, played.Correction, played.Device)
	}
}

func TestALongRestCanBeSkipped(t *testing.T) {
	s := band(t, groove, silence, silence, silence, silence, groove, silence, silence)
	events := perfect(s, expert)
	live := start(round.Config{Song: s, Seats: []round.Seat{{Options: expert}}})
	live.perform(events[:len(events)/2])
	live.until(36 * row)
	if v := live.view(); !v.Skippable || v.Rest != 124*row || v.Outro {
		t.Fatalf("in the bridge: rest %v, skippable %v", v.Rest, v.Skippable)
	}
	live.SkipRest(live.out.Now())
	live.findZero()
	if wait := 160*row - live.view().Time; wait < 2500*ms || wait > 5*time.Second {
		t.Errorf("after a skip the next note is %v away", wait)
	}
	live.perform(events[len(events)/2:])
	live.until(196 * row)
	live.SkipRest(live.out.Now())
	if played := live.Stop(live.out.Now())[0]; played.Tally.Accuracy() != 1 || !played.Ranked() {
		t.Errorf("a perfect take with two skips: finished %v, %+v", played.Finished, played.Tally)
	}
}

func TestEachDevicePlaysItsOwnSeat(t *testing.T) {
	s := band(t, groove)
	tone := chart.Options{Part: 4, Level: chart.Expert, Keyed: true}
	live := start(round.Config{Song: s, Seats: []round.Seat{{Options: expert}, {Options: tone, Device: "piano"}}})
	live.until(0)
	live.do(stroke(chart.Kick))
	key := kit.Gesture{Lane: kit.NoLane, Key: s.Chart(tone).Notes[0].Key, Velocity: 90}
	live.Input(kit.Input{Gesture: key, At: live.out.Now(), Device: "piano"})
	for seat, played := range live.Stop(live.out.Now()) {
		if played.Tally.Perfect != 1 || played.Tally.Strays != 0 {
			t.Errorf("seat %d: %+v", seat, played.Tally)
		}
	}
}

func TestStrokesViewsAndSchedulingAllocateNothing(t *testing.T) {
	s := band(t, groove, groove, groove, groove)
	live := start(round.Config{Song: s, Seats: []round.Seat{{Options: chart.Options{Level: chart.Easy}}}, Click: round.Click{When: round.Always}})
	live.until(0)
	view, block := live.view(), make([]float32, 2*rate.Frames(row, 1))
	allocations := testing.AllocsPerRun(100, func() {
		live.do(stroke(chart.HiHat))
		live.Advance(live.out.Now())
		live.View(live.out.Now(), 0, &view)
		live.out.Render(block)
	})
	if allocations > 0 {
		t.Errorf("%v allocations a row", allocations)
	}
}
