package skill

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/tracks"
)

// Performance is a whole lesson, played once.
type Performance struct {
	Device
	Accuracy float64
	// Notes are those that the chart asked for, and Strokes name them by their number.
	Notes   []chart.Note
	Strokes []Stroke
}

// Stroke is a gesture at a time in the lesson, with what the judge made of it.
type Stroke struct {
	Time time.Duration
	kit.Gesture
	judge.Ruling
}

// Velocities, as shares of that of the player's own plain strokes on a drum.
const (
	loudestGhost  = 0.65
	softestAccent = 1.12
	softestEven   = 0.8
)

// The grace notes of a stroke come this long before it: each within longestGrace of the next.
const (
	shortestGrace = 5 * time.Millisecond
	longestGrace  = 75 * time.Millisecond
)

// Assess marks a performance of a lesson.
func Assess(lesson tracks.Track, p Performance) Result {
	a := newAssessment(lesson, p)
	result := Result{Standing: Passed}
	if p.Accuracy < lesson.PassMark {
		result.Standing = NotPassed
	}
	for i, s := range lesson.Skills {
		result.Scores[i] = a.score(s)
		if result.Scores[i].Short(s) {
			result.Standing = NotPassed
		} else if !result.Scores[i].Tested {
			result.Standing = min(result.Standing, PassedInPart)
		}
	}
	return result
}

type assessment struct {
	Performance
	lesson tracks.Track
	// hits holds the index in Strokes of the one that kept each note, or -1.
	hits []int
}

func newAssessment(lesson tracks.Track, p Performance) *assessment {
	a := &assessment{Performance: p, lesson: lesson, hits: slices.Repeat([]int{-1}, len(p.Notes))}
	for i, s := range p.Strokes {
		if s.Grade.Hit() && s.Number > 0 && s.Number <= len(a.hits) {
			a.hits[s.Number-1] = i // A later stroke may take a note from an earlier one.
		}
	}
	return a
}

// score returns the accuracy on a skill's notes, where one that was hit without the skill counts as missed.
func (a *assessment) score(s tracks.Skill) Score {
	if a.Lacks(s) != NoLack {
		return Score{}
	}
	var tally judge.Tally
	for i := range a.Notes {
		n, hit := &a.Notes[i], a.hits[i]
		switch {
		case !About(&a.lesson, s, n):
		case hit >= 0 && a.shows(s, n, hit):
			tally.Add(a.Strokes[hit].Grade)
		case !n.Optional:
			tally.Add(judge.Miss)
		}
	}
	if lanesOf(s).Has(chart.Pedal) {
		tally.Strays = a.sparePedals()
	}
	return Score{Tested: tally.Notes() > 0, Value: tally.Accuracy()}
}

// shows reports whether the stroke with an index, which hit a note, has a skill's quality.
func (a *assessment) shows(s tracks.Skill, n *chart.Note, hit int) bool {
	stroke := a.Strokes[hit]
	// The judge lets the hi-hat stand in for the ride, and the reverse. That is no skill on either.
	if n.Lane.KeepsTime() && stroke.Lane != n.Lane && s.Quality != tracks.Silence {
		return false
	}
	switch s.Quality {
	case tracks.Open, tracks.Closed:
		return stroke.Open == n.Open
	case tracks.Ghost:
		return float64(stroke.Velocity) <= loudestGhost*a.plainVelocity(s, n.Lane)
	case tracks.Accent:
		return float64(stroke.Velocity) >= softestAccent*a.plainVelocity(s, n.Lane)
	case tracks.Even:
		return float64(stroke.Velocity) >= softestEven*a.plainVelocity(s, n.Lane)
	case tracks.Grace:
		return a.gracesBefore(hit) >= int(n.Grace)
	default:
		return true
	}
}

// plainVelocity returns the player's median on a drum's plain notes, apart from those that the skill is about.
func (a *assessment) plainVelocity(s tracks.Skill, lane chart.Lane) float64 {
	var velocities []uint8
	for i := range a.Notes {
		n := &a.Notes[i]
		if n.Lane == lane && n.Dynamic == chart.Plain && a.hits[i] >= 0 && !About(&a.lesson, s, n) {
			velocities = append(velocities, a.Strokes[a.hits[i]].Velocity)
		}
	}
	if len(velocities) == 0 {
		return chart.PlainVelocity
	}
	slices.Sort(velocities)
	return float64(velocities[len(velocities)/2])
}

// gracesBefore counts the strokes that lead into the one with an index: on its drum, close, and no louder.
func (a *assessment) gracesBefore(hit int) (count int) {
	main := a.Strokes[hit]
	next := main.Time
	for _, s := range slices.Backward(a.Strokes[:hit]) {
		if next-s.Time > longestGrace {
			break
		}
		onDrum := s.Action == kit.Press && s.Lane == main.Lane && s.Doubt != kit.Crosstalk
		if onDrum && next-s.Time >= shortestGrace && s.Velocity <= main.Velocity {
			count++
			next = s.Time
		}
	}
	return count
}

// sparePedals counts the foot's strokes that took no note. The judge forgives them, but a foot
// that never stops has not learned where to play.
func (a *assessment) sparePedals() (count int) {
	for _, s := range a.Strokes {
		if s.Action == kit.Pedal && !s.Grade.Hit() {
			count++
		}
	}
	return count
}
