package round

import (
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
		from := span.From + span.Shift(r.done)
		if t < j.Targets().Closes(from+span.Period()) {
			return
		}
		r.done++
		r.last = j.AccuracyOf(from, from+span.Period())
		if r.last >= CleanAccuracy {
			r.clean++
		} else {
			r.clean = 0
		}
	}
}
