// Package practice holds what the player has chosen to work on in each song, and the round that follows from it.
package practice

import (
	"cmp"
	"slices"
	"strconv"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/store"
)

// Plans are the player's choices for practice, as they were left.
type Plans struct {
	Aids Aids `json:"aids"`
	// Songs are by a song's identity and a part's number: "ID/0".
	Songs map[string]Spot `json:"songs"`
}

// Aids go with the player from song to song.
type Aids struct {
	Loop bool `json:"loop"`
	// TrainTo is the speed that the trainer works up to, or zero for no trainer.
	TrainTo float64 `json:"train_to"`
	// ClickBars are heard and then SilentBars are not, in turn. With no ClickBars there is no click.
	ClickBars  int `json:"click_bars"`
	SilentBars int `json:"silent_bars"`
	// Guide is the volume of the notes that the player is to play.
	Guide float64 `json:"guide"`
}

// A Spot is what is being worked on in one part of a song. Bars count from 1.
type Spot struct {
	First   int         `json:"first_bar"`
	Last    int         `json:"last_bar"`
	Speed   float64     `json:"speed"`
	Resting chart.Lanes `json:"resting_lanes"`
}

const (
	// LoudestGuide keeps the guide softer than the player's own strokes.
	LoudestGuide = 0.6

	usualSpeed = 0.8
	usualBars  = 4
)

// migrations lead from each stored version of the plans to the next.
var migrations = []store.Migration{
	// Release 0.1.0 saved every aid. These were its defaults.
	store.DropDefaults(`{
		"aids.loop": true, "aids.train_to": 0, "aids.click_bars": 1, "aids.silent_bars": 0, "aids.guide": 0
	}`),
}

// DefaultPlans returns those of a player who has chosen nothing.
func DefaultPlans() Plans { return Plans{Aids: Aids{Loop: true, ClickBars: 1}} }

// Open returns the document of a store's plans.
func Open(s *store.Store) *store.Doc[Plans] {
	return store.NewDoc(s, "practice", DefaultPlans(), migrations...)
}

// Repair brings edited values back into range.
func (p *Plans) Repair() {
	aids := &p.Aids
	aids.Guide, aids.TrainTo = clamp(aids.Guide, 0, LoudestGuide), clamp(aids.TrainTo, 0, round.MaxSpeed)
	aids.ClickBars, aids.SilentBars = max(aids.ClickBars, 0), max(aids.SilentBars, 0)
}

func key(song string, part chart.Part) string { return song + "/" + strconv.Itoa(int(part)) }

// Spot returns the bars last worked on in a chart of a song, or else a few from its first note.
func (p Plans) Spot(song string, c *chart.Chart, g chart.Grid) Spot {
	spot, known := p.Songs[key(song, c.Part)]
	if !known {
		spot = Spot{First: 1, Speed: usualSpeed}
		if len(c.Notes) > 0 {
			spot.First = g.BarAt(c.Notes[0].Time) + 1
		}
		spot.Last = spot.First + usualBars - 1
	}
	return spot.Within(max(len(g.Bars), 1))
}

// Remember keeps the choices for a part of a song.
func (p *Plans) Remember(song string, part chart.Part, plan Plan) {
	if p.Songs == nil {
		p.Songs = map[string]Spot{}
	}
	p.Aids, p.Songs[key(song, part)] = plan.Aids, plan.Spot
}

// Within keeps a spot to a song of so many bars, which may have been counted differently since.
func (s Spot) Within(bars int) Spot {
	s.First = clamp(s.First, 1, bars)
	s.Last, s.Speed = clamp(s.Last, s.First, bars), clamp(s.Speed, round.MinSpeed, round.MaxSpeed)
	return s
}

// Moved returns the spot that many times its own length further on, as far as the song allows.
func (s Spot) Moved(times, bars int) Spot {
	by := clamp(times*(s.Last-s.First+1), 1-s.First, bars-s.Last)
	s.First, s.Last = s.First+by, s.Last+by
	return s
}

// ToSection returns the spot on the next whole section, or for a way of -1 the one before, going round at the ends.
// A spot that is not a whole section first becomes the one that it starts in.
func (s Spot) ToSection(way int, sections []chart.Section) Spot {
	i := slices.IndexFunc(sections, func(section chart.Section) bool { return section.Last() >= s.First-1 })
	if i < 0 {
		return s
	}
	if sections[i].First == s.First-1 && sections[i].Last() == s.Last-1 {
		i = (i + way + len(sections)) % len(sections)
	}
	s.First, s.Last = sections[i].First+1, sections[i].Last()+1
	return s
}

func clamp[T cmp.Ordered](v, low, high T) T { return min(max(v, low), high) }
