package kit

import (
	"slices"
	"time"
)

// Instruction is what the wizard will do when its wait is over.
//
// While pads are being learned they cannot be menu keys, so the player gives instructions with the two that are
// learned first, in ways that no answer looks like: a pad that is asked for is struck several times, and alone.
type Instruction uint8

// The instructions.
const (
	// GoOn keeps the step's answer. It follows when the playing stops.
	GoOn Instruction = iota
	// SkipStep follows silence, or one stroke on the kick and nothing else.
	SkipStep
	// GoBack follows the kick and the snare together.
	GoBack
	// AskAgain follows the same in a step that already has strokes.
	AskAgain
	// Leave follows the kick and the snare together three times, or a kit that stays silent.
	Leave
)

const (
	leaveChords = 3
	// instructedFor is how long the wizard waits before it obeys an instruction, since further strokes could change it.
	instructedFor = 900 * time.Millisecond
	// readingTime is how long it takes to see that the next pad is asked for.
	readingTime = time.Second
)

// instructionIn returns what the strokes of a step tell the wizard to do, or GoOn if they are an answer.
// Notes are those of the steps before it.
func (a *answer) instructionIn(step Step, notes *Notes) Instruction {
	isSnare := func(h hit) bool {
		return notes[h.key] == Snare || notes[h.key] == Unmapped && step.Pad == Snare && step.task == learnNotes
	}
	chords, first := 0, time.Duration(0)
	for _, kick := range a.hits {
		// Crosstalk and bounces are under half as hard as their cause.
		with := func(h hit) bool {
			asHard := 2*int(min(h.sent, kick.sent)) >= int(max(h.sent, kick.sent))
			return isSnare(h) && (h.at-kick.at).Abs() <= signalTogether && asHard
		}
		if notes[kick.key] == Kick && slices.ContainsFunc(a.hits, with) {
			chords++
			if chords == 1 {
				first = kick.at
			}
		}
	}
	switch strokes := a.strokes(notes); {
	case chords >= leaveChords:
		return Leave
	case chords > 0 && first-a.hits[0].at > signalTogether:
		return AskAgain
	case chords > 0:
		return GoBack
	case step == Steps[1] && len(strokes) == 1 && strokes[0].at-a.asked < readingTime:
		return GoOn // A kick here is a late answer to the step before.
	case len(strokes) == 1 && notes[strokes[0].key] == Kick && a.high-a.low < leastTravel:
		return SkipStep
	}
	return GoOn
}

// Waiting says what the wizard will do next, and how near it is to doing so, from 0 to 1.
func (w *Wizard) Waiting(now time.Duration) (part float64, next Instruction) {
	if w.Done() {
		return 0, GoOn
	}
	patience, a := stoppedFor, &w.answers[w.Index()]
	switch silent := w.notes == (Notes{}); {
	case a.instruction != GoOn:
		patience, next = instructedFor, a.instruction
	case silent && w.Index() > 0:
		patience, next = silentFor, Leave
	case silent:
		patience, next = silentFor, SkipStep
	case !a.given:
		patience, next = absentFor, SkipStep
	}
	return min(1, max(0, float64(now-w.since)/float64(patience))), next
}

// Advance acts if the player has stopped for long enough, and reports false once they have left. Call it every frame.
func (w *Wizard) Advance(now time.Duration) (staying bool) {
	part, next := w.Waiting(now)
	switch {
	case part < 1:
	case next == Leave:
		return false
	case next == GoBack:
		w.Back(now)
	case next == AskAgain:
		w.Next(now)
		w.Back(now)
	case w.answers[w.Index()].instruction == SkipStep:
		w.Skip(now)
	default:
		w.Next(now) // which keeps a clash, to warn of
	}
	return true
}
