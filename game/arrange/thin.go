package arrange

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// limits are what a level asks of the limbs at the most.
type limits struct {
	// hands and foot are the least time between strokes, and cymbal between two that keep time.
	hands, foot, cymbal time.Duration
	// deepest is the weakest place in the bar that is played.
	deepest depth
	// limbs is how many strike at once.
	limbs int
}

var levelLimits = [chart.NumLevels]limits{
	chart.Easy:   {hands: 250 * ms, foot: 360 * ms, cymbal: 250 * ms, deepest: onBeat, limbs: 2},
	chart.Medium: {hands: 150 * ms, foot: 210 * ms, cymbal: 180 * ms, deepest: onEighth, limbs: 3},
	chart.Hard:   {hands: 90 * ms, foot: 135 * ms, cymbal: 135 * ms, deepest: onSixteenth, limbs: 3},
	chart.Expert: {hands: 45 * ms, foot: 75 * ms, cymbal: 55 * ms, deepest: offGrid, limbs: 3},
}

// thin returns the strokes that a level keeps of the level above. Each bar is thinned with no
// regard to its neighbors, so a bar that repeats is thinned the same way every time.
func (a *Arrangement) thin(strokes []*stroke, level chart.Level) []*stroke {
	wanted := strokes
	if level < chart.Expert {
		wanted = where(wanted, func(s *stroke) bool {
			return !s.faint && (level == chart.Hard || s.Dynamic != chart.Ghost || s.Lane.Cymbal() || s.depth <= onBeat)
		})
	}
	if level == chart.Easy {
		lanes := easyLanes(wanted)
		wanted = where(wanted, func(s *stroke) bool { return lanes.Has(s.Lane) })
	}
	kept := make([]*stroke, 0, len(wanted))
	for bar := range series.Runs(wanted, sameBar) {
		kept = append(kept, thinBar(bar, levelLimits[level], a.Grid.BarTime(bar[0].bar+1))...)
	}
	if len(kept) == 0 {
		return lastResort(strokes, level)
	}
	return kept
}

// lastResort keeps a part that is all faint, or all at the ends of bars, from vanishing.
func lastResort(strokes []*stroke, level chart.Level) []*stroke {
	var kept []*stroke
	for _, s := range strokes {
		if len(kept) == 0 || s.Lane == kept[0].Lane && s.Time-kept[len(kept)-1].Time >= levelLimits[level].foot {
			kept = append(kept, s)
		}
	}
	return kept
}

// easyLanes chooses three lanes: the kick, the snare and the busier timekeeper, or what the song has in their place.
func easyLanes(strokes []*stroke) chart.Lanes {
	worth := map[chart.Lane]int{}
	for _, s := range strokes {
		switch s.Lane {
		case chart.Kick, chart.Snare:
			worth[s.Lane] += 16
		case chart.HiHat, chart.Ride:
			worth[s.Lane] += 2
		default:
			worth[s.Lane]++
		}
	}
	var lanes chart.Lanes
	for range 3 {
		lane, _ := series.Commonest(worth)
		lanes = lanes.With(lane)
		delete(worth, lane)
	}
	return lanes
}

// weight is a drum stroke's musical weight.
func weight(s *stroke) float64 {
	w := float64(offGrid - max(s.depth, onBeat))
	if s.depth == onDownbeat {
		w += 0.3
	} else if s.depth == onBeat && s.beat%2 == 0 && s.Lane != chart.Snare {
		w += 0.2
	}
	switch {
	case s.Dynamic == chart.Ghost:
		w -= 0.1
	case s.Lane == chart.Snare && s.backbeat():
		w += 3
	case s.Lane == chart.Snare:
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

// thinBar keeps the weightiest strokes that the limbs can reach. It leaves them time to reach the next downbeat.
func thinBar(bar []*stroke, l limits, end time.Duration) []*stroke {
	// A drum that plays only between the level's places keeps the strongest that it has.
	var deepest [chart.NumLanes]depth
	for lane := range deepest {
		deepest[lane] = offGrid
	}
	for _, s := range bar {
		group := depthGroup(s.Lane)
		deepest[group] = min(deepest[group], max(s.depth, l.deepest))
	}
	// A cymbal far off the beat is no help in keeping time.
	deepest[chart.HiHat], deepest[chart.Ride] = min(deepest[chart.HiHat], l.deepest+1), min(deepest[chart.Ride], l.deepest+1)
	var kept []*stroke
	for _, s := range heaviestFirst(bar, weight) {
		if s.depth > deepest[depthGroup(s.Lane)] || tooClose(end-s.Time, l.gapToDownbeat(s, kept)) {
			continue
		}
		if !slices.ContainsFunc(kept, func(k *stroke) bool { return l.clash(s, k) }) && l.limbFree(s, kept) {
			kept = append(kept, s)
		}
	}
	sortStrokes(kept)
	// One stroke that is left of a pulse keeps no time, and only surprises.
	keepsTime := func(s *stroke) bool { return s.Lane.KeepsTime() }
	if len(kept) > 1 && len(where(kept, keepsTime)) == 1 && len(where(bar, keepsTime)) > 2 {
		kept = slices.DeleteFunc(kept, keepsTime)
	}
	return freeHands(kept)
}

// depthGroup counts the toms with the snare, as a fill moves among them.
func depthGroup(lane chart.Lane) chart.Lane {
	if lane.Tom() {
		return chart.Snare
	}
	return lane
}

func (l limits) gap(s *stroke) time.Duration {
	if s.Lane == chart.Kick {
		return max(l.foot, s.room)
	}
	return max(l.hands, s.room)
}

// gapToDownbeat expects the next bar to open as this one does, so that the last beat is thinned like the others.
func (l limits) gapToDownbeat(s *stroke, kept []*stroke) time.Duration {
	if s.Lane.KeepsTime() && slices.ContainsFunc(kept, func(k *stroke) bool { return k.depth == onDownbeat && k.Lane.Cymbal() }) {
		return max(l.cymbal, s.room)
	}
	return l.gap(s)
}

// clash reports whether two strokes cannot both be played.
func (l limits) clash(s, kept *stroke) bool {
	switch apart := s.Time - kept.Time; {
	case (s.Lane == chart.Kick) != (kept.Lane == chart.Kick):
		return false
	case apart == 0:
		// One hand plays the cymbals.
		return s.Lane.Cymbal() && kept.Lane.Cymbal()
	case s.Lane.KeepsTime() && kept.Lane.Cymbal():
		return tooClose(apart, max(l.cymbal, s.room))
	default:
		return tooClose(apart, l.gap(s))
	}
}

// limbFree reports whether there is a limb for s beside those that are struck with it.
func (l limits) limbFree(s *stroke, kept []*stroke) bool {
	var with chart.Lanes
	for _, k := range kept {
		if k.Time == s.Time {
			with = with.With(k.Lane)
		}
	}
	if s.Lane == chart.Kick {
		// With two limbs the backbeat is the hands' alone, and the pulse goes on.
		return l.limbs > 2 || !with.Has(chart.Snare) || !s.backbeat()
	}
	return with.Count() < l.limbs && with.Without(chart.Kick).Count() < 2
}

// freeHands drops the hi-hat or ride from under drums that take both hands: in a fill, or in a run of fast strokes.
func freeHands(bar []*stroke) []*stroke {
	const (
		fillGap     = 155 * ms
		shortestRun = 3
		oneHandGap  = 100 * ms
	)
	busy := map[time.Duration]bool{}
	drums := where(bar, func(s *stroke) bool { return (s.Lane == chart.Snare || s.Lane.Tom()) && s.Dynamic != chart.Ghost })
	for fill := range series.Runs(drums, func(a, b *stroke) bool { return tooClose(b.Time-a.Time, fillGap) }) {
		if len(fill) >= shortestRun {
			for _, s := range fill {
				busy[s.Time] = true
			}
		}
	}
	hands := where(bar, func(s *stroke) bool { return s.Lane != chart.Kick })
	for run := range series.Runs(hands, func(a, b *stroke) bool { return tooClose(b.Time-a.Time, oneHandGap) }) {
		if run[len(run)-1].Time-run[0].Time < 2*oneHandGap {
			continue
		}
		for _, s := range run {
			busy[s.Time] = busy[s.Time] || !s.Lane.Cymbal()
		}
	}
	return slices.DeleteFunc(bar, func(s *stroke) bool { return s.Lane.KeepsTime() && busy[s.Time] })
}
