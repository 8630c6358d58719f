package timeline

import "time"

// Piece is a voice, or a stretch of one.
type Piece struct {
	Voice VoiceID
	// From and To count from the voice's start, at full speed. A To of zero is the voice's end.
	From, To time.Duration
}

// StartOf returns the time in the song at which a piece begins.
func (s *Song) StartOf(p Piece) time.Duration { return s.Times[s.Voices[p.Voice].Start] + p.From }
