package chart

import (
	"cmp"
	"slices"
	"sync"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// Source is what charts are made from.
type Source struct {
	Song       *timeline.Song
	Sounds     []drums.Sound
	Adjustment Adjustment
	// Tuning returns what to add to a sound's written notes to get the MIDI keys that are heard.
	// Only melodic parts need it.
	Tuning func(timeline.SoundID) float64
}

// Arrangement is a song's beat, and the maker of its charts. Any goroutine may call its methods.
type Arrangement struct {
	Grid Grid

	source Source
	clock  rowClock
	// beatRows is Grid.Beats counted in rows, which swing does not bend.
	beatRows []float64
	kit      func() kitPart

	mu     sync.Mutex
	charts map[Options]*Chart
}

// Arrange finds a song's beat.
func Arrange(source Source) *Arrangement {
	a := &Arrangement{source: source, clock: newRowClock(source.Song), charts: map[Options]*Chart{}}
	hits := a.drumHits()
	a.layGrid(findPhrases(a.clock, a.pulse(hits)))
	onsets := a.onsets(hits)
	a.Grid.Swing, a.Grid.SwingUnit = a.swing(onsets)
	a.Grid.Compound = a.compound(onsets)
	a.kit = sync.OnceValue(func() kitPart { return a.kitPart(hits) })
	return a
}

// Chart returns one part at one level. The chart is shared, and must not be changed.
func (a *Arrangement) Chart(o Options) *Chart {
	if o.Pads == 0 {
		o.Pads = AllLanes
	}
	o.Level = min(o.Level, Expert)
	o.Keyed = o.Keyed && o.Part != Drums

	a.mu.Lock()
	defer a.mu.Unlock()
	if c := a.charts[o]; c != nil {
		return c
	}
	c := &Chart{Part: o.Part, Level: o.Level, Keyed: o.Keyed, AsWritten: o.AsWritten}
	if o.Part == Drums {
		a.chartDrums(c, o.Pads)
	} else {
		a.chartMelody(c, o.Pads)
	}
	c.rest(o.Resting)
	for _, n := range c.Notes {
		c.Lanes = c.Lanes.With(n.Lane)
	}
	c.Difficulty = difficulty(c, a.Grid)
	a.charts[o] = c
	return c
}

// rest leaves some lanes' notes to the backing.
func (c *Chart) rest(lanes Lanes) {
	if lanes == 0 {
		return
	}
	resting := func(n Note) bool { return lanes.Has(n.Lane) }
	for _, n := range c.Notes {
		if resting(n) {
			c.LeftOut = append(c.LeftOut, n)
		}
	}
	c.Notes = slices.DeleteFunc(c.Notes, resting)
	slices.SortStableFunc(c.LeftOut, byTime)
}

func byTime(a, b Note) int {
	return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Lane, b.Lane))
}
