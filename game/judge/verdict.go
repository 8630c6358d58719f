// Package judge matches strokes to a chart's notes and grades their timing. It is
// told what time it is, so its verdicts depend on timestamps alone.
//
// It judges as a teacher would: what a drummer adds to a part, such as flams, ghost notes and steady time, is
// neutral. Only a stroke with no note and no such excuse is a stray.
package judge

import (
	"time"

	"drumhero/game/chart"
)

// Grade is what became of a note, or of a stroke that took none.
type Grade uint8

// The grades.
const (
	// Pending is a note that can still be hit.
	Pending Grade = iota
	Perfect
	Good
	OK
	Miss
	// Stray is a stroke with no note, which costs accuracy.
	Stray
	// Neutral is a stroke that is right for the music though the chart does not ask for it.
	Neutral
)

var gradeNames = [...]string{"pending", "perfect", "good", "ok", "miss", "stray", "neutral"}

func (g Grade) String() string { return gradeNames[g] }

// Hit reports whether the grade is that of a note that was played.
func (g Grade) Hit() bool { return g >= Perfect && g <= OK }

// Excuse is why a stroke is Neutral.
type Excuse uint8

// The excuses.
const (
	NoExcuse Excuse = iota
	// SongsOwn is a note that the song plays and this level leaves out.
	SongsOwn
	// KeepingTime is a hi-hat or ride on a beat or an eighth.
	KeepingTime
	// GraceNote is the soft stroke just before the main one of a flam.
	GraceNote
	// GhostNote is clearly softer than the player's hits on its drum.
	GhostNote
	// SecondCymbal is one of two cymbals that were struck together.
	SecondCymbal
	// FreeFill is in time in a bar that is left to the player.
	FreeFill
	// LastDownbeat lands on the beat that follows the end.
	LastDownbeat
	NumExcuses
)

var excuseNames = [NumExcuses]string{"", "left-out", "time", "grace", "ghost", "cymbal", "fill", "ending"}

// String returns the excuse's name in exports.
func (e Excuse) String() string { return excuseNames[e] }

// Verdict is one judged note, or one stroke that took no note.
type Verdict struct {
	// Time is the note's, or else the stroke's, in song time at full speed.
	// It runs on through the passes of a loop.
	Time time.Duration
	// Offset is how late a hit was, in real time. Early is negative. A neutral stroke with an Excuse is timed
	// too: a grace note against its main stroke, and any other against its place in the beat.
	Offset time.Duration
	Lane   chart.Lane
	Key    uint8
	Grade  Grade
	Excuse Excuse
	// Written is the note's velocity, and Played the stroke's. Each is zero where there is none.
	Written, Played uint8
}

// OfNote reports whether the verdict is on one of the chart's notes, hit or missed.
func (v Verdict) OfNote() bool { return v.Grade.Hit() || v.Grade == Miss }
