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
	// Pulse is a hi-hat that the song lacks over a kick or snare, where trackers drop it to save a channel.
	Pulse
)

// Target is something that a stroke can land on.
type Target struct {
	// Time runs on through the passes of a loop.
	Time time.Duration
	Duty Duty
	// Note is the chart's note; for a Pulse, the kick or snare under it.
	Note *chart.Note
}

// Lane is where the target is struck.
func (t Target) Lane() chart.Lane {
	if t.Duty == Pulse {
		return chart.HiHat
	}
	return t.Note.Lane
}

// Targets lists a span's targets in order of time, pass after pass, under one index.
type Targets struct {
	span chart.Span
	once []Target
}

// sameMoment is how close a hi-hat must be to a kick or snare to count as sounding with it.
const sameMoment = 45 * ms

// NewTargets returns the targets of a chart within a span.
func NewTargets(c *chart.Chart, span chart.Span) Targets {
	var once []Target
	for duty, notes := range [...][]chart.Note{Asked: c.Notes, LeftOut: c.LeftOut} {
		for i := range notes {
			if n := &notes[i]; n.Time >= span.From && n.Time < span.To {
				once = append(once, Target{Time: n.Time, Duty: Duty(duty), Note: n})
			}
		}
	}
	byTime := func(a, b Target) int { return cmp.Compare(a.Time, b.Time) }
	slices.SortStableFunc(once, byTime)
	if c.Part == chart.Drums {
		once = append(once, pulses(once)...)
		slices.SortStableFunc(once, byTime)
	}
	return Targets{span: span, once: once}
}

// pulses returns a Pulse for each moment that has a kick or snare but no hi-hat or ride.
func pulses(targets []Target) []Target {
	var found []Target
	first := 0
	for _, t := range targets {
		if t.Note.Lane != chart.Kick && t.Note.Lane != chart.Snare {
			continue
		}
		for targets[first].Time < t.Time-sameMoment {
			first++
		}
		covered := len(found) > 0 && t.Time-found[len(found)-1].Time <= sameMoment
		for i := first; !covered && i < len(targets) && targets[i].Time <= t.Time+sameMoment; i++ {
			covered = targets[i].Note.Lane.KeepsTime()
		}
		if !covered {
			found = append(found, Target{Time: t.Time, Duty: Pulse, Note: t.Note})
		}
	}
	return found
}

// At returns the target with an index, or false past the last.
func (ts Targets) At(index int) (Target, bool) {
	if len(ts.once) == 0 || !ts.span.HasPass(index/len(ts.once)) {
		return Target{}, false
	}
	t := ts.once[index%len(ts.once)]
	t.Time += time.Duration(index/len(ts.once)) * ts.span.Period()
	return t, true
}

// Search returns the index of the first target at or after t.
func (ts Targets) Search(t time.Duration) int {
	pass, place := ts.span.Locate(t)
	return pass*len(ts.once) + sort.Search(len(ts.once), func(i int) bool { return ts.once[i].Time >= place })
}

// Asked returns the number of the chart's notes in one pass.
func (ts Targets) Asked() int {
	count := 0
	for _, t := range ts.once {
		if t.Duty == Asked {
			count++
		}
	}
	return count
}
