package judge

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"drumhero/game/chart"
)

// Duty is why a stroke may land on a target.
type Duty uint8

// The duties.
const (
	// Asked is a note of the chart.
	Asked Duty = iota
	// LeftOut is a note that this level leaves in the backing.
	LeftOut
	// Pulse is a moment at which a hi-hat or ride keeps time, though the song has none there.
	Pulse
)

// Target is something that a stroke can land on.
type Target struct {
	// Time runs on through the passes of a loop.
	Time time.Duration
	Duty Duty
	// Optional marks an asked note that is no miss if it is left out.
	Optional bool
	// Note is nil for a Pulse. Number counts it, from 1, through the chart's Notes and then its LeftOut.
	Note   *chart.Note
	Number int
}

// Lane is where the target is struck.
func (t Target) Lane() chart.Lane {
	if t.Note == nil {
		return chart.HiHat
	}
	return t.Note.Lane
}

// Required reports whether the target is missed if it is not played.
func (t Target) Required() bool { return t.Note != nil && t.Duty == Asked && !t.Optional }

// verdict returns the verdict on an asked note.
func (t Target) verdict(grade Grade) Verdict {
	return Verdict{Time: t.Time, Lane: t.Note.Lane, Key: t.Note.Key, Grade: grade, Written: t.Note.Velocity}
}

// excuse returns why a stroke on a target that is not asked for is neutral.
func (t Target) excuse() Excuse {
	if t.Duty == Pulse {
		return KeepingTime
	}
	return SongsOwn
}

// Targets lists a span's targets in order of time, pass after pass, under one index. It never changes.
type Targets struct {
	span chart.Span
	// window is the most song time by which a stroke may miss a target and still take it.
	window time.Duration
	// once holds the first pass.
	once []Target
}

// NewTargets returns the targets of a chart under some rules. A jam has none.
func NewTargets(c *chart.Chart, rules Rules) Targets {
	ts := Targets{span: rules.Span, window: rules.inSong(rules.Strictness.Windows().OK)}
	if rules.Jam {
		return ts
	}
	drums, number := c.Part == chart.Drums, 0
	for duty, notes := range [...][]chart.Note{Asked: c.Notes, LeftOut: c.LeftOut} {
		for i := range notes {
			note := &notes[i]
			number++
			if note.Time < ts.span.From || note.Time >= ts.span.To {
				continue
			}
			optional := note.Optional || drums && rules.FreeFills && leftToPlayer(rules.Grid, note)
			target := Target{Time: note.Time, Duty: Duty(duty), Optional: optional, Note: note, Number: number}
			ts.once = append(ts.once, target)
		}
	}
	byTime := func(a, b Target) int { return cmp.Compare(a.Time, b.Time) }
	slices.SortStableFunc(ts.once, byTime)
	if drums {
		ts.once = append(ts.once, pulses(ts.once, rules.Grid, ts.span)...)
		slices.SortStableFunc(ts.once, byTime)
	}
	return ts
}

// leftToPlayer reports whether a free fill may take a note's place. That includes the hi-hat or ride on the
// next downbeat, as a fill often ends on a crash.
func leftToPlayer(grid chart.Grid, note *chart.Note) bool {
	return isFillBar(grid, note.Time+sameMoment) || note.Lane.KeepsTime() && isFillBar(grid, note.Time-sameMoment)
}

// At returns the target with an index, or false if there is none.
func (ts Targets) At(index int) (Target, bool) {
	if index < 0 || len(ts.once) == 0 || !ts.span.HasPass(index/len(ts.once)) {
		return Target{}, false
	}
	t := ts.once[index%len(ts.once)]
	t.Time += ts.span.Shift(index / len(ts.once))
	return t, true
}

// Search returns the index of the first target at or after t.
func (ts Targets) Search(t time.Duration) int {
	pass, place := ts.span.Locate(t)
	return pass*len(ts.once) + sort.Search(len(ts.once), func(i int) bool { return ts.once[i].Time >= place })
}

// Closes returns the time from which a note at t can no longer be hit.
func (ts Targets) Closes(t time.Duration) time.Duration { return t + ts.window + 1 }

// firstOpen returns the index of the first target that can still be hit at t.
func (ts Targets) firstOpen(t time.Duration) int { return ts.Search(t - ts.window) }

// nearest returns the index of the wanted target that is nearest to t, or none if no stroke at t could reach one.
func (ts Targets) nearest(t time.Duration, wanted func(Target) bool) int {
	const reach = 300 * ms // the widest window at the highest speed, and some more
	best, least := none, reach
	for index := ts.Search(t - reach); ; index++ {
		target, ok := ts.At(index)
		if !ok || target.Time > t+least {
			return best
		}
		if wanted(target) && (target.Time-t).Abs() < least {
			best, least = index, (target.Time - t).Abs()
		}
	}
}

// Required returns the number of notes in one pass that must be played.
func (ts Targets) Required() int {
	count := 0
	for _, t := range ts.once {
		if t.Required() {
			count++
		}
	}
	return count
}
