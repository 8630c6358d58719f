// Package stats says how a take was played, and how the playing changes over the weeks.
// Its figures are small functions over verdicts, and too few strokes give no value rather than zero.
package stats

import (
	"math"
	"slices"
	"time"

	"drumhero/game/judge"
	"drumhero/game/take"
)

// Spread describes the offsets of some hits, in real time.
type Spread struct {
	Count int
	// Mean is negative when early. SD, the steadiness, is the sample standard deviation, and zero for one hit.
	Mean, SD time.Duration
}

// Timing returns the spread of the hits among verdicts, or false if there are none.
func Timing(verdicts []judge.Verdict) (Spread, bool) { return TimingOf(sum(verdicts, nil)) }

// TimingOf returns the spread of the hits behind a summary's figures, or false if there are none.
func TimingOf(f take.Figures) (Spread, bool) {
	hits := f.Tally().Hits()
	if hits == 0 {
		return Spread{}, false
	}
	return Spread{hits, nanoseconds(f.Mean), nanoseconds(math.Sqrt(f.Squares / float64(max(hits-1, 1))))}, true
}

// sum adds up the verdicts that keep accepts, or all of them if it is nil.
func sum(verdicts []judge.Verdict, keep func(judge.Verdict) bool) (f take.Figures) {
	for _, v := range verdicts {
		if keep == nil || keep(v) {
			f.Add(v)
		}
	}
	return f
}

func nanoseconds(n float64) time.Duration { return time.Duration(math.Round(n)) }

// Milliseconds returns a time as a number to show.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// uncertainty is the standard error of the mean, in nanoseconds.
func (s Spread) uncertainty() float64 { return float64(s.SD) / math.Sqrt(float64(s.Count)) }

// Feel is which side of the beat a player sits on.
type Feel uint8

// The feels.
const (
	OnTheBeat Feel = iota
	Rushing
	Dragging
)

func (f Feel) String() string { return [...]string{"on the beat", "rushing", "dragging"}[f] }

const (
	// enoughHits is the fewest hits that anything is said about.
	enoughHits = 16
	// audibleBias is the smallest mean offset that counts as rushing or dragging.
	audibleBias = 5 * time.Millisecond
	// sure is how many standard errors a difference must span. Many differences are looked for
	// in every take, and neighboring strokes are not independent, so it is well over the usual two.
	sure = 3.5
)

// Feel returns the side of the beat that the hits lean to, or false if they are too few to tell.
func (s Spread) Feel() (Feel, bool) {
	switch {
	case s.Count < enoughHits:
		return OnTheBeat, false
	case s.Mean.Abs() < audibleBias || float64(s.Mean.Abs()) < sure*s.uncertainty():
		return OnTheBeat, true
	case s.Mean < 0:
		return Rushing, true
	}
	return Dragging, true
}

const (
	offsetHits  = 32
	largeOffset = 20 * time.Millisecond
)

// SteadyOffset returns the median offset of a take whose hits all sit well to one side, which
// is more likely the equipment than the player. Adding it to the input offset centers them.
func SteadyOffset(t *take.Take) (time.Duration, bool) {
	var offsets []time.Duration
	for _, v := range t.Verdicts {
		if v.Grade.Hit() {
			offsets = append(offsets, v.Offset)
		}
	}
	// With many misses and strays, the hits are those of a player who is lost.
	all := sum(t.Verdicts, nil).Tally()
	if t.Mode == take.Autoplay || len(offsets) < offsetHits || len(offsets) < all.Missed+all.Strays {
		return 0, false
	}
	early, late := median(offsets[:len(offsets)/2]), median(offsets[len(offsets)/2:])
	offset := median(offsets)
	spread, _ := Timing(t.Verdicts)
	if offset.Abs() < max(largeOffset, spread.SD) || (early-late).Abs() > offset.Abs()/2 {
		return 0, false
	}
	return offset, true
}

func median(offsets []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(offsets))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
