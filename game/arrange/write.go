package arrange

import (
	"cmp"
	"slices"
	"sort"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// Shares of a song's bars that say what it lacks.
const (
	// A song needs more drums if they play in less than fewDrums of it, and has none to speak of under noDrums.
	fewDrums, noDrums = 0.55, 0.2
	// It lacks a drum that plays in less than lacking of the bars that have any.
	lacking = 0.45
)

// writeLacking writes the drums that the song lacks for most of its length. It fills the liveliest
// sections first, and the quiet ones only if the part would otherwise be mostly rests.
func (p *drumPart) writeLacking() {
	liveliest, loud := p.byEnergy()
	grooving := func() (bars int) {
		for _, s := range liveliest {
			bars += s.groovingBars()
		}
		return bars
	}
	all, own := float64(len(p.bars)), float64(grooving())
	var opened []*section
	for i, s := range liveliest {
		wanted := float64(grooving()) < (fewDrums+0.05)*all || own < noDrums*all && i < loud
		if own < fewDrums*all && wanted && 2*s.groovingBars() < s.Bars && p.open(s) {
			opened = append(opened, s)
		}
	}
	bars := float64(grooving())
	for _, j := range [...]job{kicking, snaring, keepingTime} {
		playing := 0.0
		for _, s := range liveliest {
			playing += float64(s.usage[j].bars)
		}
		lacks := playing < lacking*bars
		for i, s := range liveliest {
			quiet := i >= loud
			wanted := lacks && (!quiet || playing < (lacking+0.1)*bars)
			if slices.Contains(opened, s) && (j != snaring || !quiet) {
				wanted = true
			}
			covered := s.isRegular(j) || j == keepingTime && s.ridesOnToms()
			// Where the song holds back its kick, a backbeat would spoil the wait for it.
			heldBack := j == snaring && !s.isRegular(kicking)
			if wanted && s.groovingBars() > 0 && !covered && !heldBack {
				playing += float64(s.groovingBars() - s.usage[j].bars)
				p.write(s, j, i < loud/2)
			}
		}
	}
	p.writeFills()
	p.writeCrashes()
}

// ridesOnToms reports whether the hand that would play the hi-hat keeps time on the toms, under a snare's backbeat.
func (s *section) ridesOnToms() bool {
	toms, beats := 0, 0
	for i := range s.bars {
		b := &s.bars[i]
		beats += len(b.beats)
		toms += len(where(b.strokes, func(s *stroke) bool { return s.Lane.Tom() && s.step < b.fill }))
	}
	return 2*toms >= 3*beats && s.isRegular(snaring)
}

// byEnergy returns the sections, the liveliest first, and how many of them are not quiet.
func (p *drumPart) byEnergy() (sections []*section, loud int) {
	const quiet = 0.62
	energies := map[*section]float64{}
	var all []series.Weighted
	for i := range p.sections {
		s := &p.sections[i]
		sections, energies[s] = append(sections, s), p.energy(s.Section)
		all = append(all, series.Weighted{Value: energies[s], Weight: float64(s.Bars) * energies[s]})
	}
	slices.SortStableFunc(sections, func(a, b *section) int { return cmp.Compare(energies[b], energies[a]) })
	usual, _ := series.Median(all)
	return sections, sort.Search(len(sections), func(i int) bool { return energies[sections[i]] < quiet*usual })
}

// open has the drums play in every bar of a section in which the music goes on, and reports whether there is one.
func (p *drumPart) open(s *section) bool {
	for i := range s.bars {
		b := &s.bars[i]
		pickUp := len(b.beats) == 1 && b.beats[0].eighths < 3
		b.grooves = b.grooves || !pickUp && p.sounds(place{b.index, 0})
	}
	return s.groovingBars() > 0
}

// write gives one job to each of a section's bars: the kick with the bass line, the snare on the backbeat,
// or the hi-hat on the pulse.
func (p *drumPart) write(s *section, j job, lively bool) {
	lane := usualLanes[j]
	var kicks [2][]step
	if j == kicking {
		kicks = p.kicksWithBass(s, lively)
	}
	for i := range s.bars {
		b := &s.bars[i]
		if !b.grooves {
			continue
		}
		steps := kicks[b.index%2]
		switch j {
		case snaring:
			steps = b.backbeats()
		case keepingTime:
			steps = p.pulseSteps(b)
		default:
		}
		for _, at := range steps {
			p.writeStroke(b, lane, at)
		}
	}
	p.written = p.written.With(lane)
	s.survey()
}

// writeStroke adds a stroke to a bar, unless the song has that drum there or the hands are busy.
func (p *drumPart) writeStroke(b *bar, lane chart.Lane, at step) {
	s := p.added(b, lane, at)
	if s == nil || lane != chart.Kick && at >= b.fill || b.at(s.job(), at) != nil || p.besideInAnyBar(b, s.job(), s.Time) {
		return
	}
	b.strokes = append(b.strokes, s)
	sortStrokes(b.strokes)
}

// backbeats returns the steps on which a written snare plays: 2 and 4, 2 and 3 in a waltz, or 3 in 3/8.
// At a tempo too quick for that it plays in half time.
func (b *bar) backbeats() (steps []step) {
	const quickestBeat = 290 * ms
	switch beats := len(b.beats); {
	case beats == 4 && b.section.beat < quickestBeat, beats == 3 && b.beats[2].eighths == 3:
		return []step{stepOf(2, 0)}
	case beats == 1 && b.beats[0].eighths == 3:
		return []step{twoThirds}
	case beats == 3:
		return []step{stepOf(1, 0), stepOf(2, 0)}
	}
	for beat := 1; beat < len(b.beats); beat += 2 {
		steps = append(steps, stepOf(beat, 0))
	}
	return steps
}

// pulseSteps returns the steps on which a written hi-hat plays: eighths, or quarters if the music moves no faster.
func (p *drumPart) pulseSteps(b *bar) (steps []step) {
	const slowBeat = 600 * ms
	s := b.section
	first, end := p.ruler.firstBeat[s.First], p.ruler.firstBeat[s.Last()+1]
	moving := 0
	for _, starts := range p.band.starts[first:end] {
		moving += one(starts > 1)
	}
	f := quarterNotes
	if 4*moving >= end-first || s.beat >= slowBeat {
		f = eighthNotes
	}
	f = p.slowed(f, s, chart.Hard)
	for beat := range b.beats {
		for _, part := range f.parts(b, beat) {
			steps = append(steps, stepOf(beat, part))
		}
	}
	return steps
}

// writeFills leads from one section into the next with a fill, where the hands' part is all written.
func (p *drumPart) writeFills() {
	const apart = 8
	last, fills := 0, 0
	for i := 1; i < len(p.sections); i++ {
		next := &p.sections[i].bars[0]
		b := &p.bars[next.index-1]
		own := func(s *stroke) bool { return !s.Added && s.Lane != chart.Kick }
		if next.index-last < apart || !next.plays(snaring) || !b.plays(keepingTime) || len(b.beats) < 3 ||
			slices.ContainsFunc(b.strokes, own) || slices.ContainsFunc(next.strokes, own) {
			continue
		}
		p.writeFill(b, fills)
		last, fills = next.index, fills+1
	}
}

// writeCrashes lands each fill that ends a section on a crash, where the cymbal hand's part is written.
func (p *drumPart) writeCrashes() {
	for i := 1; i < len(p.sections); i++ {
		b := &p.sections[i].bars[0]
		hat := b.at(keepingTime, 0)
		if hat == nil || !hat.Added || !p.bars[b.index-1].hasFill() || b.at(coloring, 0) != nil {
			continue
		}
		*hat = *p.added(b, chart.Crash, 0)
		sortStrokes(b.strokes)
	}
}

// writtenFills take turns. Each holds the lanes of the two halves of a bar's last two beats.
var writtenFills = [...][2][2]chart.Lane{
	{{chart.Snare, chart.Snare}, {chart.Snare, chart.Snare}},
	{{chart.Snare, chart.Tom1}, {chart.Tom2, chart.Tom3}},
	{{chart.Snare, chart.Snare}, {chart.Tom1, chart.Tom3}},
}

// writeFill ends a bar with eighth notes, which the last beat doubles if the tempo allows.
func (p *drumPart) writeFill(b *bar, turn int) {
	const quickestSixteenth = 105 * ms
	s := b.section
	b.fill = b.end() - 2*partsInBeat
	b.strokes = slices.DeleteFunc(b.strokes, func(s *stroke) bool {
		// Of what has been written, only a kick under the fill's first stroke stays.
		return s.Added && (s.step > b.fill || s.step == b.fill && s.Lane != chart.Kick)
	})
	for i, lanes := range writtenFills[turn%len(writtenFills)] {
		beat, f := b.fill.beat()+i, eighthNotes
		if i == 1 && s.offbeat == half && s.beat/4 >= quickestSixteenth {
			f = sixteenthNotes
		}
		for _, part := range f.parts(b, beat) {
			if added := p.added(b, lanes[part/half], stepOf(beat, part)); added != nil {
				b.strokes = append(b.strokes, added)
			}
		}
	}
	sortStrokes(b.strokes)
	s.survey()
}
