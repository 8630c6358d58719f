package judge

import "time"

// Scoreboard is a copy of how a player stands: the tally, and the grades of the latest notes. It is small
// and shares nothing that changes, so a screen can read it while the judge goes on.
type Scoreboard struct {
	targets Targets
	tally   Tally
	// closed is the index of the first target that is not yet known to be missed if it has no grade.
	closed int
	// grades are those of the targets from first on.
	first  int
	grades [512]Grade
}

// Post fills a scoreboard.
func (j *Judge) Post(b *Scoreboard) {
	b.targets, b.tally, b.closed = j.targets, j.ledger.tally, j.ledger.closed
	b.first = max(j.ledger.marked-len(b.grades), 0)
	for i := range b.grades {
		b.grades[i] = j.ledger.grade(b.first + i)
	}
}

// Grade returns what will have become of a recent target at t, if no stroke comes first.
func (b *Scoreboard) Grade(index int, t time.Duration) Grade {
	if i := index - b.first; i >= 0 && i < len(b.grades) && b.grades[i] != Pending {
		return b.grades[i]
	}
	target, _ := b.targets.At(index)
	if index >= b.closed && target.Required() && t >= b.targets.Closes(target.Time) {
		return Miss
	}
	return Pending
}

// Tally returns the tally as it will stand at t if no stroke comes first.
func (b *Scoreboard) Tally(t time.Duration) Tally {
	tally := b.tally
	for index, end := b.closed, b.targets.firstOpen(t); index < end; index++ {
		if b.Grade(index, t) == Miss {
			tally.Add(Miss)
		}
	}
	return tally
}

// Tally returns the tally as it will stand at t if no stroke comes first.
func (j *Judge) Tally(t time.Duration) Tally {
	var b Scoreboard
	j.Post(&b)
	return b.Tally(t)
}
