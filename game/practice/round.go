package practice

import (
	"sort"
	"time"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
)

// Bars holds the time of each of a song's bars, and then the song's end. There is at least one bar.
type Bars []time.Duration

// BarsOf returns a song's bars.
func BarsOf(s *song.Song) Bars {
	grid := s.Grid()
	bars := make(Bars, max(len(grid.Bars), 1)+1)
	for i := range bars {
		bars[i] = min(grid.BarTime(i), s.Seq.Duration())
	}
	return bars
}

// Count returns how many bars there are.
func (b Bars) Count() int { return len(b) - 1 }

// At returns the number, from 1, of the bar that a time in the song falls in.
func (b Bars) At(t time.Duration) int {
	begun := sort.Search(len(b), func(i int) bool { return b[i] > t })
	return clamp(begun, 1, b.Count())
}

// Times returns when a spot begins and ends.
func (b Bars) Times(s Spot) (from, to time.Duration) { return b[s.First-1], b[s.Last] }

// Notes counts those of a chart that one pass of a spot asks for.
func (b Bars) Notes(s Spot, c *chart.Chart) (count int) {
	from, to := b.Times(s)
	for i := range c.Notes {
		n := &c.Notes[i]
		if n.Time >= from && n.Time < to && !s.Resting.Has(n.Lane) {
			count++
		}
	}
	return count
}

// A Plan is what to practice, and how.
type Plan struct {
	Spot
	Aids
}

// Again returns the plan with the bars, the speed and the drums of a practice take.
func (p Plan) Again(t *take.Header, bars Bars) Plan {
	p.Spot = Spot{First: bars.At(t.From), Last: bars.At(t.To - 1), Speed: t.Speed, Resting: t.Resting}
	p.Spot = p.Within(bars.Count())
	p.Loop = p.Loop || t.Passes > 1
	return p
}

// Slowly returns the plan that loops a stretch of a take, at a speed at which it can be learned.
func (p Plan) Slowly(t *take.Header, from, to time.Duration, bars Bars) Plan {
	p.Spot = Spot{First: bars.At(from), Last: bars.At(to - 1), Speed: min(t.Speed, usualSpeed), Resting: t.Resting}
	p.Spot = p.Within(bars.Count())
	p.Loop = true
	return p
}

// Config turns a round of a whole song, for one seat, into the round that the plan asks for.
func (p Plan) Config(c round.Config, bars Bars) round.Config {
	seat := c.Seats[0]
	seat.Options.Resting = 0
	seat.Options.Resting = p.Resting & c.Song.Chart(seat.Options).Lanes
	c.Seats = []round.Seat{seat}
	c.Mode = take.Practice
	c.Speed = p.Speed
	c.Click = p.click()
	c.Guide = float32(p.Guide)
	c.Span.From, c.Span.To = bars.Times(p.Spot)
	c.Span.Passes = 1
	if p.Loop {
		c.Span.Passes = chart.Endless
	}
	return c
}

func (aids Aids) click() round.Click {
	if aids.ClickBars == 0 {
		return round.Click{When: round.Never}
	}
	return round.Click{When: round.Always, HeardBars: aids.ClickBars, SilentBars: aids.SilentBars}
}
