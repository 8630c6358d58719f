package judge

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
)

// Recorded stands in for the judge in a replay. It gives out the verdicts of a take as their times come,
// and decides nothing, so a replay is the same under any later rules.
type Recorded struct {
	targets Targets
	// calls are the verdicts in the order in which they were reached, of which next have been given.
	calls []call
	next  int
	// grades are by target index.
	grades       []Grade
	tally, final Tally
}

type call struct {
	at     time.Duration
	grade  Grade
	target int
}

// NewRecorded returns the record of a take: the chart that it was played on, its verdicts and their tally.
func NewRecorded(c *chart.Chart, rules Rules, verdicts []Verdict, final Tally) *Recorded {
	r := &Recorded{targets: NewTargets(c, rules), final: final}
	for _, v := range verdicts {
		made := call{at: v.Time, grade: v.Grade, target: none}
		if v.OfNote() {
			made.at += rules.inSong(v.Offset)
			made.target = r.targets.nearest(v.Time, func(t Target) bool {
				return t.Duty == Asked && t.Note.Lane == v.Lane && t.Note.Key == v.Key
			})
		}
		if v.Grade == Miss {
			made.at = r.targets.Closes(v.Time)
		}
		r.calls = append(r.calls, made)
	}
	slices.SortStableFunc(r.calls, func(a, b call) int { return cmp.Compare(a.at, b.at) })
	return r
}

// Targets returns the notes of the take's chart.
func (r *Recorded) Targets() Targets { return r.targets }

// Outcome returns a ruling that was made at a run-on time, with its note. Any goroutine may call it.
func (r *Recorded) Outcome(t time.Duration, ruling Ruling) Outcome {
	outcome := Outcome{Ruling: ruling}
	if ruling.Number > 0 {
		outcome.Index = r.targets.nearest(t, func(target Target) bool { return target.Number == ruling.Number })
		outcome.Target, _ = r.targets.At(outcome.Index)
	}
	return outcome
}

// Post fills a scoreboard with the verdicts that had been reached by a run-on time, which never goes back.
func (r *Recorded) Post(b *Scoreboard, t time.Duration) {
	for ; r.next < len(r.calls) && r.calls[r.next].at <= t; r.next++ {
		made := r.calls[r.next]
		r.tally.Add(made.grade)
		for len(r.grades) <= made.target {
			r.grades = append(r.grades, Pending)
		}
		if made.target != none {
			r.grades[made.target] = made.grade
		}
	}
	if r.next == len(r.calls) {
		r.tally = r.final
	}
	b.targets, b.tally, b.closed = r.targets, r.tally, math.MaxInt
	b.first = max(len(r.grades)-len(b.grades), 0)
	clear(b.grades[copy(b.grades[:], r.grades[b.first:]):])
}
