package main

import (
	"errors"
	"fmt"
	"math"

	"drumhero/game/library"
	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/work"
)

// trackArg names a song.
type trackArg struct {
	Track string `arg:"" help:"A song file or a bundled track's name."`
	songFlag
}

// AfterApply makes the song's number part of the track's name.
func (a *trackArg) AfterApply() error { return a.choose(&a.Track) }

// songFlag chooses among the songs in one module.
type songFlag struct {
	Song *int `placeholder:"N" help:"Which song, in a module that holds several, from 1."`
}

func (f songFlag) choose(track *string) error {
	switch {
	case f.Song == nil:
		return nil
	case *track == "":
		return errors.New("--song needs a file: name one")
	case *f.Song < 1 || *f.Song > math.MaxUint16:
		return errors.New("--song: there is no such song: they count from 1")
	}
	*track = source.WithNumber(*track, *f.Song)
	return nil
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
	return fmt.Errorf(`%s: no drums were found: open it in the game, `+
		`and say under "Sounds and beat" which sounds are drums`, s.Track)
}

// tellProblems prints the troubles that a store has met so far, and reports whether any was more than a warning.
func tellProblems(home *store.Store) (failed bool) {
	for _, problem := range home.Problems() {
		complain(problem)
		failed = failed || !errors.Is(problem, store.ErrUnknownKeys)
	}
	return failed
}
