// Package take records what a player did in one round, and keeps the history of takes.
package take

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
)

// Take is the record of one player's run through a song: the input, how it was judged at the time, and what
// it sounded like. A replay or an export judges nothing again.
type Take struct {
	Header
	// Events are in order of arrival.
	Events []Event
	// Verdicts are the judged notes and the strokes that took none, in order of time.
	Verdicts []judge.Verdict
	// Bars holds the time of each of the song's bars as they were counted then, and then the song's end.
	Bars []time.Duration
	// Sections are the song's, in those bars. The takes of release 0.1.0 have none.
	Sections []chart.Section
	// Changes are the effects that were used, if any, in order of time. A jam starts at its first.
	Changes []Change
	// Snapshot is nil in a take of version 1, and in one that has not been judged.
	Snapshot *Snapshot
}

// Header says what was played, how, and with what result.
type Header struct {
	// ID is given when the take is saved.
	ID      string
	Started time.Time
	// Song is the song's identity, Title its title, and Track the name that opens it.
	Song, Title, Track string
	// Kit is the song whose drums were borrowed, if any.
	Kit   SongRef
	Mode  Mode
	Part  chart.Part
	Level chart.Level
	Keyed bool
	Style
	// Chart is the identity of the chart, to which a best or a pass belongs.
	Chart ChartID
	// Player is whose take it is. Guest reports that a guest of theirs played it, so it is no part of their
	// bests or progress.
	Player string
	Guest  bool
	// Pads are the lanes that the player's kit has, and Resting those left to the backing.
	Pads, Resting chart.Lanes
	// Speed is 1 for the song as written.
	Speed      float64
	Strictness judge.Strictness
	// JudgeOpen reports that open and closed hi-hat had to be told apart.
	JudgeOpen bool
	// From and To are the stretch of the song that was played, and Passes how many times it was begun.
	From, To time.Duration
	Passes   int
	// Finished reports that the player stayed to the end.
	Finished bool
	// Reached is the time, run on through the passes, at which the round ended or was quit.
	Reached time.Duration
	// Played is the real time spent, without pauses.
	Played time.Duration
	Device string
	Source kit.Source
	// Latency is what the driver reported, and Correction what calibration added.
	// Both have been taken off the times of Events.
	Latency, Correction time.Duration
	Tally               judge.Tally
}

// Event is a gesture at a time in the song, at full speed. The time runs on through the passes of a loop.
type Event struct {
	Time time.Duration
	kit.Gesture
	judge.Ruling
}

// Options returns the choice of chart that the take was played on.
func (h Header) Options() chart.Options {
	return chart.Options{
		Part: h.Part, Level: h.Level, Keyed: h.Keyed, Pads: h.Pads, Resting: h.Resting, AsWritten: h.AsWritten,
	}
}

// Judged reports whether the take has a record to play back. One that was read from a MIDI file has not.
func (t *Take) Judged() bool { return t.Snapshot != nil || len(t.Verdicts) > 0 }

// Locate returns the pass, from 0, that a run-on time falls in, and its place in the song.
// Times outside the take belong to its first or last pass.
func (h Header) Locate(t time.Duration) (pass int, place time.Duration) {
	return chart.Span{From: h.From, To: h.To, Passes: max(h.Passes, 1)}.Locate(t)
}

// SongTime returns the place alone.
func (h Header) SongTime(t time.Duration) time.Duration {
	_, place := h.Locate(t)
	return place
}

// Ranked reports whether the take can be a best score: the whole song played once
// to its end by the owner, on every lane, and no slower than written.
func (h Header) Ranked() bool {
	return h.Mode == Play && !h.Guest && h.Finished && h.Speed >= 1 && h.Resting == 0 &&
		h.From == 0 && h.Passes <= 1 && h.Tally.Notes() > 0 && h.Tally.Hits()+h.Tally.Strays > 0
}

// FullCombo reports whether the take is ranked, and has no missed note and no stray stroke.
func (h Header) FullCombo() bool { return h.Ranked() && h.Tally.Missed+h.Tally.Strays == 0 }

// Empty reports that nothing was played in the take, so it is not worth keeping.
func (t *Take) Empty() bool {
	return t.Tally.Hits() == 0 && !slices.ContainsFunc(t.Events, func(e Event) bool { return e.Action == kit.Press })
}
