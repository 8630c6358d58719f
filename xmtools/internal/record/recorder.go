// Package record writes down what a front end plays, tick by tick, as a timeline's voices.
package record

import (
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

// arenaSize is how many controls are allocated at once.
const arenaSize = 4096

// Recorder collects the finished voices of a song whose rows and ticks are known.
// Channels may be played one after another, in the order of their numbers.
type Recorder struct {
	rows   []timeline.Row
	times  []time.Duration
	voices []timeline.Voice
	arena  []timeline.Control
	// controls counts those in all the voices.
	controls int
	// changes counts every control written to a draft, even one that is still open or was never heard.
	changes int
	// countOnly keeps no voices.
	countOnly bool
}

// New returns a recorder with room for a number of voices.
func New(rows []timeline.Row, times []time.Duration, voices int) *Recorder {
	return &Recorder{rows: rows, times: times, voices: make([]timeline.Voice, 0, voices)}
}

// NewCounter returns a recorder that counts controls and keeps nothing.
func NewCounter(times []time.Duration) *Recorder {
	return &Recorder{times: times, countOnly: true}
}

// Controls returns how many have been recorded.
func (r *Recorder) Controls() int { return r.controls }

// Overflow returns the limit of a song that what has been written so far is past, or nil.
func (r *Recorder) Overflow() error {
	switch {
	case len(r.voices) > timeline.MaxVoices:
		return timeline.ErrManyNotes
	case r.changes > timeline.MaxControls:
		return timeline.ErrTooBusy
	}
	return nil
}

func (r *Recorder) keep(controls []timeline.Control) []timeline.Control {
	n := len(controls)
	if n > arenaSize/8 {
		return slices.Clone(controls)
	}
	if n > len(r.arena) {
		r.arena = make([]timeline.Control, arenaSize)
	}
	kept := r.arena[:n:n]
	r.arena = r.arena[n:]
	copy(kept, controls)
	return kept
}

// Voices puts the finished voices in order of their start, with a counting sort that works in place.
func (r *Recorder) Voices() []timeline.Voice {
	next := make([]int32, len(r.times)+1)
	for i := range r.voices {
		next[r.voices[i].Start+1]++
	}
	for tick := range r.times {
		next[tick+1] += next[tick]
	}
	place := make([]int32, len(r.voices))
	for i := range r.voices {
		start := r.voices[i].Start
		place[i] = next[start]
		next[start]++
	}
	for i := range place {
		for to := place[i]; int(to) != i; to = place[i] {
			r.voices[i], r.voices[to] = r.voices[to], r.voices[i]
			place[i], place[to] = place[to], to
		}
	}
	return r.voices
}
