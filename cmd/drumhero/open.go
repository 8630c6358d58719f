package main

import (
	"errors"
	"fmt"

	"drumhero/game/library"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/internal/work"
)

// trackArg names a song.
type trackArg struct {
	Track string `arg:"" help:"A song file or a bundled track's name."`
}

// openSong opens a track with the player's corrections to its drums and beat.
func openSong(track string) (*song.Song, *store.Store, error) {
	return openSongBy(library.OpenSong, track)
}

func openSongBy(
	open func(*store.Store, string, work.Progress) (*song.Song, error), track string,
) (*song.Song, *store.Store, error) {
	home, err := store.Open()
	if err != nil { // With no home nothing has been stored, and a song needs nothing that is.
		home = store.Memory()
	}
	s, err := open(home, track, nil)
	tellProblems(home)
	return s, home, err
}

func noDrums(s *song.Song) error {
	return fmt.Errorf(`%s: no drums were found: open it in the game, and say under "Sounds and beat" which sounds are drums`, s.Track)
}

// tellProblems prints the troubles that a store has met so far, and reports whether any was more than a warning.
func tellProblems(home *store.Store) (failed bool) {
	for _, problem := range home.Problems() {
		complain(problem)
		failed = failed || !errors.Is(problem, store.ErrUnknownKeys)
	}
	return failed
}
