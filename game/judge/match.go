package judge

import (
	"iter"
	"time"

	"drumhero/game/kit"
)

// handicap is how much nearer a stroke must be to each kind of target for it to win over an asked note.
var handicap = [...]time.Duration{Asked: 0, LeftOut: 4 * ms, Pulse: 15 * ms}

// standInHandicap is the same for a target on another pad than the stroke's.
const standInHandicap = 25 * ms

// biasWeight is how strongly landing on each kind of target shows the player's bias.
var biasWeight = [...]float64{Asked: 1, LeftOut: 0.6, Pulse: 0.4}

// candidate is a target that a stroke could be meant for.
type candidate struct {
	Target
	found bool
	index int
	// offset is how late the stroke would be, in real time.
	offset  time.Duration
	standIn bool
	// otherwise is set if the stroke fits something else better than this note, and is then its excuse.
	otherwise Excuse
}

// candidates yields the targets near t that the gesture can play, taken or not.
func (j *Judge) candidates(t time.Duration, g kit.Gesture) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		reach := j.rules.inSong(j.windows.OK + mostBias)
		for i := j.targets.Search(t - reach); ; i++ {
			target, ok := j.targets.At(i)
			if !ok || target.Time > t+reach {
				return
			}
			own, standIn := j.suits(target, g)
			if !own && !standIn {
				continue
			}
			offset := j.rules.inReal(t - target.Time)
			if !yield(candidate{Target: target, found: true, index: i, offset: offset, standIn: !own}) {
				return
			}
		}
	}
}

// suits reports whether a gesture is on a target's own key or pad, or on one that may stand in.
func (j *Judge) suits(target Target, g kit.Gesture) (own, standIn bool) {
	if j.keyed {
		return target.Note.Key == g.Key, false
	}
	lane := target.Lane()
	timekeeping := j.drums && lane.KeepsTime() && g.Lane.KeepsTime()
	return lane == g.Lane || timekeeping && target.Duty == Pulse, timekeeping || j.anyTom && lane.Tom() && g.Lane.Tom()
}

// match returns the target that a stroke was meant for. It is not found if it is outside the windows.
// Taken targets compete too: passing over them would hand each later stroke the wrong note.
func (j *Judge) match(t time.Duration, g kit.Gesture) candidate {
	var best, open candidate
	for c := range j.candidates(t, g) {
		if !best.found || j.distance(c) < j.distance(best) {
			best = c
		}
		hits := c.Duty == Asked && j.windows.Grade(c.offset).Hit() && j.ledger.holder(c.index) == none
		if hits && (!open.found || j.distance(c) < j.distance(open)) {
			open = c
		}
	}
	switch {
	case best.Duty == Pulse && open.found:
		// The stroke may be a loose one for the note. It has the note until a nearer stroke comes.
		best = open
		best.otherwise = KeepingTime
	case best.Duty == Asked && best.offset.Abs() > j.windows.Perfect && j.inFreeFill(t):
		best.otherwise = FreeFill
	}
	best.found = best.found && j.windows.Grade(best.offset).Hit()
	return best
}

// distance returns how badly a stroke fits a candidate.
func (j *Judge) distance(c candidate) time.Duration {
	distance := (c.offset - j.bias.best).Abs() + handicap[c.Duty]
	if c.standIn {
		distance += standInHandicap
	}
	return distance
}

// learnBias lets a stroke vote on how early or late the player is running.
func (j *Judge) learnBias(t time.Duration, g kit.Gesture) {
	trust := 1.0
	for c := range j.candidates(t, g) {
		weight := trust * biasWeight[c.Duty]
		if c.standIn {
			weight /= 2
		}
		if j.bias.strokes == 0 && c.Duty == Asked && c.offset <= mostBias {
			trust = skipPenalty
		}
		j.bias.suggest(c.offset, weight)
	}
	j.bias.cast()
}
