package jukebox

import (
	"time"

	"drumhero/internal/enum"
)

// Rotation says when the jukebox moves on to another stage.
type Rotation uint8

// The rotations.
const (
	BySection Rotation = iota
	BySong
	EveryHalfMinute
	EveryMinute
	EveryFiveMinutes
	Never
)

var rotationNames = []string{"section", "song", "30s", "1m", "5m", "never"}

// RotationLabels names each Rotation.
var RotationLabels = []string{
	"At each section", "With each song", "Every 30 seconds", "Every minute", "Every 5 minutes", "Never",
}

// MarshalText returns the rotation's name.
func (r Rotation) MarshalText() ([]byte, error) { return []byte(rotationNames[r]), nil }

// UnmarshalText reads a rotation's name.
func (r *Rotation) UnmarshalText(name []byte) error {
	return enum.Parse(r, "rotation", rotationNames, name)
}

// shortestShowing keeps a section from taking away a stage that has only just come.
const shortestShowing = 15 * time.Second

// Rotor counts the times that a rotation has moved on. The zero Rotor is ready.
type Rotor struct {
	turns          int
	since          time.Time
	moves, section int
}

// Hold starts the wait for the next turn again, as when the player has chosen a stage.
func (r *Rotor) Hold(now time.Time) { r.since = now }

// Turns takes in a view and the section of its song, and returns how often the stage has changed.
// With nothing playing, stages go by the minute.
func (r *Rotor) Turns(now time.Time, rotation Rotation, v *View, section int) int {
	if r.since.IsZero() {
		r.since = now
	}
	newSong, newSection := v.Moves != r.moves, section > r.section
	r.moves, r.section = v.Moves, section
	var due bool
	switch shown := now.Sub(r.since); {
	case rotation == Never:
	case rotation == EveryHalfMinute:
		due = shown >= 30*time.Second
	case rotation == EveryFiveMinutes:
		due = shown >= 5*time.Minute
	case rotation == EveryMinute || v.State == Idle || v.State == Paused:
		due = shown >= time.Minute
	default:
		due = newSong || newSection && rotation == BySection && shown >= shortestShowing
	}
	if due {
		r.turns, r.since = r.turns+1, now
	}
	return r.turns
}
