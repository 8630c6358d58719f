package stats

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/take"
)

// Place returns where in the song a verdict falls. A stroke during the count-in falls at the start.
func Place(t *take.Take, v judge.Verdict) time.Duration { return max(t.SongTime(v.Time), t.From) }

// BarOf returns the bar, from 0, that a verdict falls in, or false if the take has no bars.
func BarOf(t *take.Take, v judge.Verdict) (int, bool) {
	if len(t.Bars) < 2 {
		return 0, false
	}
	after, _ := slices.BinarySearch(t.Bars, Place(t, v)+1)
	return min(max(after-1, 0), len(t.Bars)-2), true
}

// Stretch is a run of bars, and how it was played over every pass.
type Stretch struct {
	// First and Last are bars, counted from 0. From and To are the song times around them.
	First, Last int
	From, To    time.Duration
	// Section is the name of the section that holds them all, if one does and the song has others.
	Section string
	Tally   judge.Tally
	// Timing has a Count of zero, and no value, if every note was missed.
	Timing Spread
}

// Label names the bars as a player counts them: "bars 61–68".
func (s Stretch) Label() string {
	if s.First == s.Last {
		return fmt.Sprintf("bar %d", s.First+1)
	}
	return fmt.Sprintf("bars %d–%d", s.First+1, s.Last+1)
}

// Extent names what a take covered, unless that is the whole song once: "bars 5–8, 3 passes".
func Extent(t *take.Take) string {
	var parts []string
	first, ok := BarOf(t, judge.Verdict{Time: t.From})
	last, _ := BarOf(t, judge.Verdict{Time: t.To - 1})
	if ok && (first > 0 || last < len(t.Bars)-2) {
		parts = append(parts, Stretch{First: first, Last: last}.Label())
	}
	if t.Passes > 1 {
		parts = append(parts, fmt.Sprintf("%d passes", t.Passes))
	}
	return strings.Join(parts, ", ")
}

const (
	longestStretch = 8 // bars
	// leastLoss is how many notes' worth of accuracy a stretch must lose, beyond its share, to be singled out.
	leastLoss = 2
)

// Weakest returns the run of up to eight bars that lost the most accuracy beyond its share,
// or false if the take is too short, or no run stands out.
func Weakest(t *take.Take) (Stretch, bool) {
	all := sum(t.Verdicts, nil).Tally()
	if len(t.Bars) < 2 || all.Notes() < enoughHits {
		return Stretch{}, false
	}
	bars := make([]take.Figures, len(t.Bars)-1)
	for _, v := range t.Verdicts {
		bar, _ := BarOf(t, v)
		bars[bar].Add(v)
	}
	var s Stretch
	var most float64
	for first := range bars {
		var beyondShare float64
		for last := first; last < min(first+longestStretch, len(bars)); last++ {
			bar := bars[last].Tally()
			if last == first && bar.Notes() == 0 {
				break
			}
			beyondShare += (all.Accuracy() - bar.Accuracy()) * float64(bar.Notes()+bar.Strays)
			if beyondShare > most && bar.Notes() > 0 {
				most, s.First, s.Last = beyondShare, first, last
			}
		}
	}
	if most < leastLoss {
		return Stretch{}, false
	}
	figures := sum(t.Verdicts, func(v judge.Verdict) bool {
		bar, _ := BarOf(t, v)
		return bar >= s.First && bar <= s.Last
	})
	s.From, s.To, s.Tally = t.Bars[s.First], t.Bars[s.Last+1], figures.Tally()
	if section := (chart.Grid{Sections: t.Sections}).SectionOf(s.First); s.Last <= section.Last() && len(t.Sections) > 1 {
		s.Section = section.Name
	}
	s.Timing, _ = TimingOf(figures)
	return s, true
}

// Headline is the stretch's line on the results: "Bars 61–68 cost you the most".
func (s Stretch) Headline() string {
	bars := "B" + s.Label()[1:]
	if s.Section != "" {
		bars += " (" + s.Section + ")"
	}
	return bars + " cost you the most"
}

// Detail says in a sentence what went wrong there.
func (s Stretch) Detail() string {
	var faults []string
	if feel, _ := s.Timing.Feel(); feel != OnTheBeat {
		faults = append(faults, "played "+earlyOrLate(s.Timing.Mean))
	}
	if s.Tally.Missed > 0 {
		faults = append(faults, "missed "+count(s.Tally.Missed, "note"))
	}
	if s.Tally.Strays > 0 {
		faults = append(faults, "added "+count(s.Tally.Strays, "extra stroke"))
	}
	switch len(faults) {
	case 0:
		return fmt.Sprintf("There you hit every note, but only %d of %d were perfect.", s.Tally.Perfect, s.Tally.Notes())
	case 1:
		return fmt.Sprintf("There you %s.", faults[0])
	case 2:
		return fmt.Sprintf("There you %s and %s.", faults[0], faults[1])
	}
	return fmt.Sprintf("There you %s, %s and %s.", faults[0], faults[1], faults[2])
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// earlyOrLate words an offset: "24 ms early".
func earlyOrLate(offset time.Duration) string {
	return fmt.Sprintf("%.0f ms %s", Milliseconds(offset.Abs()), either(offset, "early", "late"))
}

func either(offset time.Duration, early, late string) string {
	if offset < 0 {
		return early
	}
	return late
}
