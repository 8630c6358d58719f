package kit

import (
	"fmt"
	"slices"
	"time"

	"drumhero/game/midi"
)

// Step is one thing that the wizard asks for.
type Step struct {
	// Pad is the one to strike.
	Pad Pad
	// Ask is the instruction.
	Ask  string
	task task
}

// Title names the step in a word or two.
func (s Step) Title() string {
	return [...]string{learnNotes: s.Pad.Label(), learnSoft: "Your softest", learnLoud: "Your loudest"}[s.task]
}

type task uint8

const (
	learnNotes task = iota
	learnSoft
	learnLoud
)

// Steps are the wizard's, in order. The pedal comes before the hi-hat, so that its note is known when the foot goes down.
var Steps = []Step{
	{Pad: Kick, Ask: "Play the kick a few times, as you usually would"},
	{Pad: Snare, Ask: "Play the snare: head, then rim"},
	{Pad: HatPedal, Ask: "Open and close the hi-hat fully with your foot, twice"},
	{Pad: ClosedHat, Ask: "Hold the hi-hat closed and play it: top, then edge"},
	{Pad: OpenHat, Ask: "Open the hi-hat and play it: top, then edge"},
	{Pad: Tom1, Ask: "Play the high tom a few times"},
	{Pad: Tom2, Ask: "Play the mid tom a few times"},
	{Pad: Tom3, Ask: "Play the floor tom a few times"},
	{Pad: Crash, Ask: "Play each crash: top, then edge"},
	{Pad: Ride, Ask: "Play the ride: top, bell, then edge"},
	{Pad: Spare, Ask: "Strike a spare pad that should pause the song, if you have one"},
	{Pad: Snare, Ask: "Play a few ghost notes on the snare, as softly as you do", task: learnSoft},
	{Pad: Snare, Ask: "Play a few accents on the snare, as loudly as you do", task: learnLoud},
}

const (
	// The wizard is worked from the stool: it moves on when the player stops, and skips a pad that is never struck.
	stoppedFor = 1500 * time.Millisecond
	absentFor  = 6 * time.Second
	// silentFor replaces absentFor until something is heard, since the player may still be walking to the stool.
	silentFor = 30 * time.Second
	// pedalStir is the least movement of the pedal that is not noise.
	pedalStir = 8
)

// Clash is a note that two pads send. It stays with the first.
type Clash struct {
	Key           uint8
	First, Second Pad
}

// String is the warning.
func (c Clash) String() string {
	return fmt.Sprintf("%s and %s both send note %d; give one another note in the module",
		c.First.Label(), c.Second.Label(), c.Key)
}

// Wizard learns a kit from its messages, a step at a time. Times are from any one origin.
// One goroutine at a time may use it.
type Wizard struct {
	base    Profile
	answers []answer // one for each step so far; the last is the one being asked
	// since is the step's start or its latest sign of life.
	since          time.Duration
	pedal, stirred uint8
	// The rest is worked out from the answers whenever they change.
	notes   Notes
	clashes []Clash
	travel  Travel
}

// NewWizard starts at the first step. Base supplies what the wizard does not learn.
func NewWizard(base Profile, now time.Duration) *Wizard {
	return &Wizard{base: base, answers: make([]answer, 1), since: now}
}

// Index returns the place in Steps of what is being asked, and len(Steps) when done.
func (w *Wizard) Index() int { return len(w.answers) - 1 }

// Done reports whether every step has been answered or skipped.
func (w *Wizard) Done() bool { return w.Index() == len(Steps) }

// Notes returns the notes that have been heard from each pad so far.
func (w *Wizard) Notes() *Notes { return &w.notes }

// Answered reports whether anything was learned in the step at that place in Steps.
func (w *Wizard) Answered(step int) bool { return step < len(w.answers) && w.answers[step].given }

// Clashes returns the notes that two pads have sent.
func (w *Wizard) Clashes() []Clash { return w.clashes }

// Hear takes a message from the kit.
func (w *Wizard) Hear(m midi.Message, at time.Duration) {
	if w.Done() || m.Data1|m.Data2 > 127 {
		return
	}
	a := &w.answers[w.Index()]
	switch {
	case m.Kind() == midi.NoteOn:
		w.since = at
		if len(a.hits) < maxHits {
			a.hits = append(a.hits, hit{key: m.Data1, sent: m.Data2, pedal: w.pedal, at: at})
		}
	case m.Kind() == midi.Control && m.Data1 == PedalControl:
		w.pedal = m.Data2
		if Steps[w.Index()].Pad != HatPedal {
			return
		}
		a.move(m.Data2)
		if max(w.pedal, w.stirred)-min(w.pedal, w.stirred) >= pedalStir {
			w.since, w.stirred = at, w.pedal
		}
	default:
		return
	}
	w.learn()
}

// Next keeps what has been heard in this step, and moves on.
func (w *Wizard) Next(now time.Duration) {
	if !w.Done() {
		w.answers, w.since = append(w.answers, answer{asked: now}), now
	}
}

// Skip forgets what has been heard in this step, and moves on: the kit has no such pad.
func (w *Wizard) Skip(now time.Duration) {
	w.answers[w.Index()] = answer{}
	w.learn()
	w.Next(now)
}

// Back asks for the step before again.
func (w *Wizard) Back(now time.Duration) {
	w.answers = slices.Clone(w.answers[:max(0, w.Index()-1)])
	w.answers = append(w.answers, answer{asked: now})
	w.since = now
	w.learn()
}
