package arrange

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// difficultySteps are the efforts at which each difficulty above 1 begins. Each level has a scale of
// its own, since on one that reaches the hardest Expert charts nine in ten Easy ones would be 1.
var difficultySteps = [chart.NumLevels][4]float64{
	chart.Easy:   {1.12, 1.4, 1.7, 2.1},
	chart.Medium: {1.8, 2.3, 2.9, 3.6},
	chart.Hard:   {1.95, 3, 4.5, 6.2},
	chart.Expert: {2, 3.5, 5.5, 8.5},
}

func (a *Arrangement) difficulty(c *chart.Chart) int {
	if len(c.Notes) == 0 {
		return 0
	}
	steps, _ := slices.BinarySearch(difficultySteps[c.Level][:], a.effort(c))
	return 1 + steps
}

// effort is the work a second in the harder half of the bars that the part plays in. As for a teacher,
// the number of notes counts for less than where they fall, how fast they come and how often the pattern changes.
func (a *Arrangement) effort(c *chart.Chart) float64 {
	const newPattern, oddMeter, remembered = 1.2, 1.5, 4
	type moment struct {
		notes []chart.Note
		place
	}
	var all []moment
	for notes := range series.Runs(c.Notes, func(a, b chart.Note) bool { return b.Time-a.Time <= oneMoment }) {
		all = append(all, moment{notes, a.ruler.placeOf(notes[0].Time)})
	}
	player := limbs{melodic: c.Part != chart.Drums}
	player.hand.Time, player.foot.Time = -time.Hour, -time.Hour
	var rates []float64
	var patterns []int
	for bar := range series.Runs(all, func(a, b moment) bool { return a.bar == b.bar }) {
		var work float64
		pattern := 0 // a hash of what is played where
		for _, m := range bar {
			work += player.play(m.notes, m.depth())
			pattern = 31*pattern + int(m.step)
			for _, n := range m.notes { // Their order is left out, as a human's limbs land in any.
				pattern += (int(n.Key) + 1) << (8 + 4*n.Lane)
			}
		}
		work += newPattern * float64(one(!slices.Contains(patterns[max(len(patterns)-remembered, 0):], pattern)))
		patterns = append(patterns, pattern)
		index := bar[0].bar
		if beats := a.Grid.Bars[index].Beats; beats > 4 && beats%2 == 1 {
			work += oddMeter
		}
		rates = append(rates, work/max((a.Grid.BarTime(index+1)-a.Grid.BarTime(index)).Seconds(), 1))
	}
	slices.Sort(rates)
	harder := rates[len(rates)/2:]
	var sum float64
	for _, rate := range harder {
		sum += rate
	}
	return sum / float64(len(harder))
}

// limbs remembers what a player's hands and foot played last.
type limbs struct {
	hand, foot chart.Note
	melodic    bool
}

// The work of placing a kick, and a stroke on a drum, at each depth in the bar.
var (
	footWork = [...]float64{onEighth: 0.6, onSixteenth: 2, offGrid: 2.2}
	drumWork = [...]float64{onEighth: 0.3, onSixteenth: 0.6, offGrid: 0.8}
)

// play returns the work of one moment's notes.
func (l *limbs) play(notes []chart.Note, at depth) float64 {
	const perMoment, perNote, thirdLimb = 0.15, 0.15, 0.2
	work := perMoment + perNote*float64(len(notes)) + thirdLimb*float64(one(len(notes) > 2))
	before := l.hand
	for _, n := range notes {
		if n.Lane.Foot() && !l.melodic {
			work += footWork[at] + haste(n.Time-l.foot.Time, 260*ms)
			l.foot = n
		} else {
			work += handWork(n, before, at)
			l.hand = n
		}
	}
	if l.hand.Time != before.Time {
		work += 0.6 * haste(l.hand.Time-before.Time, 190*ms)
	}
	return work
}

// handWork grows with syncopation, with control of the stick, and with moving about the kit or the keyboard.
func handWork(n, last chart.Note, at depth) (work float64) {
	if !n.Lane.KeepsTime() || n.Key != 0 {
		work += drumWork[at] + 0.5*float64(n.Grace) + 0.4*float64(one(n.Dynamic == chart.Ghost))
	}
	moves := n.Lane != last.Lane && !n.Lane.KeepsTime() && n.Lane != chart.Snare
	if leap := math.Abs(float64(n.Key) - float64(last.Key)); leap > 0 {
		work += 0.2 + min(leap, 12)/24
	} else if moves || n.Open {
		work += 0.4
	}
	return work
}

// haste is how far a gap falls short of a comfortable one.
func haste(gap, comfortable time.Duration) float64 {
	return min(max(float64(comfortable)/float64(gap)-1, 0), 1.5)
}
