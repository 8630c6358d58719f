package arrange

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// difficultySteps are the efforts a second at which each difficulty above 1 begins. Each level has a scale of
// its own, since on one that reaches the hardest Expert charts nine in ten Easy ones would be 1.
var difficultySteps = [chart.NumLevels][4]float64{
	chart.Easy:   {2.9, 3.4, 3.9, 4.4},
	chart.Medium: {4.5, 5.5, 6.8, 8},
	chart.Hard:   {4.5, 7, 9, 11},
	chart.Expert: {4.5, 7.5, 11, 16},
}

func difficulty(c *chart.Chart, g chart.Grid) int {
	if len(c.Notes) == 0 {
		return 0
	}
	steps, _ := slices.BinarySearch(difficultySteps[c.Level][:], effort(c, g))
	return 1 + steps
}

// effort is the work a second in the harder half of the bars that the part plays in.
func effort(c *chart.Chart, g chart.Grid) float64 {
	work := map[int]float64{}
	for _, n := range c.LeftOut {
		work[g.BarAt(n.Time)] = 0
	}
	var hand, foot chart.Note
	hand.Time, foot.Time = -time.Hour, -time.Hour
	for moment := range series.Runs(c.Notes, func(a, b chart.Note) bool { return a.Time == b.Time }) {
		at := moment[0].Time
		_, share := math.Modf(g.BeatAt(at) + 0.01)
		offbeat := share > 0.1
		var w float64
		for _, n := range moment {
			if n.Lane == chart.Kick && !c.Keyed {
				w += footWork(at-foot.Time, offbeat, len(moment) == 1)
				foot = n
			} else {
				w += handWork(n, hand)
				hand = n
			}
		}
		work[g.BarAt(at)] += w
	}
	rates := make([]float64, 0, len(work))
	for bar, w := range work {
		rates = append(rates, w/max((g.BarTime(bar+1)-g.BarTime(bar)).Seconds(), 1))
	}
	slices.Sort(rates)
	harder := rates[len(rates)/2:]
	var sum float64
	for _, rate := range harder {
		sum += rate
	}
	return sum / float64(len(harder))
}

// footWork grows with speed, and with how little the hands help to place the kick.
func footWork(since time.Duration, offbeat, alone bool) float64 {
	work := 1 + haste(since, 250*ms)
	if offbeat {
		work += 0.4
		if alone {
			work += 0.6
		}
	}
	return work
}

// handWork grows with speed, and with moving about the kit or the keyboard.
func handWork(n, last chart.Note) float64 {
	if n.Time == last.Time {
		return 0.6
	}
	work := 1 + haste(n.Time-last.Time, 130*ms)
	if leap := math.Abs(float64(n.Key) - float64(last.Key)); leap > 0 {
		work += 0.4 + min(leap, 12)/24
	} else if n.Lane != last.Lane && !n.Lane.KeepsTime() && n.Lane != chart.Snare || n.Open != last.Open {
		work += 0.4
	}
	if n.Dynamic == chart.Ghost && !n.Lane.Cymbal() {
		work += 0.3
	}
	return work
}

// haste is how far a gap falls short of a comfortable one.
func haste(gap, comfortable time.Duration) float64 {
	return min(max(float64(comfortable)/float64(gap)-1, 0), 1.5)
}
