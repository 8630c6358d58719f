package editor

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"gitlab.com/gomidi/midi/midimessage/meta"

	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/game/notation"
)

// Meter is a time signature.
type Meter struct {
	Beats   int
	Eighths bool
}

// Meters are those that an exercise may have.
var Meters = []Meter{
	{2, false}, {3, false}, {4, false}, {5, false}, {6, false}, {7, false},
	{5, true}, {6, true}, {7, true}, {9, true}, {11, true}, {12, true},
}

// NewExercise returns one empty bar of 4/4.
func NewExercise(name string) edit.Exercise {
	var id [8]byte
	_, _ = rand.Read(id[:]) // It never fails.
	return edit.Exercise{ID: hex.EncodeToString(id[:]), Name: name, BPM: 90, Beats: 4, Bars: []edit.Notes{nil}, Times: 8}
}

// OpenExercise starts on one bar of an exercise. Every change is applied to that bar at once, on every level.
func OpenExercise(x edit.Exercise, bar int) *Editor {
	e := &Editor{level: chart.Expert}
	e.adopt(x)
	e.Show(bar)
	return e
}

func (e *Editor) adopt(x edit.Exercise) {
	e.exercise, e.grid, e.ruler = &x, x.Grid(), x.Ruler()
	e.edits = x.Edits(e.ruler)
}

// Exercise returns the one that is being written, which the caller must not change. It is nil for a song.
func (e *Editor) Exercise() *edit.Exercise { return e.exercise }

// SetExercise takes a copy of the exercise with another name, tempo, meter, or number of bars or times.
// Notes beyond the end of a shorter bar are dropped.
func (e *Editor) SetExercise(x edit.Exercise) {
	if x.Text() != e.exercise.Text() {
		e.remember()
		e.adopt(x.Trimmed())
		e.Show(e.index)
	}
}

// CheckName returns the reason that an exercise cannot have a name, or nil if it can.
func CheckName(name string) error {
	const longest = 28
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > longest {
		return fmt.Errorf("the exercise needs a name of 1 to %d letters", longest)
	}
	return nil
}

var errNoNotes = errors.New("the exercise has no notes yet: switch one on")

// File returns an exercise as a MIDI file, which opens as a song.
func File(x edit.Exercise) ([]byte, error) {
	if x.Notes() == 0 {
		return nil, errNoNotes
	}
	whole := x.Repeated()
	file := notation.MIDIFile{Title: x.Name, Grid: whole.Grid()}
	file.Events = []notation.MIDIEvent{{Message: meta.Text(x.Text())}}
	ruler := whole.Ruler()
	for _, span := range ruler.Spans(whole.Edits(ruler), chart.Expert) {
		for _, n := range span.Notes {
			file.Strike(n.Time, notation.Key(n.Lane, n.Open), n.Velocity)
		}
	}
	var data bytes.Buffer
	err := file.Write(&data, nil)
	return data.Bytes(), err
}
