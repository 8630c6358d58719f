// Package lights turns drumming into a pattern of light in a cube. The cube stage draws it,
// and a Sender shows it on a real strip, matrix or cube over the network.
package lights

import (
	"slices"
	"sort"
	"time"

	"drumhero/game/chart"
	"drumhero/game/round"
)

const mostStrokes = 24

// Pulse is the drumming that has been heard up to one instant. The zero Pulse is silence.
type Pulse struct {
	// Beat counts the song's beats from 0.
	Beat   float64
	Streak int

	strokes [mostStrokes]Stroke
	count   int
}

// Stroke is one drum that has sounded.
type Stroke struct {
	Lane chart.Lane
	// Age is in seconds, and Force runs from 0 to 1.
	Age, Force float32
}

// Strokes returns the latest strokes, newest first.
func (p *Pulse) Strokes() []Stroke { return p.strokes[:p.count] }

// add reports whether there is room for another, older stroke.
func (p *Pulse) add(lane chart.Lane, age time.Duration, velocity uint8) bool {
	if lane < chart.NumLanes {
		p.strokes[p.count] = Stroke{lane, float32(age.Seconds()), float32(velocity) / 127}
		p.count++
	}
	return p.count < len(p.strokes)
}

// Played returns the pulse of what a player has struck.
func Played(v *round.View) Pulse {
	p := Pulse{Beat: v.Beat, Streak: v.Tally.Streak}
	for _, s := range slices.Backward(v.Strokes) {
		if !p.add(s.Lane, s.Age, s.Velocity) {
			break
		}
	}
	return p
}

// Written returns the pulse of a song's own drums at a time in it. Every note so far is in its streak.
func Written(notes []chart.Note, grid chart.Grid, at time.Duration) Pulse {
	heard := sort.Search(len(notes), func(i int) bool { return notes[i].Time > at })
	p := Pulse{Beat: grid.BeatAt(at), Streak: heard}
	for _, n := range slices.Backward(notes[:heard]) {
		if !p.add(n.Lane, at-n.Time, n.Velocity) {
			break
		}
	}
	return p
}

// Strokes keeps the latest strokes where no round does. The zero Strokes has none.
type Strokes struct {
	// latest is newest first.
	latest [mostStrokes]struck
}

type struck struct {
	lane     chart.Lane
	velocity uint8
	at       time.Time
}

// Add takes in a stroke.
func (s *Strokes) Add(lane chart.Lane, velocity uint8, at time.Time) {
	copy(s.latest[1:], s.latest[:])
	s.latest[0] = struck{lane, velocity, at}
}

// Pulse returns the pulse of the strokes at an instant.
func (s *Strokes) Pulse(now time.Time) (p Pulse) {
	for _, stroke := range s.latest {
		if !stroke.at.IsZero() {
			p.add(stroke.lane, max(now.Sub(stroke.at), 0), stroke.velocity)
		}
	}
	return p
}
