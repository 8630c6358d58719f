package arrange

import (
	"math"
	"slices"
	"sort"
	"time"

	"drumhero/game/chart"
)

// A beat has 24 parts, so that it divides by two and by three.
const (
	partsInBeat = 24
	sixteenth   = partsInBeat / 4
	third       = partsInBeat / 3
	half        = partsInBeat / 2
	twoThirds   = 2 * third
)

// step is a position in a bar, counted in parts of a beat from the downbeat.
type step int

func stepOf(beat, part int) step { return step(beat*partsInBeat + part) }

func (s step) beat() int { return int(s) / partsInBeat }
func (s step) part() int { return int(s) % partsInBeat }

// backbeat reports whether the step is the bar's second or fourth beat, or another even one.
func (s step) backbeat() bool { return s.part() == 0 && s.beat()%2 == 1 }

// depth is how far down the divisions of a bar a note falls. The deeper, the less its musical weight.
type depth uint8

const (
	onDownbeat depth = iota
	onBeat
	onEighth
	onSixteenth
	offGrid
)

func (s step) depth() depth {
	if s == 0 {
		return onDownbeat
	}
	switch s.part() {
	case 0:
		return onBeat
	case half, twoThirds:
		return onEighth
	case sixteenth, half + sixteenth, third, 20, 21: // The last two are the last sixteenth of a swung beat.
		return onSixteenth
	}
	return offGrid
}

// place is where a note falls in the song.
type place struct {
	bar int
	step
}

// feltBeat is a beat as a drummer feels it: a quarter note, or a group of eighths.
type feltBeat struct {
	bar, number int
	start, end  time.Duration
	// firstRow and endRow are its bounds in rows, which changes of speed do not bend.
	firstRow, endRow float64
	// eighths is its length, from 1 to 3.
	eighths int
}

func (b *feltBeat) length() time.Duration { return b.end - b.start }

// ruler converts between times and places.
type ruler struct {
	grid  chart.Grid
	beats []feltBeat
	// firstBeat holds the index in beats of each bar's downbeat, and then len(beats).
	firstBeat []int
}

func newRuler(g chart.Grid) ruler {
	r := ruler{grid: g}
	for i, bar := range g.Bars {
		r.firstBeat = append(r.firstBeat, len(r.beats))
		for from, number := 0, 0; from < bar.Beats; from, number = from+bar.Group(from), number+1 {
			start, end := g.Beats[bar.First+from], g.Beats[bar.First+from+bar.Group(from)]
			eighths := bar.Group(from) * 8 / bar.Unit()
			r.beats = append(r.beats, feltBeat{i, number, start, end, g.RowAt(start), g.RowAt(end), eighths})
		}
	}
	r.firstBeat = append(r.firstBeat, len(r.beats))
	return r
}

// beatsOf returns the beats of a bar.
func (r *ruler) beatsOf(bar int) []feltBeat { return r.beats[r.firstBeat[bar]:r.firstBeat[bar+1]] }

// beatAt returns the index of the beat in progress at a time.
func (r *ruler) beatAt(t time.Duration) int {
	return max(sort.Search(len(r.beats), func(i int) bool { return r.beats[i].start > t })-1, 0)
}

// placeOf returns where a time is felt to be.
func (r *ruler) placeOf(t time.Duration) place {
	i := r.beatAt(t)
	part := r.partOf(&r.beats[i], t)
	if part >= partsInBeat {
		if i+1 == len(r.beats) {
			part = partsInBeat - 1
		} else {
			i, part = i+1, 0
		}
	}
	return place{r.beats[i].bar, stepOf(r.beats[i].number, part)}
}

// placeOfHit is placeOf for a drum. A human or a loop may push ahead of the beat, but
// where a composer has written a stroke well before one, it leads into that beat and is not on it.
func (r *ruler) placeOfHit(h *hit) place {
	const earliest = 22 * ms
	p := r.placeOf(h.time)
	if h.sliced || h.Velocity > 0 || r.timeOf(p)-h.time <= earliest {
		return p
	}
	b := &r.beats[r.beatAt(h.time)]
	return place{b.bar, stepOf(b.number, int(partsInBeat*(h.time-b.start)/b.length()))}
}

// loose is the furthest that a stroke may be from the place on which it is felt.
const loose = 55 * ms

// partOf returns the part of a beat that a time is felt on, which is partsInBeat for the next beat played early.
// Swing, a delay of a tick or two and a drummer's own looseness are all feel, and do not change a note's place.
func (r *ruler) partOf(b *feltBeat, t time.Duration) int {
	const exact = 0.25 // parts
	byRows := partsInBeat * (r.grid.RowAt(t) - b.firstRow) / (b.endRow - b.firstRow)
	byTime := partsInBeat * float64(t-b.start) / float64(b.length())
	if nearest := sixteenth * math.Round(byRows/sixteenth); math.Abs(byRows-nearest) < exact {
		// A song that shuffles may have straight parts, in which the rows and the times agree.
		if !r.inThrees(b) || b.eighths != 3 && math.Abs(byTime-nearest) < exact {
			return int(nearest)
		}
	}
	if nearest := third / 2 * math.Round(byTime/(third/2)); math.Abs(byTime-nearest) < exact && r.grid.SwingUnit != 4 {
		return int(nearest)
	}
	division := sixteenth
	if r.inThrees(b) {
		division = third
	}
	best, least := int(math.Round(byTime)), min(loose, b.length()*2/17)
	for part := 0; part <= partsInBeat; part += division {
		if off := (r.timeIn(b, part) - t).Abs(); off < least {
			best, least = part, off
		}
	}
	return max(best, 0)
}

// inThrees reports whether a beat divides into triplets, or into three eighths.
func (r *ruler) inThrees(b *feltBeat) bool { return b.eighths == 3 || r.grid.Shuffled() }

// timeOf returns when a place is played, with the song's swing.
func (r *ruler) timeOf(p place) time.Duration {
	return r.timeIn(&r.beatsOf(p.bar)[p.beat()], p.part())
}

// lagOf returns how late a time is for its place. It is negative if the time is early.
func (r *ruler) lagOf(t time.Duration, p place) time.Duration { return t - r.timeOf(p) }

func (r *ruler) timeIn(b *feltBeat, part int) time.Duration {
	share := float64(part) / partsInBeat
	if g := r.grid; g.Swing > 0.5 && !r.inThrees(b) {
		pairs := float64(g.SwingUnit*b.eighths) / 4
		if pair, within := math.Modf(share * pairs); within == 0.5 {
			share = (pair + g.Swing) / pairs
		}
	}
	return b.start + time.Duration(share*float64(b.length()))
}

// usualLength returns the length of the middle one, by length, of some beats.
func usualLength(beats []feltBeat) time.Duration {
	lengths := make([]time.Duration, len(beats))
	for i := range beats {
		lengths[i] = beats[i].length()
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}
