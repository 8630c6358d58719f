package timeline

import (
	"iter"
	"sort"
	"time"
)

// Piece is a voice, or a stretch of one.
type Piece struct {
	Voice VoiceID
	// From and To count from the voice's start, at full speed. A To of zero is the voice's end.
	From, To time.Duration
}

// StartOf returns the time in the song at which a piece begins.
func (s *Song) StartOf(p Piece) time.Duration { return s.Times[s.Voices[p.Voice].Start] + p.From }

// Split yields the parts of the piece between some times, which are in order and count from the voice's start.
func (p Piece) Split(times []time.Duration) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		rest := p
		first := sort.Search(len(times), func(i int) bool { return times[i] > p.From })
		for _, t := range times[first:] {
			if p.To > 0 && t >= p.To {
				break
			}
			if !yield(Piece{Voice: p.Voice, From: rest.From, To: t}) {
				return
			}
			rest.From = t
		}
		yield(rest)
	}
}
