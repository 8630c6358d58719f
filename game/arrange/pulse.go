package arrange

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// figure is what the cymbal hand plays in each beat.
type figure uint8

const (
	noFigure figure = iota
	// halfNotes is a stroke on every other beat.
	halfNotes
	quarterNotes
	offbeats
	eighthNotes
	sixteenthNotes
)

// slower gives the figure that takes the place of one that is too quick.
var slower = [...]figure{
	sixteenthNotes: eighthNotes, eighthNotes: quarterNotes, offbeats: quarterNotes, quarterNotes: halfNotes,
}

// parts returns the parts of one of a bar's beats on which the figure plays.
func (f figure) parts(b *bar, beat int) []int {
	s, length := b.section, b.beats[beat].eighths
	switch {
	case f == halfNotes && beat%2 == 1:
		return nil
	case f <= quarterNotes || length == 1:
		return []int{0}
	case f == offbeats:
		return []int{s.offbeat}
	case length == 3 || s.inThrees:
		return []int{0, third, twoThirds}
	case f == eighthNotes:
		return []int{0, s.offbeat}
	}
	return []int{0, sixteenth, half, half + sixteenth}
}

// gap returns the shortest time between two of the figure's strokes in a section.
func (f figure) gap(s *section, swing float64) time.Duration {
	switch {
	case f == halfNotes:
		return 2 * s.beat
	case f == quarterNotes:
		return s.beat
	case f == sixteenthNotes:
		return time.Duration((1 - swing) * float64(s.beat) / 2)
	case s.offbeat == twoThirds:
		return s.beat / 3
	}
	return s.beat / 2
}

// figures returns the figure that a level plays in each section: the song's own, slowed until
// the level can play it. A section with none takes the one that the song plays most.
func (p *drumPart) figures(level chart.Level) map[*section]figure {
	figures := map[*section]figure{}
	bars := map[figure]int{}
	for i := range p.sections {
		s := &p.sections[i]
		figures[s] = s.ownFigure(p.adds)
		if figures[s] != noFigure {
			bars[figures[s]] += s.Bars
		}
	}
	usual, _ := series.Commonest(bars)
	if usual != quarterNotes {
		usual = eighthNotes
	}
	for s, own := range figures {
		figures[s] = p.slowed(cmp.Or(own, usual), s, level)
	}
	return figures
}

// slowed returns a figure, or the next slower one that a level can play in a section.
func (p *drumPart) slowed(f figure, s *section, level chart.Level) figure {
	const easyEighth = 320 * ms
	swing := max(p.Grid.Swing, 0.5)
	fits := func(f figure) bool {
		gap := f.gap(s, swing)
		if f > quarterNotes && f < sixteenthNotes && s.offbeat == half && p.Grid.SwingUnit == 2 && !p.Grid.Shuffled() {
			gap = time.Duration(2 * (1 - swing) * float64(gap))
		}
		switch {
		case f == sixteenthNotes && level < chart.Hard:
			return false
		case f == offbeats && level == chart.Easy && !p.adds:
			return !tooClose(gap, levelLimits[level].hands)
		case f == offbeats:
			return level > chart.Easy && !tooClose(gap, levelLimits[level].hands)
		case f == eighthNotes && level == chart.Easy:
			return gap >= easyEighth
		}
		return !tooClose(gap, levelLimits[level].cymbal)
	}
	for f > halfNotes && !fits(f) {
		f = slower[f]
	}
	return f
}

// ownFigure returns the figure that the section's cymbals play, holes apart. A tracker often has no
// channel for a hi-hat under a kick or a snare, so off-beats alone are eighths unless they are open.
func (s *section) ownFigure(adds bool) figure {
	var played [partsInBeat]float64
	var beats, open float64
	for i := range s.bars {
		b := &s.bars[i]
		if !b.plays(keepingTime) {
			continue
		}
		beats += float64(b.fill.beat())
		for _, stroke := range b.strokes {
			if stroke.job() == keepingTime && stroke.step < b.fill {
				played[stroke.part()]++
				open += float64(one(stroke.Open))
			}
		}
	}
	on, off := played[0]/beats, played[s.offbeat]/beats
	between := min(played[sixteenth], played[half+sixteenth]) / beats
	switch {
	case !s.isRegular(keepingTime) || beats == 0:
		return noFigure
	case between >= 0.6 && off >= 0.5 && s.offbeat == half:
		return sixteenthNotes
	case off >= 0.6 && on < 0.25 && !s.inThrees && (!adds || 2*open > played[s.offbeat]):
		return offbeats
	case off >= 0.35:
		return eighthNotes
	case on >= 0.6:
		return quarterNotes
	}
	return noFigure
}

// timekeeper returns the cymbal that keeps time in a bar: the section's, unless the bar has moved to the other.
func (b *bar) timekeeper() chart.Lane {
	var counts [chart.NumLanes]int
	for _, s := range b.strokes {
		counts[s.Lane]++
	}
	main := b.section.lanes[keepingTime]
	other := chart.HiHat + chart.Ride - main
	if counts[main] < 2 && counts[other] >= len(b.beats) {
		return other
	}
	return main
}

// withOneTimekeeper returns a bar's strokes without a second cymbal that keeps time against
// the first. One hand would have to leap between the two all through the bar.
func (b *bar) withOneTimekeeper() []*stroke {
	main := b.timekeeper()
	rivals := func(s *stroke) bool { return s.job() == keepingTime && s.Lane != main && !s.lead.sound.Corrected }
	kept := where(b.strokes, func(s *stroke) bool { return s.Added || !rivals(s) })
	played := where(kept, func(s *stroke) bool { return s.Lane == main })
	if min(len(b.strokes)-len(kept), len(played)) < len(b.beats) {
		return b.strokes
	}
	return kept
}

// keepTime lays a figure over the bar, up to any fill. It takes the song's own strokes, and adds the others.
func (d *draft) keepTime(f figure) {
	if !d.grooves {
		return
	}
	lane := d.timekeeper()
	first, end := d.playedBeats()
	for beat := first; beat < min(end, d.fill.beat()); beat++ {
		for _, part := range f.parts(d.bar, beat) {
			at := stepOf(beat, part)
			if crash := d.chosenAt(coloring, at); crash != nil && crash.Lane == chart.Crash {
				d.pulse = append(d.pulse, crash)
			} else if s := d.cymbalAt(lane, at); s != nil {
				d.chosen, d.pulse = append(d.chosen, s), append(d.pulse, s)
			}
		}
	}
}

// cymbalAt returns the song's stroke on a cymbal and a step if the level may ask for it, and else an added one or nil.
func (d *draft) cymbalAt(lane chart.Lane, at step) *stroke {
	added := d.added(d.bar, lane, at)
	if added != nil {
		added.Time = d.pulseTime(at)
	}
	for _, s := range d.strokes {
		if s.Lane == lane && s.step == at && d.offered(s) && (added == nil || s.Time == added.Time) {
			return s
		}
	}
	return added
}

// playedBeats returns the beats of a bar between which the drums play. That is all of them,
// unless the drums come in late in this bar, or stop early in it, either for good or with the whole band.
func (d *draft) playedBeats() (first, end int) {
	end = len(d.beats)
	if len(d.strokes) == 0 {
		return 0, end
	}
	opening, closing := d.strokes[0].beat(), d.strokes[len(d.strokes)-1].beat()
	if 2*opening >= end && (d.index == 0 || !d.bars[d.index-1].grooves) {
		first = opening
	}
	if 2*closing < end && (d.index+1 == len(d.bars) || !d.bars[d.index+1].grooves || d.bandStopsAfter(closing)) {
		end = closing + one(closing > 0)
	}
	return first, end
}

// bandStopsAfter reports whether no note starts in the rest of the bar after one of its beats,
// though the section's groove would go on there.
func (d *draft) bandStopsAfter(beat int) bool {
	starts := d.band.starts[d.ruler.firstBeat[d.index]:][beat+1 : len(d.beats)]
	goesOn := false
	for at := stepOf(beat+1, 0); at < d.end(); at += partsInBeat {
		goesOn = goesOn || max(d.section.usage[kicking].share(at), d.section.usage[snaring].share(at)) >= nearlyAlways
	}
	return goesOn && !slices.ContainsFunc(starts, func(sixteenths uint8) bool { return sixteenths != 0 })
}
