// Package skill marks a take of a lesson on what the lesson is about. Accuracy alone cannot do that:
// most of any lesson's notes are the plain beat around its skill.
package skill

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/tracks"
)

// Standing is how far a take goes toward passing a lesson. A greater one is better.
type Standing uint8

// The standings.
const (
	NotPassed Standing = iota
	// PassedInPart met every mark that the player's device can show, but there is one that it cannot.
	PassedInPart
	// PassedEarlier is a pass on accuracy alone, under release 0.1.0, or on a chart that has since changed.
	PassedEarlier
	Passed
)

// MostSkills is the most that one lesson tests.
const MostSkills = 2

// Result is how a take went as a lesson. The zero Result is that of any other take.
type Result struct {
	Standing Standing
	// Scores are in the order of the lesson's skills.
	Scores [MostSkills]Score
}

// Score is how well one skill was shown.
type Score struct {
	// Tested is false where the device cannot show the skill, or the take does not record it.
	Tested bool
	// Value runs from 0 to 1, as accuracy does.
	Value float64
}

// Short reports whether the skill was tested, and fell short of its mark.
func (s Score) Short(of tracks.Skill) bool { return s.Tested && s.Value < of.Mark }

// Device is what a lesson is played on.
type Device struct {
	Source kit.Source
	// Pads are the lanes that it has. Zero means all.
	Pads chart.Lanes
}

// Lack is what keeps a device from showing a skill.
type Lack uint8

// The lacks.
const (
	NoLack Lack = iota
	// NoDynamics is a device that cannot tell soft from loud.
	NoDynamics
	// NoOpenHat is one whose hi-hat does not open.
	NoOpenHat
	// NoPad is one with none of the skill's drums.
	NoPad
)

// Lacks returns what keeps the device from showing a skill.
func (d Device) Lacks(s tracks.Skill) Lack {
	pads := d.Pads
	if pads == 0 {
		pads = chart.AllLanes
	}
	dynamic := s.Quality == tracks.Ghost || s.Quality == tracks.Accent || s.Quality == tracks.Even
	hiHat := s.Quality == tracks.Open || s.Quality == tracks.Closed
	opens := d.Source == kit.Keyboard || d.Source == kit.MIDI && pads.Has(chart.Pedal)
	switch {
	case pads&lanesOf(s) == 0:
		return NoPad
	case dynamic && d.Source != kit.MIDI:
		return NoDynamics
	case hiHat && !opens:
		return NoOpenHat
	}
	return NoLack
}

// Suits reports whether the device can show at least one of a lesson's skills.
func (d Device) Suits(lesson *tracks.Track) bool {
	return slices.ContainsFunc(lesson.Skills, func(s tracks.Skill) bool { return d.Lacks(s) == NoLack })
}

// Drums returns the lanes that a lesson's skills are about.
func Drums(lesson tracks.Track) (lanes chart.Lanes) {
	for _, s := range lesson.Skills {
		lanes |= lanesOf(s)
	}
	return lanes
}

func lanesOf(s tracks.Skill) (lanes chart.Lanes) {
	for lane := range chart.NumLanes {
		if slices.Contains(s.Drums, lane.String()) {
			lanes = lanes.With(lane)
		}
	}
	return lanes
}

// About reports whether one of a lesson's skills is about a note.
func About(lesson *tracks.Track, s tracks.Skill, n *chart.Note) bool {
	step := lesson.StepAt(n.Time)
	if !slices.Contains(s.Drums, n.Lane.String()) || s.Steps[step%len(s.Steps)] != 'x' {
		return false
	}
	switch s.Quality {
	case tracks.Open:
		return n.Open
	case tracks.Closed:
		return !n.Open
	case tracks.Ghost:
		return n.Dynamic == chart.Ghost
	case tracks.Accent:
		return n.Dynamic == chart.Accent
	case tracks.Even:
		return n.Dynamic == chart.Plain
	case tracks.Grace:
		return n.Grace > 0
	case tracks.Silence:
		return lesson.SilentAt(step)
	default:
		return true
	}
}
