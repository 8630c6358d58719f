package session

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/take"
)

const (
	// A song shorter than shortSong can be repeated, to fill about repeatedSong.
	shortSong    = 75 * time.Second
	repeatedSong = 150 * time.Second
	mostRepeats  = 16
)

// Repeats returns how many times over a round's song can be played, or 0 if it is no round of a short song.
func Repeats(c round.Config) int {
	length := c.Song.Seq.Duration()
	if length >= shortSong || c.Mode != take.Play || c.Seats[0].Script != nil {
		return 0
	}
	return min(int(repeatedSong/max(length, time.Second)), mostRepeats)
}

// Transposable reports whether a round's backing may be transposed.
// A melody that is asked for stays as written, so its backing must too.
func Transposable(c round.Config) bool {
	return !slices.ContainsFunc(c.Seats, func(seat round.Seat) bool { return seat.Options.Part != chart.Drums })
}

// HasResults reports whether a round has ended with takes that are worth showing.
// A replay has none, and nor has a round that was quit before the player had hit a note.
func HasResults(c round.Config, takes []*take.Take) bool {
	played := func(t *take.Take) bool { return t.Finished || t.Tally.Hits() > 0 && t.Mode != take.Autoplay }
	return c.Seats[0].Script == nil && slices.ContainsFunc(takes, played)
}
