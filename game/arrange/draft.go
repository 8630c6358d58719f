package arrange

import (
	"slices"
	"time"

	"drumhero/game/chart"
)

// draft is one bar of a level below Expert, while its strokes are being chosen.
type draft struct {
	*drumPart
	*bar
	level chart.Level
	// above holds the strokes of the level above. A level asks for no stroke of the song's that those lack.
	above []*stroke
	// fill is the step from which this level plays a fill, or the bar's end.
	fill step
	// chosen holds the strokes so far, and pulse those of them that keep time.
	chosen, pulse []*stroke
	// credit is how many more kicks and snares Easy may add. Each that it takes from the song earns most of one.
	credit *[numJobs]float64
}

func (d *draft) take(wanted func(*stroke) bool) (found bool) {
	for _, s := range d.above {
		if wanted(s) {
			d.chosen, found = append(d.chosen, s), true
		}
	}
	return found
}

// takeFill chooses as much of the bar's fill as suits the level, and reports whether that is anything.
func (d *draft) takeFill() bool {
	strokes := where(d.above, func(s *stroke) bool {
		placed := d.level == chart.Hard && s.depth() < offGrid || d.section.onEighths(s.step)
		return s.onDrum() && s.step >= d.bar.fill && placed && !s.faint
	})
	limits := levelLimits[d.level]
	limits.limbs = 1 + one(d.level == chart.Hard)
	strokes = reach(strokes, limits, d.nextDownbeat(d.bar), nil)
	d.fill = d.fillFrom(d.level, strokes)
	return d.take(func(s *stroke) bool { return s.step >= d.fill && slices.Contains(strokes, s) })
}

// takeCrashes chooses the crashes that suit the level, some bars after the last, and reports whether there are any.
func (d *draft) takeCrashes(barsSince int) bool {
	return d.take(func(s *stroke) bool {
		switch {
		case s.Lane != chart.Crash || s.faint:
			return false
		case d.level == chart.Hard:
			return s.depth() <= onEighth
		case s.step != 0 || !d.grooves && (d.index == 0 || !d.bars[d.index-1].grooves):
			return false
		case d.level == chart.Medium:
			return barsSince >= 2 || d.opensSection()
		}
		return d.opensSection() && barsSince >= 4
	})
}

// followOnSixteenths chooses Hard's drums: the song's own, without what lies between the sixteenths.
func (d *draft) followOnSixteenths() {
	d.take(func(s *stroke) bool {
		drum := s.job() == kicking || s.onDrum() && s.step < d.fill
		return drum && !s.faint && s.depth() < offGrid
	})
}

// playGroove chooses Easy's drums: the section's groove, in every bar.
func (d *draft) playGroove(g groove) {
	if !d.grooves {
		d.landWithCrash()
		return
	}
	for j, steps := range g {
		if !d.playsNearby(job(j)) {
			continue
		}
		for at := range steps.all() {
			if at < d.fill {
				d.play(job(j), at)
			}
		}
	}
}

// playsNearby reports whether a job plays in this bar, or skips just this one.
func (d *draft) playsNearby(j job) bool {
	if d.plays(j) {
		return true
	}
	before := d.index > 0 && d.bars[d.index-1].plays(j)
	after := d.index+1 < len(d.bars) && d.bars[d.index+1].plays(j)
	return before && (after || d.hasFill())
}

// hasEntered reports whether a job has played in the two bars before a step, or is about to.
func (d *draft) hasEntered(j job, at step) bool {
	for i := max(d.index-2, 0); i < d.index; i++ {
		if d.bars[i].plays(j) {
			return true
		}
	}
	return slices.ContainsFunc(d.strokes, func(s *stroke) bool { return s.job() == j && s.step <= at+2*partsInBeat })
}

// landWithCrash chooses the kick under a crash that ends a groove.
func (d *draft) landWithCrash() {
	if crash := d.chosenAt(coloring, 0); crash != nil {
		d.take(func(s *stroke) bool { return s.job() == kicking && s.Time == crash.Time })
	}
}

func (d *draft) chosenAt(j job, at step) *stroke {
	i := slices.IndexFunc(d.chosen, func(s *stroke) bool { return s.step == at && s.job() == j })
	if i < 0 {
		return nil
	}
	return d.chosen[i]
}

// offered reports whether the level may ask for one of the bar's strokes.
func (d *draft) offered(s *stroke) bool {
	return s != nil && slices.ContainsFunc(d.above, func(above *stroke) bool { return above.Time == s.Time })
}

// play chooses a kick or a snare on a step: the song's own, or else, on a beat, an added one
// if none of the song's is too near.
func (d *draft) play(j job, at step) {
	if own := d.at(j, at); d.offered(own) {
		d.chosen = append(d.chosen, own)
		d.credit[j] += 0.8
		return
	}
	added := d.added(d.bar, d.section.lanes[j], at)
	if added == nil || at.part() != 0 || d.level == chart.Easy && d.credit[j] < 1 {
		return
	}
	first, end := d.playedBeats()
	if at.beat() >= first && at.beat() < end && d.hasEntered(j, at) && !d.besideInAnyBar(d.bar, j, added.Time) {
		d.chosen = append(d.chosen, added)
		d.credit[j]--
	}
}

// besideInAnyBar is like bar.beside, and also looks at the end of the bar before.
func (p *drumPart) besideInAnyBar(b *bar, j job, t time.Duration) bool {
	return b.beside(j, t) || b.index > 0 && p.bars[b.index-1].beside(j, t)
}

// added returns a new stroke, timed with any drum of the song's on that step.
// It returns nil if none may be added there, as where the music has stopped.
func (p *drumPart) added(b *bar, lane chart.Lane, at step) *stroke {
	const cymbalVelocity = 84
	place := place{b.index, at}
	if !p.adds || at >= b.end() || !p.sounds(place) {
		return nil
	}
	s := &stroke{Note: chart.Note{Time: p.ruler.timeOf(place), Lane: lane, Added: true}, place: place}
	for _, j := range [...]job{keepingTime, coloring, kicking, snaring} {
		if with := b.at(j, at); with != nil {
			s.Time = with.Time
		}
	}
	s.setLevel(1)
	if lane.KeepsTime() {
		s.Velocity = cymbalVelocity
	}
	return s
}
