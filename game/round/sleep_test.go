package round_test

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/take"
)

func TestASleepPausesTheSongWhereItWas(t *testing.T) {
	s := band(t, groove)
	events := perfect(s, expert)
	const sleepAt = 9*row + 30*ms
	split := slices.IndexFunc(events, func(e take.Event) bool { return e.Time > sleepAt })
	live := start(round.Config{Song: s})
	live.perform(events[:split])
	live.until(sleepAt)
	live.Pump(live.out.Now())

	live.out.Mix(make([]float32, 2*rate.Frames(time.Minute, 1)))
	live.sound = append(live.sound, make([]float32, 2*rate.Frames(time.Minute, 1))...)
	// A frame and a stroke may each come before the pump does.
	live.Input(kit.Input{Gesture: stroke(chart.Snare), At: live.out.Now()})
	if v := live.view(); v.State != round.Playing || v.Time != sleepAt || v.Tally.Missed+v.Tally.Strays > 0 {
		t.Fatalf("on waking: state %v at %v, with %+v", v.State, v.Time, v.Tally)
	}
	live.Pump(live.out.Now())
	if v := live.view(); v.State != round.Paused || v.Time != sleepAt || !live.Slept() {
		t.Fatalf("after the pump: state %v at %v", v.State, v.Time)
	}

	live.Resume(live.out.Now(), live.out)
	live.findZero()
	for _, event := range events[split:] {
		live.perform([]take.Event{event})
		live.Pump(live.out.Now())
	}
	if played := live.finish(); played.Tally.Accuracy() != 1 || live.Slept() {
		t.Errorf("a perfect take with a sleep in it: %+v", played.Tally)
	}
}
