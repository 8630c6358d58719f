package arrange

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// limits are the most that a level asks of the limbs.
type limits struct {
	// hands and foot are the least time between strokes, and cymbal between two that keep time.
	hands, foot, cymbal time.Duration
	// limbs is how many strike at once.
	limbs int
}

var levelLimits = [chart.NumLevels]limits{
	chart.Easy:   {hands: 230 * ms, foot: 360 * ms, cymbal: 250 * ms, limbs: 2},
	chart.Medium: {hands: 150 * ms, foot: 210 * ms, cymbal: 180 * ms, limbs: 3},
	chart.Hard:   {hands: 90 * ms, foot: 135 * ms, cymbal: 135 * ms, limbs: 3},
	chart.Expert: {hands: 45 * ms, foot: 75 * ms, cymbal: 55 * ms, limbs: 3},
}

// weight is a drum stroke's musical weight.
func weight(s *stroke) float64 {
	w := float64(offGrid - max(s.depth(), onBeat))
	if s.depth() == onDownbeat {
		w += 0.3
	} else if s.depth() == onBeat && !s.backbeat() && s.Lane != chart.Snare {
		w += 0.2
	}
	switch {
	case s.Dynamic == chart.Ghost:
		w -= 0.1
	case s.job() == snaring && s.backbeat():
		w += 3
	case s.job() == snaring:
		w += 1.7
	case s.Lane == chart.Crash:
		w += 1.6
	case s.Lane == chart.Kick:
		w += 1.5
	case s.Lane.Tom():
		w += 1.4
	case s.Lane == chart.Ride:
		w += 0.05
	}
	return w
}

// reach returns, in order, the weightiest of a bar's strokes that the limbs can reach, leaving them time for
// the next downbeat. Those that make the pulse come first. Neighboring bars have no say, so a bar that repeats
// is played the same way every time.
func reach(bar []*stroke, l limits, nextDownbeat time.Duration, pulse []*stroke) []*stroke {
	const pulseWeight = 10
	kept := make([]*stroke, 0, len(bar))
	for _, s := range heaviestFirst(bar, func(s *stroke) float64 {
		return weight(s) + pulseWeight*float64(one(slices.Contains(pulse, s)))
	}) {
		if nextDownbeat-s.Time < l.gap(s)-ms/2 || !l.limbFree(s, kept) {
			continue
		}
		if !slices.ContainsFunc(kept, func(k *stroke) bool { return l.clash(s, k) }) {
			kept = append(kept, s)
		}
	}
	sortStrokes(kept)
	return kept
}

// gap returns the least time between a stroke and its limb's others.
func (l limits) gap(s *stroke) time.Duration {
	if s.Lane == chart.Kick {
		return max(l.foot, s.room)
	}
	return max(l.hands, s.room)
}

// clash reports whether two strokes cannot both be played.
func (l limits) clash(s, kept *stroke) bool {
	switch apart := s.Time - kept.Time; {
	case (s.Lane == chart.Kick) != (kept.Lane == chart.Kick):
		return false
	case apart == 0:
		// One hand plays the cymbals.
		return s.Lane == kept.Lane || s.Lane.Cymbal() && kept.Lane.Cymbal()
	case s.Lane.KeepsTime() && kept.Lane.Cymbal():
		return tooClose(apart, max(l.cymbal, s.room))
	default:
		return tooClose(apart, l.gap(s))
	}
}

// limbFree reports whether there is a limb for s beside those that are struck with it.
func (l limits) limbFree(s *stroke, kept []*stroke) bool {
	with := chart.Lanes(0).With(s.Lane)
	for _, k := range kept {
		if k.Time == s.Time {
			with = with.With(k.Lane)
		}
	}
	return with.Count() <= l.limbs && with.Without(chart.Kick).Count() <= 2
}

// freeHands drops the hi-hat or ride from under a quick run on the snare and toms, which takes both hands.
func freeHands(bar []*stroke) []*stroke {
	const (
		fillGap     = 155 * ms
		shortestRun = 3
	)
	var busy []time.Duration
	drums := where(bar, func(s *stroke) bool { return s.onDrum() && s.Dynamic != chart.Ghost })
	for run := range series.Runs(drums, func(a, b *stroke) bool { return tooClose(b.Time-a.Time, fillGap) }) {
		for i := 0; len(run) >= shortestRun && i < len(run); i++ {
			busy = append(busy, run[i].Time)
		}
	}
	return slices.DeleteFunc(bar, func(s *stroke) bool { return s.Lane.KeepsTime() && slices.Contains(busy, s.Time) })
}
