package take

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/game/voicer"
)

// This file restores a take of version 1, which has verdicts but no snapshot and no rulings.

// restoreFromVerdicts makes a chart of the notes that the take was judged on, and gives each the sound
// that today's song has at its time. The song's other notes stay in the backing.
func (t *Take) restoreFromVerdicts(s *song.Song) Restored {
	options := t.Options()
	options.AsWritten, options.Resting = true, 0
	notes := t.judgedNotes()
	var today *chart.Chart
	if t.Part == chart.Drums {
		options.Level = chart.Expert
		today = findDrumSounds(notes, s, options)
	} else {
		today = findMelodySounds(notes, s.Chart(options))
	}
	played := t.chartOf(notes, today.LeftOut)
	return Restored{Chart: played, Kit: voicer.KitOf(s, today), Treatment: s.Treatment, Events: t.ruledEvents(played)}
}

// judgedNotes returns the notes that have a verdict in any pass, in order of time and with no sounds.
func (t *Take) judgedNotes() []chart.Note {
	var notes []chart.Note
	for _, v := range t.Verdicts {
		if v.OfNote() {
			notes = append(notes, chart.Note{Time: t.SongTime(v.Time), Lane: v.Lane, Key: v.Key, Velocity: v.Written})
		}
	}
	order := func(a, b chart.Note) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Lane, b.Lane), cmp.Compare(a.Key, b.Key))
	}
	slices.SortFunc(notes, order)
	return slices.CompactFunc(notes, func(a, b chart.Note) bool { return order(a, b) == 0 })
}

// findMelodySounds gives notes the sounds of today's notes of the same time and key.
// It returns a copy of today's chart in which all its other notes are left out.
func findMelodySounds(notes []chart.Note, today *chart.Chart) *chart.Chart {
	pool := allNotes(today)
	taken := make([]bool, len(pool))
	for i := range notes {
		note := &notes[i]
		found := nearestNote(pool, note.Time, oneStroke, func(j int) bool { return !taken[j] && pool[j].Key == note.Key })
		if found >= 0 {
			taken[found] = true
			note.Pieces, note.Dynamic, note.Length = pool[found].Pieces, pool[found].Dynamic, pool[found].Length
		}
	}
	rest := *today
	rest.Notes, rest.LeftOut = nil, nil
	for i, note := range pool {
		if !taken[i] {
			rest.LeftOut = append(rest.LeftOut, note)
		}
	}
	return &rest
}

// nearestNote returns the index of the wanted note that is nearest to a time and within reach of it, or -1.
func nearestNote(notes []chart.Note, t, reach time.Duration, wanted func(i int) bool) int {
	first, _ := slices.BinarySearchFunc(notes, t-reach, func(n chart.Note, t time.Duration) int {
		return cmp.Compare(n.Time, t)
	})
	best := -1
	for i := first; i < len(notes) && notes[i].Time <= t+reach; i++ {
		if wanted(i) && (best < 0 || (notes[i].Time-t).Abs() < (notes[best].Time-t).Abs()) {
			best = i
		}
	}
	return best
}

// ruledEvents returns the take's events, each press with the ruling that its verdict implies.
func (t *Take) ruledEvents(played *chart.Chart) []Event {
	strokes := t.strokeVerdicts()
	events := slices.Clone(t.Events)
	var unjudged [kit.NoLane + 1]bool
	for i := range events {
		e := &events[i]
		switch e.Action {
		case kit.Press:
			v, found := strokes.take(*e, t.Keyed)
			unjudged[e.Lane] = !found
			e.Ruling = judge.Ruling{Grade: v.Grade, Offset: v.Offset, Number: t.numberOf(v, played)}
			e.Dropped = !found && e.Doubt != kit.None && !t.Keyed
		case kit.Withdraw:
			e.Dropped = unjudged[e.Lane]
		default:
		}
	}
	return events
}

// numberOf returns the number of the note that a verdict's stroke took, or zero.
func (t *Take) numberOf(v judge.Verdict, played *chart.Chart) int {
	notes, before, reach := played.Notes, 0, sameTime
	if v.Grade == judge.Neutral {
		notes, before = played.LeftOut, len(played.Notes)
		reach = time.Duration(float64(t.Strictness.Windows().OK) * t.Speed)
	} else if !v.Grade.Hit() {
		return 0
	}
	i := nearestNote(notes, t.SongTime(v.Time), reach, func(i int) bool {
		if t.Keyed {
			return notes[i].Key == v.Key
		}
		return notes[i].Lane == v.Lane
	})
	if i < 0 {
		return 0
	}
	return before + i + 1
}

// strokeVerdict is a verdict that a stroke earned, with the time of the stroke.
type strokeVerdict struct {
	judge.Verdict
	struck time.Duration
	taken  bool
}

// strokeVerdicts are in order of their strokes' times.
type strokeVerdicts []strokeVerdict

func (t *Take) strokeVerdicts() (strokes strokeVerdicts) {
	for _, v := range t.Verdicts {
		if v.Grade != judge.Miss {
			strokes = append(strokes, strokeVerdict{Verdict: v, struck: v.Time + time.Duration(float64(v.Offset)*t.Speed)})
		}
	}
	slices.SortStableFunc(strokes, func(a, b strokeVerdict) int { return cmp.Compare(a.struck, b.struck) })
	return strokes
}

// take returns the verdict that a press earned, if any, and gives each verdict out once.
func (strokes strokeVerdicts) take(press Event, keyed bool) (judge.Verdict, bool) {
	if press.Action != kit.Press {
		return judge.Verdict{}, false
	}
	const rounding = time.Microsecond
	first, _ := slices.BinarySearchFunc(strokes, press.Time-rounding, func(s strokeVerdict, t time.Duration) int {
		return cmp.Compare(s.struck, t)
	})
	var best *strokeVerdict
	for i := first; i < len(strokes) && strokes[i].struck <= press.Time+rounding; i++ {
		s := &strokes[i]
		own := keyed && s.Key == press.Key || !keyed && s.Lane == press.Lane
		standIn := !keyed && s.Lane.KeepsTime() && press.Lane.KeepsTime()
		if !s.taken && s.Played == press.Velocity && (own || standIn && best == nil) {
			best = s
		}
	}
	if best == nil {
		return judge.Verdict{}, false
	}
	best.taken = true
	return best.Verdict, true
}
