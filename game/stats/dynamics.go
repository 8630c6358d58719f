package stats

import (
	"math"

	"drumhero/game/chart"
	"drumhero/game/judge"
)

// writtenContrast is the least standard deviation, in velocity, of dynamics that are there to be followed.
const writtenContrast = 6

// Dynamics returns how closely the strokes' loudness followed the notes', from 0 to 1: their
// correlation, with each lane measured from its own average, so that a loud pad costs nothing.
// It gives false with too few hits that sensed velocity, or a part written at one loudness.
func Dynamics(verdicts []judge.Verdict) (float64, bool) {
	// Each lane counts its hits, and sums their written (w) and played (p) velocities and the products of those.
	var lanes [chart.NumLanes + 1]struct{ n, w, p, ww, pp, wp float64 }
	for _, v := range verdicts {
		if v.Grade.Hit() && v.Written > 0 && v.Played > 0 {
			l, w, p := &lanes[min(v.Lane, chart.NumLanes)], float64(v.Written), float64(v.Played)
			l.n++
			l.w += w
			l.p += p
			l.ww += w * w
			l.pp += p * p
			l.wp += w * p
		}
	}
	var hits, written, played, together float64
	for _, l := range lanes {
		if l.n > 0 {
			hits += l.n
			written += l.ww - l.w*l.w/l.n
			played += l.pp - l.p*l.p/l.n
			together += l.wp - l.w*l.p/l.n
		}
	}
	switch {
	case hits < enoughHits || written < writtenContrast*writtenContrast*hits:
		return 0, false
	case together <= 0:
		return 0, true
	}
	return min(together/math.Sqrt(written*played), 1), true
}
