package judge

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// Rules are what a judge is told besides the chart.
type Rules struct {
	Span chart.Span
	// Grid is the song's beat, by which a stroke with no note can still be in time.
	Grid       chart.Grid
	Speed      float64
	Strictness Strictness
	// JudgeOpen lowers to OK a hi-hat stroke that is open where the note is closed, or the reverse.
	JudgeOpen bool
	// FreeFills leaves the last bar of each section to the player: its notes are optional, and any stroke
	// in time is neutral.
	FreeFills bool
	// Jam is play with no notes and no verdicts. A doubted stroke is still dropped.
	Jam bool
}

// inSong converts a stretch of real time to song time.
func (r *Rules) inSong(d time.Duration) time.Duration { return time.Duration(float64(d) * r.Speed) }

// inReal converts a stretch of song time to real time.
func (r *Rules) inReal(d time.Duration) time.Duration { return time.Duration(float64(d) / r.Speed) }

// Judge follows one player through a chart. Only gestures change its verdicts; looking at them,
// however often, does not. It is not safe for concurrent use.
type Judge struct {
	rules   Rules
	windows Windows
	targets Targets
	// keyed is a part that is played by key. drums is the only part in which a stroke with no note can be excused.
	keyed, drums bool
	// anyTom reports that the chart has at most one tom, which any of the kit's toms may play.
	anyTom bool

	bias     bias
	dynamics dynamics
	ledger   ledger
	// latest holds the ledger's entry for each pad's latest stroke, or none.
	latest [chart.NumLanes]int
}

// Ruling is what the judge made of a gesture at the moment that it came, and so what it sounded like.
// A later stroke may still change its verdict. A take keeps the ruling, so that a replay judges nothing.
type Ruling struct {
	// Grade is Pending if the gesture was not judged.
	Grade Grade
	// Dropped reports that a doubted stroke is not to sound or, for a Withdraw, that the earlier one is to stop.
	Dropped bool
	// Replaces reports that the stroke took its note from a doubtful stroke, whose sound is to stop.
	Replaces bool
	// Retakes reports that the stroke took its note from another stroke, doubtful or not.
	Retakes bool
	// Number is the Target.Number of the note that the stroke took, or zero.
	Number int
	Offset time.Duration
}

// Outcome is a ruling with the note that it names.
type Outcome struct {
	Ruling
	// Target has no Note if the stroke took none. Index is its index in Targets.
	Target Target
	Index  int
}

// New returns a judge for a chart.
func New(c *chart.Chart, rules Rules) *Judge {
	j := &Judge{
		rules: rules, windows: rules.Strictness.Windows(), targets: NewTargets(c, rules),
		keyed: c.Keyed, drums: c.Part == chart.Drums,
	}
	var toms chart.Lanes
	for _, note := range c.Notes {
		if note.Lane.Tom() {
			toms = toms.With(note.Lane)
		}
	}
	j.anyTom = j.drums && toms.Count() <= 1
	j.ledger = newLedger(len(j.targets.once))
	for lane := range j.latest {
		j.latest[lane] = none
	}
	return j
}

// Targets returns what strokes can land on.
func (j *Judge) Targets() Targets { return j.targets }

// Play judges a gesture made at a run-on time.
func (j *Judge) Play(t time.Duration, g kit.Gesture) Outcome {
	switch {
	case j.rules.Jam:
		return Outcome{Ruling: Ruling{Dropped: g.Doubt != kit.None && !j.keyed}}
	case j.keyed && g.Action == kit.Press:
		g.Doubt = kit.None // The notes of a chord look like crosstalk.
		return j.press(t, g)
	case j.keyed:
	case g.Action == kit.Pause:
		j.forgiveSignal(t)
	case g.Lane >= chart.NumLanes:
	case g.Action == kit.Pedal:
		return j.pedal(t, g)
	case g.Action == kit.Withdraw:
		return Outcome{Ruling: Ruling{Dropped: j.withdraw(g.Lane)}}
	case g.Action == kit.Press:
		return j.press(t, g)
	}
	return Outcome{}
}

// WouldHit returns the note of the chart that a gesture would take, or nil.
func (j *Judge) WouldHit(t time.Duration, g kit.Gesture) *chart.Note {
	c := j.match(t, g)
	if g.Action != kit.Press || !c.found || c.Duty != Asked || j.ledger.holder(c.index) != none {
		return nil
	}
	return c.Note
}

func (j *Judge) press(t time.Duration, g kit.Gesture) Outcome {
	doubted := g.Doubt != kit.None
	if doubted && j.WouldHit(t, g) == nil {
		j.latest[g.Lane] = none
		return Outcome{Ruling: Ruling{Dropped: true}}
	}
	j.closeNotes(t)
	c := j.match(t, g)
	s := stroke{Gesture: g, time: t, doubtful: doubted, soft: j.drums && j.dynamics.isGhost(g)}
	if !doubted && !s.soft {
		j.learnBias(t, g)
	}

	outcome, landed := j.land(s, c)
	if !landed {
		j.ledger.add(entry{Verdict: j.verdictWithNoNote(s), stroke: s, target: none})
	}
	latest := len(j.ledger.entries) - 1
	if !j.keyed {
		j.excuseEarlier(latest, c)
		j.latest[g.Lane] = latest
	}
	outcome.Grade = j.ledger.entries[latest].Grade
	return outcome
}

// pedal gives the hi-hat's foot a note that asks for it. Anywhere else it has no verdict, as a drummer's foot
// keeps time and closes the hi-hat whatever is written.
func (j *Judge) pedal(t time.Duration, g kit.Gesture) Outcome {
	g.Lane = chart.Pedal
	c := j.match(t, g)
	if !c.found || j.ledger.holder(c.index) != none {
		return Outcome{}
	}
	j.closeNotes(t)
	outcome, landed := j.land(stroke{Gesture: g, time: t}, c)
	if landed {
		outcome.Grade = j.ledger.entries[len(j.ledger.entries)-1].Grade
	}
	return outcome
}

// land gives a stroke the target that it was meant for, if that is free or its holder yields it.
func (j *Judge) land(s stroke, c candidate) (outcome Outcome, landed bool) {
	if !c.found {
		return Outcome{}, false
	}
	if c.Optional && c.otherwise == FreeFill {
		return Outcome{}, false // A fill of the player's own is not marked against the written one.
	}
	holder := j.ledger.holder(c.index)
	if holder != none {
		outcome.Replaces = j.ledger.entries[holder].doubtful
		outcome.Retakes = j.yield(holder, s, c)
		if !outcome.Retakes {
			return Outcome{}, false
		}
	}

	verdict := Verdict{Time: s.time, Lane: s.Lane, Key: s.Key, Grade: Neutral, Excuse: c.excuse()}
	if c.Duty == Asked {
		verdict = c.verdict(j.gradeOf(c, s.Gesture))
	}
	verdict.Offset, verdict.Played = c.offset, s.Velocity
	j.ledger.add(entry{Verdict: verdict, stroke: s, target: c.index, otherwise: c.otherwise})
	outcome.Offset, outcome.Number = c.offset, c.Number
	outcome.Target, outcome.Index = c.Target, c.index
	return outcome, true
}

func (j *Judge) gradeOf(c candidate, g kit.Gesture) Grade {
	bothHiHat := j.drums && g.Lane == chart.HiHat && c.Note.Lane == chart.HiHat
	if j.rules.JudgeOpen && bothHiHat && g.Open != c.Note.Open {
		return OK
	}
	return j.windows.Grade(c.offset)
}

// withdraw takes back a pad's latest stroke unless it took a note, and reports whether its sound is to stop.
// A stroke that took a note keeps it, but any other stroke may take it over.
func (j *Judge) withdraw(lane chart.Lane) (stop bool) {
	latest := j.latest[lane]
	j.latest[lane] = none
	if latest == none {
		return false
	}
	e := &j.ledger.entries[latest]
	target, _ := j.targets.At(e.target)
	if target.Note != nil {
		e.doubtful = true
		return false
	}
	j.ledger.revise(latest, Verdict{})
	return true
}

// forgiveSignal takes back the strays that made up the gesture that pauses.
func (j *Judge) forgiveSignal(t time.Duration) {
	since := t - j.rules.inSong(kit.SignalSpan)
	for i := j.ledger.firstSince(since); i < len(j.ledger.entries); i++ {
		v := j.ledger.entries[i].Verdict
		if !v.OfNote() && v.Lane.Cymbal() && v.Time >= since {
			j.ledger.revise(i, Verdict{})
		}
	}
}

// closeNotes settles every note that can no longer be hit at t: it is missed, or the stroke that holds it keeps it.
// Only then is that stroke known not to be a ghost or a grace note, and so to show how hard the player plays.
func (j *Judge) closeNotes(t time.Duration) {
	end := j.targets.firstOpen(t)
	for index := j.ledger.closed; index < end; index++ {
		target, _ := j.targets.At(index)
		switch holder := j.ledger.holder(index); {
		case holder == none && target.Required():
			j.ledger.add(entry{Verdict: target.verdict(Miss), target: index})
		case holder != none && j.drums && target.Duty == Asked && target.Note.Dynamic != chart.Ghost:
			j.dynamics.learn(j.ledger.entries[holder].Gesture)
		}
	}
	j.ledger.closed = max(j.ledger.closed, end)
}
