package judge

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// This file holds the rules by which a stroke that the chart does not ask for is neutral, and not a stray.

const (
	// flamGap is the most real time by which a grace note comes before its main stroke.
	flamGap = 60 * ms
	// together is the most real time between two cymbals that are struck at once.
	together = 35 * ms
	// softerShare is the share of another stroke's velocity below which a stroke was meant to be the softer.
	softerShare = 0.9
)

// stroke is a press as the judge remembers it.
type stroke struct {
	kit.Gesture
	time time.Duration
	// doubtful reports that the stroke may not have been meant, so that a sure one may take its note.
	doubtful bool
	// soft reports a ghost note's velocity, for this player on this drum.
	soft bool
	// paired reports a cymbal that has been counted as one of two that were struck together.
	paired bool
}

func (s stroke) softerThan(other stroke) bool {
	return float64(s.Velocity) < softerShare*float64(other.Velocity)
}

// isGrace reports whether a stroke is the grace note of the next one. Where the chart writes a flam the two
// may be equally loud, as they are on keys.
func (j *Judge) isGrace(first, main stroke, c candidate) bool {
	if !j.drums || first.Lane != main.Lane || main.time-first.time > j.rules.inSong(flamGap) {
		return false
	}
	written := c.found && c.Note != nil && c.Note.Grace > 0
	return first.softerThan(main) || written && !main.softerThan(first)
}

// yield has the entry that holds a target give it up to a later stroke, and reports whether it did.
func (j *Judge) yield(holder int, s stroke, c candidate) bool {
	e := j.ledger.entries[holder]
	nearer := (c.offset - j.bias.best).Abs() < (e.Offset - j.bias.best).Abs()
	wantsGhost := c.Note != nil && c.Note.Dynamic == chart.Ghost
	var verdict Verdict
	switch {
	case e.Grade == Miss:
		return false
	case e.doubtful: // It leaves no verdict.
	case j.isGrace(e.stroke, s, c):
		verdict = j.graceVerdict(e.stroke, s)
	case e.soft && (nearer || e.softerThan(s) && !s.soft && !wantsGhost):
		verdict = j.neutral(e.stroke, GhostNote)
	case e.otherwise != NoExcuse && nearer:
		verdict = j.neutral(e.stroke, e.otherwise)
	default:
		return false
	}
	j.ledger.revise(holder, verdict)
	return true
}

// verdictWithNoNote returns the verdict on a stroke that took no target.
func (j *Judge) verdictWithNoNote(s stroke) Verdict {
	switch {
	case s.soft:
		return j.neutral(s, GhostNote)
	case j.inFreeFill(s.time):
		return j.neutral(s, FreeFill)
	case j.atEnd(s.time):
		return j.neutral(s, LastDownbeat)
	}
	return Verdict{Time: s.time, Lane: s.Lane, Key: s.Key, Grade: Stray, Played: s.Velocity}
}

// excuseEarlier looks at the latest entry beside the strokes just before it, as a flam or a pair of cymbals
// is known only when its second stroke has come. It can change the latest entry's own verdict too.
func (j *Judge) excuseEarlier(latest int, c candidate) {
	s := j.ledger.entries[latest].stroke
	if !j.drums || s.doubtful {
		return
	}
	before := j.latest[s.Lane]
	if before != none {
		e := j.ledger.entries[before]
		if (e.Grade == Stray || e.Excuse == GhostNote) && j.isGrace(e.stroke, s, c) {
			j.ledger.revise(before, j.graceVerdict(e.stroke, s))
			return
		}
	}
	for _, lane := range [...]chart.Lane{chart.Crash, chart.Ride, chart.HiHat} {
		if j.latest[lane] != none && j.pairCymbals(j.latest[lane], latest) {
			return
		}
	}
}

// pairCymbals excuses one stray among two entries, if they are two cymbals that were struck together.
func (j *Judge) pairCymbals(first, second int) bool {
	a, b := &j.ledger.entries[first], &j.ledger.entries[second]
	// Two cymbals that share a lane send different notes. Keys send none, and can only be pressed once each.
	twoPads := a.stroke.Lane != b.stroke.Lane ||
		a.stroke.Lane != chart.HiHat && (a.stroke.Key != b.stroke.Key || a.stroke.Key == 0)
	if !b.stroke.Lane.Cymbal() || !twoPads || a.paired || (b.time-a.time).Abs() > j.rules.inSong(together) {
		return false
	}
	switch {
	case b.Grade == Stray:
		j.ledger.revise(second, j.neutral(b.stroke, SecondCymbal))
	case a.Grade == Stray:
		j.ledger.revise(first, j.neutral(a.stroke, SecondCymbal))
	default:
		return false
	}
	a.paired, b.paired = true, true
	return true
}

// neutral returns the verdict that excuses a stroke, timed against the nearest sixteenth.
func (j *Judge) neutral(s stroke, why Excuse) Verdict {
	offset := j.offBeat(s.time, why == FreeFill)
	return Verdict{Time: s.time, Lane: s.Lane, Key: s.Key, Grade: Neutral, Excuse: why, Offset: offset, Played: s.Velocity}
}

// graceVerdict returns the verdict on a grace note, timed against its main stroke.
func (j *Judge) graceVerdict(grace, main stroke) Verdict {
	verdict := j.neutral(grace, GraceNote)
	verdict.Offset = j.rules.inReal(grace.time - main.time)
	return verdict
}

// inFreeFill reports whether a stroke is in time in a bar that is left to the player, or on the downbeat that ends it.
func (j *Judge) inFreeFill(t time.Duration) bool {
	if !j.rules.FreeFills || !j.drums {
		return false
	}
	reach := j.rules.inSong(j.windows.Good)
	_, before := j.rules.Span.Locate(t - reach)
	_, after := j.rules.Span.Locate(t + reach)
	if !isFillBar(j.rules.Grid, before) && !isFillBar(j.rules.Grid, after) {
		return false
	}
	return min(j.offBeat(t, true).Abs(), j.offBeat(t-j.rules.inSong(j.bias.best), true).Abs()) <= j.windows.Perfect
}

// atEnd reports whether a stroke is on the downbeat that would follow the last pass, where a drummer lands.
func (j *Judge) atEnd(t time.Duration) bool {
	span := j.rules.Span
	return span.Passes != chart.Endless && t >= span.From+span.Shift(span.Passes)-j.rules.inSong(j.windows.Good)
}

// offBeat returns how late, in real time, a run-on time is for the nearest sixteenth, or with triplets also
// for the nearest sixth of a beat.
func (j *Judge) offBeat(t time.Duration, triplets bool) time.Duration {
	_, place := j.rules.Span.Locate(t)
	return j.rules.inReal(place - nearestSubdivision(j.rules.Grid, place, triplets))
}
