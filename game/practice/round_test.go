package practice

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/take"
	"drumhero/internal/check"
)

// eightBars last two seconds each.
var eightBars = Bars{0, 2e9, 4e9, 6e9, 8e9, 10e9, 12e9, 14e9, 16e9}

func TestWeakBarsAreLoopedSlowlyWhateverWasPracticedLast(t *testing.T) {
	latest := Plan{Spot: Spot{First: 1, Last: 2, Speed: 1, Resting: 1 << chart.Kick}}
	for played, want := range map[float64]float64{1.2: 0.8, 1: 0.8, 0.6: 0.6} {
		got := latest.Slowly(&take.Header{Speed: played}, 4*time.Second, 8*time.Second, eightBars)
		check.Same(t, got, Plan{Spot{First: 3, Last: 4, Speed: want}, Aids{Loop: true}})
	}
}

func TestATakeIsPracticedAgainAsItWasPlayed(t *testing.T) {
	latest := Plan{Spot{First: 1, Last: 2, Speed: 1}, Aids{Guide: 0.2}}
	played := take.Header{From: 10 * time.Second, To: 16 * time.Second, Passes: 3, Speed: 0.55, Resting: 1 << chart.Kick}
	want := Plan{Spot{First: 6, Last: 8, Speed: 0.55, Resting: 1 << chart.Kick}, Aids{Loop: true, Guide: 0.2}}
	check.Same(t, latest.Again(&played, eightBars), want)
}

func TestTheTrainerRaisesTheSpeedAfterCleanPasses(t *testing.T) {
	trainer := Trainer{Top: 1}
	for _, c := range []struct {
		view   round.View
		next   float64
		earned bool
	}{
		{round.View{Speed: 0.7, CleanPasses: 1}, 0.75, false},
		{round.View{Speed: 0.7, CleanPasses: 2}, 0.75, true},
		{round.View{Speed: 0.97, CleanPasses: 2}, 1, true},
		{round.View{Speed: 1, CleanPasses: 9}, 1, false},
	} {
		check.Same(t, trainer.Follow(&c.view), c.earned)
		check.Same(t, trainer.Next(c.view.Speed), c.next)
	}
}
