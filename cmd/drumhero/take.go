package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
)

// takeArgs name a song and a take of it.
type takeArgs struct {
	trackArg
	Take string `arg:"" help:"A saved take's id, or a MIDI file."`
	takeFlags
}

func (a takeArgs) open() (*song.Song, *take.Take, *store.Store, error) {
	s, home, err := openSong(a.Track)
	if err != nil {
		return nil, nil, nil, err
	}
	t, err := a.read(a.Take, s, home)
	return s, t, home, err
}

// takeFlags say how a take is read.
type takeFlags struct {
	partFlags `set:"level_default=The default is a saved take's own, or else expert."`
	Kit       *string `enum:"gm,roland,alesis,yamaha" placeholder:"K" help:"The note numbers of the take: gm (the default), roland, alesis or yamaha."`
	FreeFills bool    `help:"Judge the last bar of each section as a free fill."`
}

// judgesAnew reports whether the flags ask for a saved take to be judged again, by today's chart and rules.
func (f takeFlags) judgesAnew() bool {
	return f.partFlags != partFlags{} || f.Kit != nil || f.FreeFills
}

// read returns the take with a name, judged: a MIDI file, or else a saved take. That keeps its own verdicts
// and sounds, unless a flag changes one of its choices.
func (f takeFlags) read(name string, s *song.Song, home *store.Store) (*take.Take, error) {
	profile, err := kit.Preset(*cmp.Or(f.Kit, new("gm")))
	if err != nil {
		return nil, err
	}
	filed := profile
	filed.Piano = f.Instrument != nil
	t, err := readMIDITake(name, filed)
	if errors.Is(err, fs.ErrNotExist) {
		t, err = f.readSavedTake(name, s, home, profile)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if t.Judged() && !f.judgesAnew() {
		return t, nil
	}
	options, err := f.over(t.Options(), s)
	if err == nil {
		err = t.Fits(s)
	}
	if err != nil {
		return nil, err
	}
	t.Part, t.Level, t.Keyed, t.AsWritten = options.Part, options.Level, options.Keyed, options.AsWritten
	t.FreeFills = t.FreeFills || f.FreeFills
	return round.JudgeAgain(s, t), nil
}

func readMIDITake(path string, profile kit.Profile) (*take.Take, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w: name a MIDI file that can be read", errors.Unwrap(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, midi.MaxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("%w: name a MIDI file that can be read", errors.Unwrap(err))
	}
	events, err := take.FromMIDI(data, profile)
	return &take.Take{Header: take.Header{Level: chart.Expert, Speed: 1}, Events: events}, err
}

func (f takeFlags) readSavedTake(id string, s *song.Song, home *store.Store, profile kit.Profile) (*take.Take, error) {
	saved, err := take.OpenHistory(home).Load(id)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New(`there is no such file or saved take: name a MIDI file, or an id from "drumhero stats"`)
	case err != nil:
		return nil, err
	case saved.Song != s.ID():
		return nil, fmt.Errorf("the take is of %q (%s), not of %s: name that song", saved.Title, saved.Track, s.Track)
	}
	if f.Kit != nil && saved.Source == kit.MIDI && !saved.Keyed {
		saved.Events = take.Remap(saved.Events, profile)
	}
	return saved, nil
}
