package editor

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/edit"
)

// Bar is a bar as a grid: beats that are cut into steps, with a cell for each lane at each step.
type Bar struct {
	From, To time.Duration
	Beats    []Beat
}

// Beat is a quarter note, or a group of eighths.
type Beat struct {
	Division Division
	Steps    []Step

	start, end time.Duration
	eighths    int
	// before holds the steps as they were until the division was changed, so that trying divisions loses nothing.
	before []Step
}

// Step is one column of a grid.
type Step struct {
	Time  time.Duration
	Cells [chart.NumLanes]Cell
}

// Cell is one drum at one step.
type Cell struct {
	On bool
	edit.Marks
	// offset is how much later than its step the song plays the note. It keeps a drummer's feel through an edit.
	offset time.Duration
}

// Division is the number of steps to a quarter note.
type Division int

// The divisions.
const (
	Triplets      Division = 3
	Sixteenths    Division = 4
	Sextuplets    Division = 6
	ThirtySeconds Division = 8
	// Twelfths hold triplets and sixteenths together.
	Twelfths Division = 12
)

var divisionLabels = map[Division]string{
	Triplets: "Triplets", Sixteenths: "16ths", Sextuplets: "Sextuplets", ThirtySeconds: "32nds", Twelfths: "Twelfths",
}

// Label returns the division's name on a screen.
func (d Division) Label() string { return divisionLabels[d] }

// divisionsOf lists the ways to cut a beat of so many eighths, the likeliest first.
func divisionsOf(eighths int, g chart.Grid) []Division {
	switch {
	case eighths != 2:
		return []Division{Sixteenths, Sextuplets, ThirtySeconds, Twelfths}
	case g.Shuffled():
		return []Division{Triplets, Sixteenths, Sextuplets, ThirtySeconds, Twelfths}
	}
	return []Division{Sixteenths, Triplets, Sextuplets, ThirtySeconds, Twelfths}
}

// emptyBar returns a bar of a song's grid, with no notes.
func emptyBar(g chart.Grid, index int) Bar {
	bar := g.Bars[index]
	b := Bar{From: g.Beats[bar.First], To: g.Beats[bar.First+bar.Beats]}
	for from := 0; from < bar.Beats; from += bar.Group(from) {
		first, count := bar.First+from, bar.Group(from)
		beat := Beat{start: g.Beats[first], end: g.Beats[first+count], eighths: count * 8 / bar.Unit()}
		b.Beats = append(b.Beats, beat.cut(divisionsOf(beat.eighths, g)[0], g))
	}
	return b
}

// barOf lays the notes that belong to a bar on its grid, cutting each beat as simply as its notes allow.
func barOf(g chart.Grid, index int, notes []chart.Note) Bar {
	b := emptyBar(g, index)
	for i, beat := range b.Beats {
		end := beat.end - beat.slack()
		count := slices.IndexFunc(notes, func(n chart.Note) bool { return n.Time >= end })
		if count < 0 || i == len(b.Beats)-1 {
			count = len(notes)
		}
		b.Beats[i], notes = beat.holding(notes[:count], g), notes[count:]
	}
	return b
}

// slack is how far from its step a note may be played and still be felt there.
func (b Beat) slack() time.Duration {
	const loosest = 42 * time.Millisecond
	return min(loosest, (b.end-b.start)/time.Duration(5*b.eighths))
}

// holding returns the beat with some notes. A division that fits them exactly comes before one that they are
// near to, unless it is the finest, which any playing is close to.
func (b Beat) holding(notes []chart.Note, g chart.Grid) Beat {
	const exact = 3 * time.Millisecond
	divisions := divisionsOf(b.eighths, g)
	for _, within := range [...]time.Duration{exact, b.slack()} {
		for _, division := range divisions[:len(divisions)-1] {
			cut := b.cut(division, g)
			if cut.place(notes) <= within {
				return cut
			}
		}
	}
	finest := b.cut(Twelfths, g)
	finest.place(notes)
	return finest
}

// cut returns the beat in empty steps. Straight steps follow the song's swing.
func (b Beat) cut(d Division, g chart.Grid) Beat {
	b.Division, b.Steps = d, make([]Step, int(d)*b.eighths/2)
	swung := g.Swing > 0.5 && !g.Shuffled() && d%3 != 0 && g.SwingUnit*b.eighths%4 == 0
	for i := range b.Steps {
		share := float64(i) / float64(len(b.Steps))
		if swung {
			pairs := float64(g.SwingUnit*b.eighths) / 4
			pair, within := math.Modf(share * pairs)
			share = (pair + 2*g.Swing*min(within, 0.5) + 2*(1-g.Swing)*max(within-0.5, 0)) / pairs
		}
		b.Steps[i].Time = b.start + time.Duration(math.Round(share*float64(b.end-b.start)))
	}
	return b
}

// place puts each note on its nearest step, and returns how far the furthest was.
// If two want one cell, the first has it, and the result is longer than any beat.
func (b Beat) place(notes []chart.Note) (furthest time.Duration) {
	for i := range notes {
		n, nearest := &notes[i], &b.Steps[0]
		for j := range b.Steps {
			if (b.Steps[j].Time - n.Time).Abs() < (nearest.Time - n.Time).Abs() {
				nearest = &b.Steps[j]
			}
		}
		if nearest.Cells[n.Lane].On {
			furthest = math.MaxInt64
			continue
		}
		nearest.Cells[n.Lane] = Cell{true, edit.MarksOf(n).Fit(n.Lane), n.Time - nearest.Time}
		furthest = max(furthest, (n.Time - nearest.Time).Abs())
	}
	return furthest
}

// redivided returns the beat in its next division, with each note moved to the nearest step.
func (b Beat) redivided(g chart.Grid) Beat {
	if b.before == nil {
		b.before = b.Steps
	}
	divisions := divisionsOf(b.eighths, g)
	next := b.cut(divisions[(slices.Index(divisions, b.Division)+1)%len(divisions)], g)
	if len(next.Steps) == len(b.before) {
		next.Steps = b.before
		return next
	}
	next.place(notesOf(b.before))
	for i := range next.Steps {
		for lane := range next.Steps[i].Cells {
			next.Steps[i].Cells[lane].offset = 0
		}
	}
	return next
}

func notesOf(steps []Step) (notes []chart.Note) {
	for _, step := range steps {
		for lane, cell := range step.Cells {
			if cell.On {
				n := chart.Note{Time: step.Time + cell.offset, Lane: chart.Lane(lane)}
				cell.Give(&n)
				notes = append(notes, n)
			}
		}
	}
	return notes
}

// Span returns the bar's notes at their times in the song.
func (b Bar) Span() edit.Span {
	s := edit.Span{From: b.From, To: b.To}
	for _, beat := range b.Beats {
		s.Notes = append(s.Notes, notesOf(beat.Steps)...)
	}
	return s
}

func (b Bar) clone() Bar {
	b.Beats = slices.Clone(b.Beats)
	for i := range b.Beats {
		b.Beats[i].Steps = slices.Clone(b.Beats[i].Steps)
	}
	return b
}

// matches reports whether two bars are cut alike, and all their cells pass a test.
func (b Bar) matches(other Bar, test func(a, b Cell) bool) bool {
	sameStep := func(x, y Step) bool { return slices.EqualFunc(x.Cells[:], y.Cells[:], test) }
	return slices.EqualFunc(b.Beats, other.Beats, func(x, y Beat) bool {
		return x.eighths == y.eighths && slices.EqualFunc(x.Steps, y.Steps, sameStep)
	})
}

func sameRhythm(a, b Cell) bool { return a.On == b.On && a.Open == b.Open }
func sameMarks(a, b Cell) bool  { return a.On == b.On && a.Marks == b.Marks }

// over returns the bar's pattern in the place of another bar of its meter, whose notes keep their own feel.
func (b Bar) over(other Bar, g chart.Grid) Bar {
	other.Beats = slices.Clone(other.Beats)
	for i, old := range other.Beats {
		beat := old.cut(b.Beats[i].Division, g)
		for j := range beat.Steps {
			for lane, cell := range b.Beats[i].Steps[j].Cells {
				cell.offset = 0
				if old.Division == beat.Division {
					cell.offset = old.Steps[j].Cells[lane].offset
				}
				beat.Steps[j].Cells[lane] = cell
			}
		}
		other.Beats[i] = beat
	}
	return other
}
