// Package arrange makes charts: it decides which of a song's voices are notes, on which lane each is played,
// and which of them each level asks for.
package arrange

import (
	"cmp"
	"slices"
	"sync"

	"drumhero/game/beat"
	"drumhero/game/chart"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// Source is what charts are made from.
type Source struct {
	Song       *timeline.Song
	Sounds     []drums.Sound
	Adjustment chart.Adjustment
	// Tuning returns what to add to a sound's written notes to get the MIDI keys that are heard.
	// Only melodic parts need it.
	Tuning func(timeline.SoundID) float64
}

// Arrangement is a song's beat, and the maker of its charts. Any goroutine may call its methods.
type Arrangement struct {
	Grid chart.Grid

	source Source
	// beatRows is Grid.Beats counted in rows, which swing does not bend.
	beatRows []float64
	kit      func() kitPart

	mu     sync.Mutex
	charts map[chart.Options]*chart.Chart
}

// New finds a song's beat.
func New(source Source) *Arrangement {
	a := &Arrangement{source: source, charts: map[chart.Options]*chart.Chart{}}
	hits := a.drumHits()
	a.Grid = beat.Find(source.Song, source.Sounds, beatStrokes(hits), source.Adjustment)
	for _, t := range a.Grid.Beats {
		a.beatRows = append(a.beatRows, a.Grid.RowAt(t))
	}
	a.kit = sync.OnceValue(func() kitPart { return a.kitPart(hits) })
	return a
}

// Chart returns one part at one level. The chart is shared, and must not be changed.
func (a *Arrangement) Chart(o chart.Options) *chart.Chart {
	if o.Pads == 0 {
		o.Pads = chart.AllLanes
	}
	o.Level = min(o.Level, chart.Expert)
	o.Keyed = o.Keyed && o.Part != chart.Drums

	a.mu.Lock()
	defer a.mu.Unlock()
	if c := a.charts[o]; c != nil {
		return c
	}
	c := &chart.Chart{Part: o.Part, Level: o.Level, Keyed: o.Keyed, AsWritten: o.AsWritten}
	if o.Part == chart.Drums {
		a.chartDrums(c, o.Pads)
	} else {
		a.chartMelody(c, o.Pads)
	}
	rest(c, o.Resting)
	for _, n := range c.Notes {
		c.Lanes = c.Lanes.With(n.Lane)
	}
	c.Difficulty = difficulty(c, a.Grid)
	a.charts[o] = c
	return c
}

// rest leaves some lanes' notes to the backing.
func rest(c *chart.Chart, lanes chart.Lanes) {
	if lanes == 0 {
		return
	}
	resting := func(n chart.Note) bool { return lanes.Has(n.Lane) }
	for _, n := range c.Notes {
		if resting(n) {
			c.LeftOut = append(c.LeftOut, n)
		}
	}
	c.Notes = slices.DeleteFunc(c.Notes, resting)
	slices.SortStableFunc(c.LeftOut, byTime)
}

func byTime(a, b chart.Note) int {
	return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Lane, b.Lane))
}
