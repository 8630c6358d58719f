package judge

import (
	"cmp"
	"slices"
	"time"
)

// none stands for no entry, or no target.
const none = -1

// ledger holds a judge's verdicts, and which of them holds each target.
type ledger struct {
	// entries are in the order in which they were reached, which is the order of the streak.
	entries []entry
	// holders has, by target index, one more than the index of the entry that took or missed the target.
	holders []int32
	// closed is the index of the first target that may still be hit, and marked is past the last that has an entry.
	closed, marked int
	tally          Tally
	// settled is the tally of the entries before settledTo, so that a change to a recent one recounts only a few.
	settled   Tally
	settledTo int
}

// entry is a verdict with the stroke that earned it, if any. One that has been taken back is Pending.
type entry struct {
	Verdict
	stroke
	// target is the index of the one that the entry holds, or none.
	target int
	// otherwise is the excuse that the stroke has if it loses its target.
	otherwise Excuse
}

// unsettled is how many of the latest entries are expected to change.
const unsettled = 64

func newLedger(targets int) ledger {
	return ledger{entries: make([]entry, 0, 2*targets+unsettled), holders: make([]int32, targets)}
}

// holder returns the entry that holds a target, or none.
func (l *ledger) holder(target int) int {
	if target >= len(l.holders) {
		return none
	}
	return int(l.holders[target]) - 1
}

// grade returns what has become of a target.
func (l *ledger) grade(target int) Grade {
	holder := l.holder(target)
	if holder == none {
		return Pending
	}
	return l.entries[holder].Grade
}

func (l *ledger) add(e entry) {
	l.entries = append(l.entries, e)
	if e.target != none {
		for len(l.holders) <= e.target {
			l.holders = append(l.holders, 0)
		}
		l.holders[e.target] = int32(len(l.entries))
		l.marked = max(l.marked, e.target+1)
	}
	l.tally.Add(e.Grade)
	for ; l.settledTo < len(l.entries)-unsettled; l.settledTo++ {
		l.settled.Add(l.entries[l.settledTo].Grade)
	}
}

// revise gives an entry another verdict, and frees its target. The streak after it is counted again.
func (l *ledger) revise(index int, v Verdict) {
	e := &l.entries[index]
	if e.target != none {
		l.holders[e.target] = 0
	}
	e.Verdict, e.target = v, none
	if index < l.settledTo {
		l.settled, l.settledTo = Tally{}, 0
	}
	l.tally = l.settled
	for i := l.settledTo; i < len(l.entries); i++ {
		l.tally.Add(l.entries[i].Grade)
	}
}

// firstSince returns an index before which no entry is of a time from t on.
func (l *ledger) firstSince(t time.Duration) int {
	const disorder = 2 * time.Second // An entry is never this much earlier than one before it.
	first := len(l.entries)
	for first > 0 && (l.entries[first-1].Grade == Pending || l.entries[first-1].Time+disorder >= t) {
		first--
	}
	return first
}

// Verdicts returns the verdicts from one run-on time on, in order of time, as they will stand at
// another if no stroke comes first. It takes time in proportion to their number.
func (j *Judge) Verdicts(from, at time.Duration) []Verdict {
	var verdicts []Verdict
	for _, e := range j.ledger.entries[j.ledger.firstSince(from):] {
		if e.Grade != Pending && e.Time >= from {
			verdicts = append(verdicts, e.Verdict)
		}
	}
	first := max(j.ledger.closed, j.targets.Search(max(from, j.rules.Span.From)))
	for index, end := first, j.targets.firstOpen(at); index < end; index++ {
		target, _ := j.targets.At(index)
		if target.Required() && j.ledger.holder(index) == none {
			verdicts = append(verdicts, target.verdict(Miss))
		}
	}
	slices.SortStableFunc(verdicts, func(a, b Verdict) int { return cmp.Compare(a.Time, b.Time) })
	return verdicts
}

// AccuracyOf returns the accuracy of the notes and strays in a stretch of time that has closed.
func (j *Judge) AccuracyOf(from, to time.Duration) float64 {
	var tally Tally
	for index, end := j.targets.Search(from), j.targets.Search(to); index < end; index++ {
		target, _ := j.targets.At(index)
		grade := j.ledger.grade(index)
		if grade == Pending && target.Required() {
			grade = Miss
		}
		tally.Add(grade)
	}
	for _, e := range j.ledger.entries[j.ledger.firstSince(from):] {
		if e.Grade == Stray && e.Time >= from && e.Time < to {
			tally.Add(Stray)
		}
	}
	return tally.Accuracy()
}
