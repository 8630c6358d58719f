package take

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/skill"
	"drumhero/game/store/pack"
	"drumhero/xmtools/mix"
)

// The layouts below are the stored format, and so are the numbers of the enumerations in them.
// docs/stored-data.md describes it.
var (
	takeFormat  = pack.Format{Magic: "drumhero take\n", Version: 2}
	indexFormat = pack.Format{Magic: "drumhero takes\n", Version: takeFormat.Version}
)

// longest is beyond any time in a real take, and far enough within a Duration that such times can be added up.
const longest = 1000 * time.Hour

// timeLayout moves a time as its distance from the one before, which it then replaces.
func timeLayout(c *pack.Coder, field, before *time.Duration) {
	pack.Step(c, field, before)
	c.Require(field.Abs() <= longest)
}

// storedLanes lists the lanes by their stored numbers. No lane is 8, and the pedal 9.
var storedLanes = [...]chart.Lane{
	chart.Kick, chart.Snare, chart.HiHat, chart.Tom1, chart.Tom2, chart.Tom3, chart.Crash, chart.Ride,
	kit.NoLane, chart.Pedal,
}

// LaneLayout moves a lane, or kit.NoLane, to or from a stored file.
func LaneLayout(c *pack.Coder, lane *chart.Lane) {
	number := uint8(slices.Index(storedLanes[:], *lane))
	pack.Enum(c, &number, uint8(len(storedLanes)-1))
	if c.Reading() && int(number) < len(storedLanes) {
		*lane = storedLanes[number]
	}
}

func (t *Take) layout(c *pack.Coder) {
	t.Header.layout(c)
	var event, verdict, bar time.Duration
	var number int
	pack.List(c, &t.Events, func(e *Event) {
		timeLayout(c, &e.Time, &event)
		pack.Enum(c, &e.Action, kit.Pause)
		LaneLayout(c, &e.Lane)
		pack.Bool(c, &e.Open)
		pack.Int(c, &e.Key)
		pack.Int(c, &e.Velocity)
		pack.Enum(c, &e.Doubt, kit.Grab)
		if c.Version() >= 2 {
			rulingLayout(c, &e.Ruling, &number)
		}
	})
	pack.List(c, &t.Verdicts, func(v *judge.Verdict) {
		timeLayout(c, &v.Time, &verdict)
		LaneLayout(c, &v.Lane)
		pack.Int(c, &v.Key)
		pack.Enum(c, &v.Grade, judge.Neutral)
		pack.Int(c, &v.Offset)
		pack.Int(c, &v.Written)
		pack.Int(c, &v.Played)
		if c.Version() >= 2 {
			pack.Enum(c, &v.Excuse, judge.NumExcuses-1)
		}
	})
	pack.List(c, &t.Bars, func(at *time.Duration) { timeLayout(c, at, &bar) })
	pack.List(c, &t.Changes, func(change *Change) {
		timeLayout(c, &change.Time, new(time.Duration))
		change.Layout(c)
	})
	if c.Version() == 1 {
		t.Tally.Neutral, t.Chart = t.Summary().All.Neutral, idOf(t.judgedNotes())
		return
	}
	pack.List(c, &t.Sections, func(s *chart.Section) {
		pack.String(c, &s.Name)
		pack.Int(c, &s.First)
		pack.Int(c, &s.Bars)
		c.Require(s.First >= 0 && s.First < len(t.Bars) && s.Bars > 0 && s.Bars < len(t.Bars))
	})
	hasSnapshot := t.Snapshot != nil
	pack.Bool(c, &hasSnapshot)
	if hasSnapshot {
		if c.Reading() {
			t.Snapshot = new(Snapshot)
		}
		t.Snapshot.layout(c)
	}
}

// rulingLayout stores a note's number as its distance from the latest, which it then replaces.
func rulingLayout(c *pack.Coder, r *judge.Ruling, latest *int) {
	pack.Enum(c, &r.Grade, judge.Neutral)
	tookNote := r.Number > 0
	for _, flag := range [...]*bool{&r.Dropped, &r.Replaces, &r.Retakes, &tookNote} {
		pack.Bool(c, flag)
	}
	pack.Int(c, &r.Offset)
	if tookNote {
		step := r.Number - *latest
		pack.Int(c, &step)
		*latest += step
		if c.Reading() {
			r.Number = *latest
		}
	}
}

func (s *Snapshot) layout(c *pack.Coder) {
	var latest time.Duration
	pack.List(c, &s.Notes, func(n *NoteRef) {
		timeLayout(c, &n.Time, &latest)
		LaneLayout(c, &n.Lane)
		c.Require(n.Lane != kit.NoLane)
		pack.Enum(c, &n.Dynamic, chart.Accent)
		pack.Enum(c, &n.Hand, chart.LeftHand)
		pack.Enum(c, &n.Key, chart.NumKeys-1)
		pack.Int(c, &n.Velocity)
		pack.Int(c, &n.Grace)
		pack.Int(c, &n.Length)
		for _, flag := range [...]*bool{&n.Open, &n.Added, &n.Optional, &n.Fill} {
			pack.Bool(c, flag)
		}
		pack.List(c, &n.Sounds, func(p *PieceRef) { p.layout(c, n.Time) })
	})
	pack.Int(c, &s.Asked)
	c.Require(s.Asked >= 0 && s.Asked <= len(s.Notes))
	for i := range s.Kit {
		drum := &s.Kit[i]
		pack.Enum(c, &drum.Origin, Lender)
		drum.Piece.layout(c, 0)
		pack.Enum(c, &drum.Kind, mix.Uncut)
		pack.Int(c, &drum.Transpose)
		pack.Int(c, &drum.Velocity)
		pack.Float(c, &drum.Trim)
		c.Require(drum.Transpose >= -MaxTranspose && drum.Transpose <= MaxTranspose)
	}
	pack.List(c, &s.Treatments, func(t *Treatment) {
		pack.Int(c, &t.Sound.Instrument)
		pack.Int(c, &t.Sound.Sample)
		pack.Enum(c, &t.Treatment, mix.Recut)
	})
}

// layout stores the voice's start as its distance from its note's time, which is nearly always zero.
func (p *PieceRef) layout(c *pack.Coder, noteTime time.Duration) {
	timeLayout(c, &p.Start, &noteTime)
	pack.Int(c, &p.Instrument)
	pack.Int(c, &p.Key)
	pack.Int(c, &p.Channel)
	pack.Int(c, &p.Twin)
	pack.Int(c, &p.From)
	pack.Int(c, &p.To)
	c.Require(p.Twin >= 0 && p.From >= 0 && (p.To == 0 || p.To > p.From) && max(p.From, p.To) <= longest)
}

func (h *Header) layout(c *pack.Coder) {
	for _, text := range [...]*string{&h.ID, &h.Song, &h.Title, &h.Track, &h.Device} {
		pack.String(c, text)
	}
	pack.Time(c, &h.Started)
	pack.Enum(c, &h.Mode, Jam)
	pack.Int(c, &h.Part)
	pack.Enum(c, &h.Level, chart.Expert)
	pack.Enum(c, &h.Strictness, judge.Relaxed)
	pack.Enum(c, &h.Source, kit.Touch)
	pack.Int(c, &h.Pads)
	pack.Int(c, &h.Resting)
	pack.Float(c, &h.Speed)
	for _, flag := range [...]*bool{&h.Keyed, &h.JudgeOpen, &h.Finished} {
		pack.Bool(c, flag)
	}
	for _, span := range [...]*time.Duration{&h.From, &h.To, &h.Reached, &h.Played, &h.Latency, &h.Correction} {
		timeLayout(c, span, new(time.Duration))
	}
	n := &h.Tally
	pack.Int(c, &h.Passes)
	for _, count := range [...]*int{&n.Perfect, &n.Good, &n.OK, &n.Missed, &n.Strays, &n.Score, &n.Streak, &n.Longest} {
		pack.Int(c, count)
	}
	const slowest, fastest, shortestPass = 0.1, 2, 10 * time.Millisecond
	c.Require(h.Speed == 0 || h.Speed >= slowest && h.Speed <= fastest)
	c.Require(h.Part >= 0 && h.From >= 0 && h.To >= h.From && h.Passes >= 0)
	c.Require(h.Passes <= 1 || h.To-h.From >= shortestPass && h.Passes <= int(longest/(h.To-h.From)))
	h.Kit.Layout(c)
	if c.Version() >= 2 {
		pack.Int(c, &n.Neutral)
		pack.Int(c, &h.Chart)
		pack.String(c, &h.Player)
		for _, flag := range [...]*bool{&h.AsWritten, &h.FreeFills, &h.Guest} {
			pack.Bool(c, flag)
		}
	}
}

func (s *Summary) layout(c *pack.Coder) {
	s.Header.layout(c)
	s.All.layout(c)
	for lane := range s.Drums {
		s.Drums[lane].layout(c)
	}
	pack.Enum(c, &s.Result.Standing, skill.Passed)
	for i := range s.Result.Scores {
		pack.Bool(c, &s.Result.Scores[i].Tested)
		pack.Float(c, &s.Result.Scores[i].Value)
	}
}

func (f *Figures) layout(c *pack.Coder) {
	for _, count := range [...]*int{&f.Perfect, &f.Good, &f.OK, &f.Missed, &f.Strays, &f.Neutral} {
		pack.Int(c, count)
	}
	pack.Float(c, &f.Mean)
	pack.Float(c, &f.Squares)
}
