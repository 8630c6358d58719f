package score

import (
	"math"
	"math/rand/v2"
)

// weights holds how hard a drummer plays on the downbeat, on another beat, on an eighth between beats, and
// on any other step, beside a plain stroke.
type weights struct{ downbeat, beat, eighth, other float64 }

var (
	cymbalWeights = weights{0.98, 0.95, 0.86, 0.84}
	kickWeights   = weights{1.05, 1, 0.93, 0.86}
	drumWeights   = weights{1.02, 1.02, 0.95, 0.87}
)

// touch returns the percent of its sample's volume at which a mark is played on a row.
//
// A lesson is a model, and only eases its cymbal off the beat. A song is played as a person would: leaning on the
// strong steps, a little harder toward the end of each phrase, and never twice quite alike. The differences stay
// short of what the chart takes for an accent or a ghost note.
func (s *Score) touch(p pad, mark byte, row int) int {
	const swell, scatter, ghostScatter = 0.04, 0.04, 0.12
	force, keepsTime, lesson := forces[mark], p == hiHat || p == ride, s.PassMark > 0
	switch {
	case lesson && keepsTime && mark == 'x' && row%s.Steps != 0:
		return force * 88 / 100
	case lesson || mark == 'X':
		return force
	}
	// The differences repeat with the phrase, so that a section's patterns can be played again.
	phrase := patternBars * s.barSteps()
	chance := 2*rand.New(rand.NewPCG(uint64(row%phrase), uint64(p))).Float64() - 1
	if mark == 'g' {
		return int(math.Round(float64(force) * (1.05 + ghostScatter*chance)))
	}
	w := drumWeights
	if keepsTime && mark != 'o' {
		w = cymbalWeights
	} else if p == kick {
		w = kickWeights
	}
	rise := swell * (float64(row%phrase)/float64(phrase) - 0.5)
	return int(math.Round(float64(force) * s.weightAt(w, row) * (1 + rise + scatter*chance)))
}

func (s *Score) weightAt(w weights, row int) float64 {
	switch step := row % s.Steps; {
	case row%s.barSteps() == 0:
		return w.downbeat
	case step == 0:
		return w.beat
	case step == (s.Steps+1)/2:
		return w.eighth
	}
	return w.other
}
