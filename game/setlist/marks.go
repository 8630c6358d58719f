package setlist

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/skill"
	"drumhero/game/take"
)

// A Mark says how far a player has come with an item.
type Mark struct {
	// Played reports a take of all of it, of which Best is the highest accuracy.
	Played, Reached bool
	Best            float64
}

// A Loader opens a take by its ID, as take.History.Load does.
type Loader func(id string) (*take.Take, error)

// Marks returns a mark for each item, from one player's takes. Those of some bars have to be opened.
func (l List) Marks(history []take.Summary, load Loader) []Mark {
	marks := make([]Mark, len(l.Items))
	for t := range history {
		s := &history[t]
		if s.Started.Before(l.Since) {
			continue
		}
		for n, item := range l.Items {
			if item.askedFor(&s.Header) && item.coveredBy(s, load) {
				marks[n].add(item, s)
			}
		}
	}
	return marks
}

func (m *Mark) add(item Item, s *take.Summary) {
	accuracy := s.Tally.Accuracy()
	reached := accuracy >= item.Target
	if item.TakesAPass() {
		reached = s.Result.Standing > skill.NotPassed
	}
	*m = Mark{Played: true, Reached: m.Reached || reached, Best: max(m.Best, accuracy)}
}

// askedFor reports whether a take is the player's own of the item's drums, no easier or slower than was asked.
func (i Item) askedFor(t *take.Header) bool {
	const rounding = 1e-6
	byHand := (t.Mode == take.Play || t.Mode == take.Practice) && !t.Guest && t.Tally.Hits() > 0
	return byHand && t.Song == i.Song && t.Part == chart.Drums && t.Resting == 0 &&
		t.Level >= i.LevelFor(chart.Easy) && t.Speed >= i.Speed-rounding
}

// coveredBy reports whether a take is of just the item's bars, and as many times over.
func (i Item) coveredBy(s *take.Summary, load Loader) bool {
	if i.First == 0 {
		return s.Mode == take.Play && s.Finished
	}
	enough := s.Passes > i.Passes || s.Passes == i.Passes && s.Finished
	if s.Mode != take.Practice || !enough {
		return false
	}
	t, err := load(s.ID)
	if err != nil || len(t.Bars) < 2 {
		return false
	}
	bars := practice.Bars(t.Bars)
	return bars.At(t.From) == min(i.First, bars.Count()) && bars.At(t.To-1) == min(i.Last, bars.Count())
}

// Next returns the first item that has not been played, or else the first that has not been reached, or else -1.
func Next(marks []Mark) int {
	unplayed := slices.IndexFunc(marks, func(m Mark) bool { return !m.Played })
	if unplayed >= 0 {
		return unplayed
	}
	return slices.IndexFunc(marks, func(m Mark) bool { return !m.Reached })
}

// Reached counts the items that are ticked off.
func Reached(marks []Mark) (count int) {
	for _, m := range marks {
		if m.Reached {
			count++
		}
	}
	return count
}
