package practice

import (
	"math"

	"drumhero/game/round"
)

const (
	// SpeedStep is what the trainer adds.
	SpeedStep = 0.05
	// CleanPasses is how many in a row earn it.
	CleanPasses = 2
)

// A Trainer follows a loop's passes, and raises its speed after clean ones.
// Each speed is a round of its own, with a count-in and a Trainer.
type Trainer struct {
	// Top is the speed to work up to. At zero the speed never rises.
	Top float64

	// latest holds the accuracies of the last few of done passes, newest first.
	latest [5]float64
	done   int
}

// Follow notes any pass that has been judged since the last view.
// It reports whether the passes have earned the Next speed.
func (t *Trainer) Follow(v *round.View) (earned bool) {
	if v.PassesDone > t.done {
		copy(t.latest[1:], t.latest[:])
		t.latest[0], t.done = v.LastPass, v.PassesDone
	}
	return v.CleanPasses >= CleanPasses && t.Next(v.Speed) > v.Speed
}

// Next returns the speed that follows one. It is no faster once Top has been reached.
func (t *Trainer) Next(speed float64) float64 {
	return min(math.Round((speed+SpeedStep)*100)/100, t.Top, round.MaxSpeed)
}

// Passes returns how many passes have been judged, and the accuracies of the last few, newest first.
func (t *Trainer) Passes() (done int, latest []float64) {
	return t.done, t.latest[:min(t.done, len(t.latest))]
}
