package judge

import "math"

// Tally is the running count of a player's verdicts. The zero Tally is empty.
type Tally struct {
	Perfect, Good, OK, Missed, Strays int
	// Neutral strokes earn nothing and cost nothing.
	Neutral                int
	Score, Streak, Longest int
}

// What each grade is worth, in points before the multiplier and in hundredths of a note's accuracy.
const (
	perfectWorth = 100
	goodWorth    = 75
	okWorth      = 40
)

const (
	streakPerStep  = 10
	mostMultiplier = 4
)

// starAccuracy is the accuracy that earns each star.
var starAccuracy = [...]float64{0.20, 0.50, 0.70, 0.85, 0.95}

// Add counts one verdict.
func (t *Tally) Add(g Grade) {
	switch g {
	case Perfect:
		t.hit(&t.Perfect, perfectWorth)
	case Good:
		t.hit(&t.Good, goodWorth)
	case OK:
		t.hit(&t.OK, okWorth)
	case Miss:
		t.Missed++
		t.Streak = 0
	case Stray:
		t.Strays++
		t.Streak = 0
	case Neutral:
		t.Neutral++
	case Pending:
	}
}

func (t *Tally) hit(count *int, worth int) {
	*count++
	t.Score += worth * t.Multiplier()
	t.Streak++
	t.Longest = max(t.Longest, t.Streak)
}

// Hits is the number of notes played.
func (t Tally) Hits() int { return t.Perfect + t.Good + t.OK }

// Notes is the number of notes judged.
func (t Tally) Notes() int { return t.Hits() + t.Missed }

// Multiplier is what the next hit's points are multiplied by.
func (t Tally) Multiplier() int { return min(1+t.Streak/streakPerStep, mostMultiplier) }

// Accuracy runs from 0 to 1. A stray weighs as much as a missed note.
func (t Tally) Accuracy() float64 { return t.accuracyOf(t.Notes()) }

// RoundDown keeps some decimal places of an accuracy's percentage,
// so that 100% and a pass mark are shown only when they have been reached.
func RoundDown(accuracy float64, decimals int) float64 {
	const slack = 1e-9 // 0.29 times 100 falls just short of 29
	scale := math.Pow10(decimals + 2)
	return math.Floor(accuracy*scale+slack) / scale
}

// StarsOf returns the stars earned so far toward a chart of that many notes.
func (t Tally) StarsOf(notes int) int { return Stars(t.accuracyOf(max(notes, t.Notes()))) }

func (t Tally) accuracyOf(notes int) float64 {
	earned := t.Perfect*perfectWorth + t.Good*goodWorth + t.OK*okWorth
	return float64(earned) / float64(perfectWorth*max(notes+t.Strays, 1))
}

// Stars returns the stars, from 0 to 5, that an accuracy earns.
func Stars(accuracy float64) int {
	stars := 0
	for _, need := range starAccuracy {
		if accuracy >= need {
			stars++
		}
	}
	return stars
}
