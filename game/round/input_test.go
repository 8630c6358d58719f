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

func TestACountInLeavesNothingInTheTakeButTheSustainPedal(t *testing.T) {
	const pauseAt = 9 * row
	live := start(round.Config{Song: band(t, groove)})
	playAlong := func(until time.Duration) {
		live.until(until - time.Second)
		for _, action := range []kit.Action{kit.Press, kit.Withdraw, kit.Pedal, kit.Choke, kit.Pause, kit.SustainOn} {
			live.do(kit.Gesture{Action: action, Lane: chart.HiHat, Velocity: chart.PlainVelocity})
		}
	}
	playAlong(0)
	live.until(pauseAt)
	live.Pause(live.out.Now())
	live.Resume(live.out.Now(), live.out)
	live.findZero()
	playAlong(pauseAt) // on a note that was missed before the pause

	sustain := kit.Gesture{Action: kit.SustainOn, Lane: chart.HiHat, Velocity: chart.PlainVelocity}
	want := []take.Event{{Time: 0, Gesture: sustain}, {Time: pauseAt, Gesture: sustain}}
	if got := live.finish().Events; !slices.Equal(got, want) {
		t.Errorf("the take holds %+v, want %+v", got, want)
	}
}

func TestAJamForgetsThePauseSignalAndNothingElse(t *testing.T) {
	for _, speed := range []float64{round.MinSpeed, 1, round.MaxSpeed} {
		live := start(round.Config{Song: band(t, groove), Mode: take.Jam, Speed: speed, Span: chart.Span{Passes: chart.Endless}})
		cymbals := func() {
			for i := range kit.SignalStrokes / 2 {
				live.wait(rate.Frames(time.Duration(min(i, 1))*650*ms, 1))
				live.do(stroke(chart.Crash))
				live.do(stroke(chart.HiHat))
			}
		}
		pause := func() {
			live.do(kit.Gesture{Action: kit.Pause, Lane: kit.NoLane})
			live.Pause(live.out.Now())
			live.Resume(live.out.Now(), live.out)
		}
		live.until(row)
		cymbals()
		live.wait(rate.Frames(1100*ms, 1))
		cymbals()
		pause()
		pause() // during the count-in
		strokes := slices.DeleteFunc(live.Stop(live.out.Now())[0].Events, func(e take.Event) bool { return e.Action != kit.Press })
		if len(strokes) != kit.SignalStrokes {
			t.Errorf("at speed %v the take has %d strokes, want the %d before the signal", speed, len(strokes), kit.SignalStrokes)
		}
	}
}
