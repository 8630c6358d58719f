package take

import (
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/skill"
)

// Summary is a take without its strokes: enough to list it and to chart progress.
type Summary struct {
	Header
	// All covers every verdict, and Drums those of each lane.
	All   Figures
	Drums [chart.NumLanes]Figures
	// Result is how it went as a lesson.
	Result skill.Result
}

// Figures are sums over verdicts, from which accuracy and timing follow. The zero Figures is empty.
type Figures struct {
	Perfect, Good, OK, Missed, Strays, Neutral int
	// Mean is the mean of the hits' offsets, in nanoseconds, and Squares the sum of their squared distances from it.
	Mean, Squares float64
}

// Add counts one verdict.
func (f *Figures) Add(v judge.Verdict) {
	switch v.Grade {
	case judge.Perfect:
		f.Perfect++
	case judge.Good:
		f.Good++
	case judge.OK:
		f.OK++
	case judge.Miss:
		f.Missed++
	case judge.Stray:
		f.Strays++
	case judge.Neutral:
		f.Neutral++
	case judge.Pending:
	}
	if v.Grade.Hit() { // Welford's update
		offset := float64(v.Offset)
		distance := offset - f.Mean
		f.Mean += distance / float64(f.Tally().Hits())
		f.Squares += distance * (offset - f.Mean)
	}
}

// Merge counts the verdicts behind other too.
func (f *Figures) Merge(other Figures) {
	ours, theirs := float64(f.Tally().Hits()), float64(other.Tally().Hits())
	if theirs > 0 {
		distance := other.Mean - f.Mean
		f.Mean += distance * theirs / (ours + theirs)
		f.Squares += other.Squares + distance*distance*ours*theirs/(ours+theirs)
	}
	f.Perfect += other.Perfect
	f.Good += other.Good
	f.OK += other.OK
	f.Missed += other.Missed
	f.Strays += other.Strays
	f.Neutral += other.Neutral
}

// Tally returns the counts, without a score or a streak.
func (f Figures) Tally() judge.Tally {
	return judge.Tally{Perfect: f.Perfect, Good: f.Good, OK: f.OK, Missed: f.Missed, Strays: f.Strays, Neutral: f.Neutral}
}

// Summary sums the take up.
func (t *Take) Summary() Summary {
	s := Summary{Header: t.Header, Result: t.LessonResult()}
	for _, v := range t.Verdicts {
		s.All.Add(v)
		if v.Lane < chart.NumLanes {
			s.Drums[v.Lane].Add(v)
		}
	}
	return s
}
