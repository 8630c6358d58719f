package voicer

import (
	"sync"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
)

// Audition plays the built-in kit with no song, as a round plays strokes away from any note.
// Any goroutine may call its methods.
type Audition struct {
	mu     sync.Mutex
	sink   Sink
	voicer *Voicer
}

// NewAudition readies the built-in kit on an output.
func NewAudition(out audio.Output) *Audition {
	drums := &Instrument{chart: &chart.Chart{Part: chart.Drums}, kit: BuiltInKit()}
	out.Prepare(drums.StraySounds())
	return &Audition{sink: out, voicer: New(drums)}
}

// Input sounds a gesture at once, unless it is doubted or the player hears the module's own drums.
func (a *Audition) Input(in kit.Input) {
	if in.DrumsOff {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.voicer.Play(a.sink, 0, in.Gesture, judge.Outcome{Ruling: judge.Ruling{Dropped: in.Doubt != kit.None}})
}
