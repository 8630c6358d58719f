package arrange

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/internal/turn"
)

// drumPart is a drummer's part for a song, at every level.
type drumPart struct {
	*Arrangement
	// adds reports that notes may be added to the song's own.
	adds     bool
	bars     []bar
	sections []section
	// written holds the lanes that the song lacks, and that have been written for it.
	written chart.Lanes
	// levels holds the strokes that each level asks for, by bar.
	levels [chart.NumLevels][][]*stroke
}

// newDrumPart arranges every level, each from the one above.
func (a *Arrangement) newDrumPart(adds bool) *drumPart {
	p := &drumPart{Arrangement: a, adds: adds}
	p.layOut()
	if adds {
		p.writeLacking()
	}
	for i := range p.sections {
		p.sections[i].groove = p.sections[i].plainGroove(adds)
	}
	p.levels[chart.Expert] = p.expert()
	for level := chart.Expert; level > chart.Easy; level-- {
		turn.Give()
		p.levels[level-1] = p.simplify(level - 1)
	}
	return p
}

// layOut puts the song's strokes into bars and sections, and finds its fills.
func (p *drumPart) layOut() {
	p.bars, p.sections = make([]bar, len(p.Grid.Bars)), make([]section, len(p.Grid.Sections))
	for strokes := range series.Runs(where(p.kit().strokes, (*stroke).playable), sameBar) {
		b := &p.bars[strokes[0].bar]
		b.strokes = append(b.strokes, strokes...)
	}
	for i, named := range p.Grid.Sections {
		turn.Give()
		s := &p.sections[i]
		s.Section, s.bars = named, p.bars[named.First:][:named.Bars]
		for j := range s.bars {
			b := &s.bars[j]
			b.index, b.section, b.beats = named.First+j, s, p.ruler.beatsOf(named.First+j)
			b.fill = b.end()
		}
		s.findFeel(&p.ruler)
		s.survey()
		for j := range s.bars {
			s.bars[j].fill = s.bars[j].findFill()
		}
		s.survey()
		s.findGrooves()
	}
}

// expert returns all that four limbs can play of each bar.
func (p *drumPart) expert() [][]*stroke {
	kept := make([][]*stroke, len(p.bars))
	for i := range p.bars {
		turn.GiveAt(i)
		b := &p.bars[i]
		kept[i] = freeHands(reach(b.withOneTimekeeper(), levelLimits[chart.Expert], p.nextDownbeat(b), nil))
	}
	return kept
}

// nextDownbeat returns when the limbs are next needed after a bar.
func (p *drumPart) nextDownbeat(b *bar) time.Duration {
	end := b.beats[len(b.beats)-1].end
	// A stroke that is felt in a later bar may be a little early for it.
	for _, next := range p.bars[b.index+1:] {
		if len(next.strokes) > 0 {
			return min(end, next.strokes[0].Time)
		}
		if next.beats[0].start > end+loose {
			break
		}
	}
	return end
}

// simplify returns what a level below Expert asks for in each bar: a groove, or a fill, under an even pulse.
func (p *drumPart) simplify(level chart.Level) [][]*stroke {
	figures := p.figures(level)
	var grooves map[*section]groove
	if level == chart.Easy {
		grooves = p.easyGrooves()
	}
	kept := make([][]*stroke, len(p.bars))
	credit := [numJobs]float64{kicking: 2, snaring: 2}
	lastFill, lastCrash := math.MinInt16, math.MinInt16
	for i := range p.bars {
		d := draft{drumPart: p, bar: &p.bars[i], level: level, above: p.levels[level+1][i], fill: p.bars[i].end()}
		d.credit = &credit
		if d.hasFill() && i-lastFill >= fillSizes[level].apart && d.takeFill() {
			lastFill = i
		}
		if d.takeCrashes(i - lastCrash) {
			lastCrash = i
		}
		switch level {
		case chart.Easy:
			d.playGroove(grooves[d.section])
		case chart.Medium:
			d.followOnEighths()
		default:
			d.followOnSixteenths()
		}
		d.keepTime(figures[d.section])
		kept[i] = reach(d.chosen, levelLimits[level], p.nextDownbeat(d.bar), d.pulse)
		if level == chart.Hard {
			kept[i] = freeHands(kept[i])
		}
	}
	if !slices.ContainsFunc(kept, func(bar []*stroke) bool { return len(bar) > 0 }) {
		return lastResort(p.levels[level+1], level)
	}
	return kept
}

// lastResort keeps a part that is all faint, or has no groove at all, from vanishing.
func lastResort(above [][]*stroke, level chart.Level) [][]*stroke {
	kept := make([][]*stroke, len(above))
	var last *stroke
	for i, bar := range above {
		for _, s := range bar {
			if last == nil || s.Lane == last.Lane && s.Time-last.Time >= levelLimits[level].foot {
				kept[i], last = append(kept[i], s), s
			}
		}
	}
	return kept
}

func (a *Arrangement) chartDrums(c *chart.Chart, pads chart.Lanes) {
	part := a.arranged
	if c.AsWritten || a.source.AsWritten {
		part = a.asWritten
	}
	p, kit := part(), a.kit()
	asked := slices.Concat(p.levels[c.Level]...)
	entries := entriesOf(kit.strokes, slices.Concat(p.levels[chart.Expert]...), asked)
	for i := range entries {
		p.finish(&entries[i], c.Level)
	}
	if c.Level == chart.Easy && !a.source.AsWritten {
		keepToFourPads(entries)
	}
	entries = a.edited(entries, c.Level)
	c.Usual, c.UsualOpen = kit.usual, kit.usualOpen
	if pads != chart.AllLanes {
		entries = moveToPads(entries, pads)
		lendSounds(c, pads)
	}
	markOptional(entries)
	giveGraceNotes(entries)
	if a.source.KnownDrums {
		a.keepFeel(entries, c.Level)
	}
	setNotes(c, entries)
}

// keepFeel gives each note the time of its own first layer, as a human's limbs do not land together.
// In an exercise the notes also keep the file's velocities, on the levels that ask for dynamics.
func (a *Arrangement) keepFeel(entries []entry, level chart.Level) {
	for i := range entries {
		e := &entries[i]
		if e.Added {
			continue
		}
		e.Time = a.source.Song.StartOf(e.Pieces[0])
		if a.source.AsWritten && level >= chart.Hard && (!e.Edited || e.Dynamic == e.stroke.Dynamic) {
			e.Velocity = cmp.Or(e.stroke.lead.Velocity, e.Velocity)
		}
	}
	sortEntries(entries)
}

// finish marks a note that is in a fill, and takes off the marks that are beyond a level. A beat that is soft
// all through its section is no ghost note: an ordinary stroke plays it as softly as the song does.
func (p *drumPart) finish(e *entry, level chart.Level) {
	const softestPlain = 72
	s, b := e.stroke, &p.bars[e.stroke.bar]
	e.Fill = s.onDrum() && s.step >= b.fill
	if !e.asked {
		return
	}
	simple := level < chart.Hard
	if simple {
		e.Grace, e.Open = 0, e.Open && level > chart.Easy
	}
	if simple || e.Dynamic == chart.Ghost && s.job() <= snaring && s.part() == 0 && b.section.firm(s) {
		e.Velocity = max(e.Velocity, softestPlain)
		if e.Dynamic == chart.Ghost {
			e.Dynamic = chart.Plain
		}
	}
}

// markOptional marks the hi-hats under a snare in a run that is too quick for one hand.
func markOptional(entries []entry) {
	const oneHandGap = 135 * ms
	var hats []*chart.Note
	snares := map[time.Duration]bool{}
	for i := range entries {
		switch e := &entries[i]; {
		case e.asked && e.Lane == chart.HiHat:
			hats = append(hats, &e.Note)
		case e.asked && e.Lane == chart.Snare:
			snares[e.Time] = true
		}
	}
	for run := range series.Runs(hats, func(a, b *chart.Note) bool { return tooClose(b.Time-a.Time, oneHandGap) }) {
		for _, n := range run {
			n.Optional = len(run) > 1 && snares[n.Time]
		}
	}
}
