package round

import (
	"math"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
)

// CleanAccuracy is the accuracy at which a pass of a loop is clean.
const CleanAccuracy = 0.9

// passRecord follows a player's passes through a loop.
type passRecord struct {
	done  int
	last  float64
	clean int
}

// update judges each pass once its last note has closed.
func (r *passRecord) update(span chart.Span, j *judge.Judge, t time.Duration) {
	for span.HasPass(r.done) {
		from := span.From + time.Duration(r.done)*span.Period()
		if t < j.Closes(from+span.Period()) {
			return
		}
		r.done++
		if r.last = j.AccuracyOf(from, from+span.Period()); r.last >= CleanAccuracy {
			r.clean++
		} else {
			r.clean = 0
		}
	}
}

// Trainer raises a loop's speed after clean passes. Each speed is a round of its own, with a count-in.
type Trainer struct {
	// Passes is how many clean ones in a row earn a Step, up to the speed Top.
	Passes    int
	Step, Top float64
}

// Next returns the speed that the passes in a view have earned, or false if there is no change.
func (t Trainer) Next(v *View) (speed float64, raised bool) {
	speed = min(math.Round((v.Speed+t.Step)*100)/100, t.Top, MaxSpeed)
	return speed, v.CleanPasses >= max(t.Passes, 1) && speed > v.Speed
}
