package chart

import "time"

// Endless is the number of passes in a loop that goes on until it is stopped.
const Endless = -1

// Span is the stretch of a song that is played, and how many times.
//
// A round measures "run-on time": song time at full speed that keeps counting through the passes of a loop,
// where the place in the song would jump back.
type Span struct {
	From, To time.Duration
	// Passes is at least 1, or Endless.
	Passes int
}

// Period is the length of one pass.
func (s Span) Period() time.Duration { return max(s.To-s.From, 1) }

// HasPass reports whether a pass, from 0, is played.
func (s Span) HasPass(pass int) bool { return s.Passes == Endless || pass < s.Passes }

// Locate returns the pass that a run-on time falls in, and its place in the song.
// Times outside the span belong to its first or last pass.
func (s Span) Locate(t time.Duration) (pass int, place time.Duration) {
	pass = max(int((t-s.From)/s.Period()), 0)
	if !s.HasPass(pass) {
		pass = s.Passes - 1
	}
	return pass, t - time.Duration(pass)*s.Period()
}

// Shift returns how much later a pass is, in run-on time, than the first.
func (s Span) Shift(pass int) time.Duration { return time.Duration(pass) * s.Period() }
