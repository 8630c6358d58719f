// Package chart holds what a player is asked to play: notes, lanes and levels, and the grid of beats,
// bars and sections that they fall on. Package beat finds a grid, and package arrange makes charts.
package chart

import (
	"time"

	"drumhero/xmtools/timeline"
)

// Part is what a player takes out of the song: Drums, or an instrument's number from 1.
type Part int

// Drums is the part made of every drum in the song.
const Drums Part = 0

// PartOf returns the part of an instrument, given its index in the song.
func PartOf(instrument int) Part { return Part(instrument + 1) }

// Instrument returns the index in the song of a melodic part's instrument.
func (p Part) Instrument() int { return int(p) - 1 }

// Dynamic is a note's loudness beside the usual one for its drum.
type Dynamic uint8

// The dynamics.
const (
	Plain Dynamic = iota
	Ghost
	Accent
)

// PlainVelocity is a drummer's ordinary stroke, and the velocity of a note at its drum's usual level.
// Other velocities are in proportion to amplitude.
const PlainVelocity = 96

// NumKeys is the number of MIDI keys.
const NumKeys = 128

// Note is one thing to play.
type Note struct {
	// Time is from the song's start, at full speed.
	Time time.Duration
	// Lane is the drum or, in a melodic part, the pad that the melody's contour folds onto.
	Lane Lane
	// Velocity runs from 1 to 127.
	Velocity uint8
	Dynamic  Dynamic
	// Hand is the sticking, where someone has written it.
	Hand Hand
	// Open marks an open hi-hat.
	Open bool
	// Added marks a note that the song does not play. It has no pieces, and sounds only when it is struck.
	Added bool
	// Edited marks a note in a bar that a player has written. It is asked for even in a chart that is AsWritten.
	Edited bool
	// Optional marks a hi-hat under a snare in a run so quick that the hands alternate. Leaving it out is no miss.
	Optional bool
	// Fill marks the hands' notes in a fill.
	Fill bool
	// Grace is the number of grace notes that lead into the note: 1 for a flam and 2 for a drag.
	// If the note is asked for, their voices are the last of its pieces, and start before it.
	Grace uint8
	// Key is the MIDI note number that is heard, and Length how long it is held. Both are zero for drums.
	Key    uint8
	Length time.Duration
	// Pieces are what the note sounds like: every layer of it. Each layer starts at Time or a tick or so after.
	// Notes at one time may own the same piece, as when a slice of a drum loop holds two drums.
	Pieces []timeline.Piece
}

// Usual is the sound of a lane away from any note.
type Usual struct {
	timeline.Piece
	// Velocity is the one at which the piece is as loud as written. It is zero if the song has no such sound.
	Velocity uint8
}

// Chart is one part of a song at one level.
type Chart struct {
	Part  Part
	Level Level
	// Keyed reports that notes are played by their Key, on a MIDI keyboard, and not by their Lane.
	Keyed bool
	// AsWritten reports that the player asked for no added notes.
	AsWritten bool
	// Notes are in order of time. Their pieces leave the backing.
	Notes []Note
	// LeftOut are the part's other notes, in order of time. Their pieces stay in the backing.
	LeftOut []Note
	// Lanes are those that Notes use.
	Lanes Lanes
	// Usual and UsualOpen, for the open hi-hat, are what a stray stroke plays.
	Usual     [NumLanes]Usual
	UsualOpen Usual
	// Difficulty runs from 1 to 5 among charts of its level, and is 0 with no notes.
	Difficulty int
}

// Options choose a chart.
type Options struct {
	Part  Part
	Level Level
	// Keyed asks for a melodic part as a MIDI keyboard plays it, chords and all.
	Keyed bool
	// Pads are the lanes that the player's kit has. Zero means all.
	Pads Lanes
	// Resting lanes are left to the backing, and their notes are LeftOut.
	Resting Lanes
	// AsWritten asks for the song's own notes alone, with none added.
	AsWritten bool
}

// Range returns the lowest and highest keys of a melodic chart: the octave above middle C if it has no notes.
func (c *Chart) Range() (low, high uint8) {
	if len(c.Notes) == 0 {
		return 60, 72
	}
	low = NumKeys
	for i := range c.Notes {
		low, high = min(low, c.Notes[i].Key), max(high, c.Notes[i].Key)
	}
	return low, high
}
