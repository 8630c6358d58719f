package judge

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// Rules are what a judge is told besides the chart.
type Rules struct {
	Span       chart.Span
	Speed      float64
	Strictness Strictness
	// JudgeOpen lowers to OK a hi-hat stroke that is open where the note is closed, or the reverse.
	JudgeOpen bool
	// Free is play with no notes and no verdicts. A doubted stroke is still dropped.
	Free bool
}

// Judge follows one player through a chart. Only gestures and Finish change its
// verdicts; looking at them, however often, does not. It is not safe for concurrent use.
type Judge struct {
	targets            Targets
	windows            Windows
	speed              float64
	keyed, drums, open bool
	free               bool

	lean  lean
	marks []mark // by target index
	// closed is the index of the first target that may still be hit.
	closed int
	// log holds the verdicts in the order reached, which is the order of the streak.
	log    []Verdict
	tally  Tally
	latest [chart.NumLanes]stroke
}

// mark is what has become of a target.
type mark struct {
	grade Grade
	// doubtful means that it was taken by a stroke that may not have been meant, so a sure one may take it again.
	doubtful bool
	entry    int // in the log
}

// stroke remembers a press for a Withdraw that may follow.
type stroke struct {
	Outcome
	entry int
}

// Outcome is what a gesture came to, and so what it should sound like.
type Outcome struct {
	// Grade is Pending if the gesture was not judged.
	Grade  Grade
	Offset time.Duration
	// Landed reports that the stroke took Target, whose index in Targets is Index.
	Landed bool
	Target Target
	Index  int
	// Dropped reports that a doubted stroke is not to sound or, for a Withdraw, that the earlier one is to stop.
	Dropped bool
	// Retaken reports that the stroke replaces a doubtful one on the same note.
	Retaken bool
}

// New returns a judge for a chart.
func New(c *chart.Chart, rules Rules) *Judge {
	if rules.Free {
		c = &chart.Chart{Part: c.Part, Keyed: c.Keyed}
	}
	targets := NewTargets(c, rules.Span)
	return &Judge{
		targets: targets, windows: rules.Strictness.Windows(), speed: rules.Speed,
		keyed: c.Keyed, drums: c.Part == chart.Drums, open: rules.JudgeOpen, free: rules.Free,
		marks: make([]mark, len(targets.once)), log: make([]Verdict, 0, 2*len(targets.once)),
	}
}

// Targets returns what strokes can land on.
func (j *Judge) Targets() Targets { return j.targets }

// Play judges a gesture made at a run-on song time.
func (j *Judge) Play(t time.Duration, g kit.Gesture) Outcome {
	switch {
	case j.free:
		return Outcome{Dropped: g.Doubt != kit.None && !j.keyed}
	case j.keyed && g.Action == kit.Press:
		g.Doubt = kit.None // the notes of a chord look like crosstalk
		return j.press(t, g)
	case j.keyed:
	case g.Action == kit.Pause:
		j.forgiveSignal(t)
	case g.Lane >= chart.NumLanes:
	case g.Action == kit.Withdraw:
		return j.withdraw(g.Lane)
	case g.Action == kit.Press:
		outcome := j.press(t, g)
		j.latest[g.Lane] = stroke{outcome, len(j.log) - 1}
		return outcome
	}
	return Outcome{}
}

// WouldHit reports whether a gesture would take a note of the chart.
func (j *Judge) WouldHit(t time.Duration, g kit.Gesture) bool {
	c, found := j.nearest(t, g)
	return g.Action == kit.Press && found && c.Duty == Asked && j.Grade(c.index) == Pending
}

func (j *Judge) press(t time.Duration, g kit.Gesture) Outcome {
	doubted := g.Doubt != kit.None
	if doubted && !j.WouldHit(t, g) {
		return Outcome{Dropped: true}
	}
	j.Finish(t)
	c, found := j.nearest(t, g)
	if !doubted {
		j.learnLean(t, g)
	}
	verdict := Verdict{Time: t, Lane: g.Lane, Key: g.Key, Grade: Stray, Played: g.Velocity}
	if !found || j.Grade(c.index) != Pending && !j.mark(c.index).doubtful {
		j.record(verdict)
		return Outcome{Grade: Stray}
	}

	verdict.Grade = Neutral
	if c.Duty == Asked {
		verdict = noteVerdict(c.Target, j.gradeOf(c, g))
		verdict.Offset, verdict.Played = c.offset, g.Velocity
	}
	m := j.mark(c.index)
	retaken := m.doubtful
	if retaken {
		j.rewrite(m.entry, verdict)
	} else {
		m.entry = len(j.log)
		j.record(verdict)
	}
	m.grade, m.doubtful = verdict.Grade, doubted
	return Outcome{Grade: verdict.Grade, Offset: c.offset, Landed: true, Target: c.Target, Index: c.index, Retaken: retaken}
}

func (j *Judge) gradeOf(c candidate, g kit.Gesture) Grade {
	canTell := g.Velocity > 0 && g.Lane == chart.HiHat && c.Note.Lane == chart.HiHat
	if j.open && canTell && g.Open != c.Note.Open {
		return OK
	}
	return j.windows.Grade(c.offset)
}

// withdraw takes back a lane's latest stroke if it was a stray. One that landed stands, but can be bettered.
func (j *Judge) withdraw(lane chart.Lane) Outcome {
	last := j.latest[lane]
	j.latest[lane] = stroke{}
	switch {
	case last.Landed:
		j.mark(last.Index).doubtful = true
		return Outcome{Dropped: last.Target.Duty == Pulse}
	case last.Grade == Stray:
		j.rewrite(last.entry, Verdict{})
		return Outcome{Dropped: true}
	}
	return Outcome{}
}

// forgiveSignal takes back the strays that made up the gesture that pauses.
func (j *Judge) forgiveSignal(t time.Duration) {
	for i, v := range j.log {
		if v.Grade == Stray && v.Lane.Cymbal() && v.Time >= t-j.inSong(kit.SignalSpan) {
			j.rewrite(i, Verdict{})
		}
	}
}

// Finish counts as missed every note that can no longer be hit at t.
func (j *Judge) Finish(t time.Duration) {
	for end := j.firstOpen(t); j.closed < end; j.closed++ {
		if target, _ := j.targets.At(j.closed); target.Duty == Asked && j.Grade(j.closed) == Pending {
			j.mark(j.closed).grade = Miss
			j.record(noteVerdict(target, Miss))
		}
	}
}

// Closes returns the time from which a note at t can no longer be hit.
func (j *Judge) Closes(t time.Duration) time.Duration { return t + j.inSong(j.windows.OK) + 1 }

func (j *Judge) firstOpen(t time.Duration) int { return j.targets.Search(t - j.inSong(j.windows.OK)) }
