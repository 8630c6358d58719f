// Package arrange makes charts. It finds a song's form and the beat that its drums play, writes a drummer's
// part for each level from them, and folds melodic parts onto keys or pads. docs/charts.md gives the rules.
package arrange

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"drumhero/game/beat"
	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// Source is what charts are made from.
type Source struct {
	Song       *timeline.Song
	Sounds     []drums.Sound
	Adjustment chart.Adjustment
	// Tuning returns what to add to a sound's written keys to get the MIDI keys that are heard.
	Tuning func(timeline.SoundID) float64
	// KnownDrums reports that the file says which drum each voice is, and that each is a real stroke.
	// No drum is then given another's part, no soft stroke is taken for an echo, and each note keeps its own time.
	KnownDrums bool
	// AsWritten reports that no chart may add a note, as the song is an exercise.
	AsWritten bool
	// Grid, if it is not nil, is the song's beat and form as its score states them.
	Grid *chart.Grid
	// Sticking, if it is not nil, returns the hand that plays the first lane that is struck at a time.
	Sticking func(time.Duration) chart.Hand
	// Edits are laid over the drum part once it has been arranged.
	Edits edit.Edits
}

// Arrangement is a song's beat and form, and the maker of its charts. Any goroutine may call its methods.
type Arrangement struct {
	Grid chart.Grid

	source Source
	ruler  ruler
	band   band
	kit    func() *kit
	pedal  []*stroke
	// arranged and asWritten are the drum part with and without added notes.
	arranged, asWritten func() *drumPart

	mu     sync.Mutex
	charts map[chart.Options]*chart.Chart
}

// New finds a song's beat and its sections.
func New(source Source) *Arrangement {
	a := &Arrangement{source: source, charts: map[chart.Options]*chart.Chart{}}
	hits := a.drumHits()
	if source.Grid != nil {
		a.Grid = *source.Grid
	} else {
		a.Grid = beat.Find(source.Song, source.Sounds, beatStrokes(hits), source.Adjustment)
	}
	a.ruler = newRuler(a.Grid)
	for i := range hits {
		hits[i].place = a.ruler.placeOfHit(&hits[i])
	}
	a.band, a.pedal = a.listen(), a.pedalStrokes(hits)
	if len(a.Grid.Sections) == 0 {
		a.Grid.Sections = a.findSections(hits)
	}
	a.kit = sync.OnceValue(func() *kit { return a.newKit(hits) })
	a.arranged = sync.OnceValue(func() *drumPart { return a.newDrumPart(true) })
	a.asWritten = sync.OnceValue(func() *drumPart { return a.newDrumPart(false) })
	return a
}

// Chart returns one part at one level. The chart is shared, and must not be changed.
func (a *Arrangement) Chart(o chart.Options) *chart.Chart {
	if o.Pads == 0 {
		o.Pads = chart.AllLanes
	}
	o.Level = min(o.Level, chart.Expert)
	o.Keyed = o.Keyed && o.Part != chart.Drums
	o.AsWritten = o.AsWritten && o.Part == chart.Drums && !a.source.AsWritten

	a.mu.Lock()
	defer a.mu.Unlock()
	if c := a.charts[o]; c != nil {
		return c
	}
	c := &chart.Chart{Part: o.Part, Level: o.Level, Keyed: o.Keyed, AsWritten: o.AsWritten}
	if o.Part == chart.Drums {
		a.chartDrums(c, o.Pads)
		a.chartPedal(c, o.Pads)
	} else {
		a.chartMelody(c, o.Pads)
	}
	rest(c, o.Resting)
	for _, n := range c.Notes {
		c.Lanes = c.Lanes.With(n.Lane)
	}
	c.Difficulty = a.difficulty(c)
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
		if resting(n) && !n.Added {
			c.LeftOut = append(c.LeftOut, n)
		}
	}
	c.Notes = slices.DeleteFunc(c.Notes, resting)
	slices.SortStableFunc(c.LeftOut, byTime)
}

func byTime(a, b chart.Note) int {
	return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Lane, b.Lane))
}
