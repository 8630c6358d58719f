package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/game/take"
)

// takeArgs name a song and a take of it.
type takeArgs struct {
	trackArg
	Take string `arg:"" help:"A saved take's id, or a MIDI file."`
	takeFlags
}

func (a takeArgs) open(who playerFlag) (*song.Song, *take.Take, *store.Store, error) {
	s, home, err := openSong(a.Track)
	if err != nil {
		return nil, nil, nil, err
	}
	t, err := a.read(a.Take, who, s, home)
	return s, t, home, err
}

// takeFlags say how a take is read.
type takeFlags struct {
	partFlags `set:"level_default=The default is a saved take's own, or else expert."`
	Kit       *string `enum:"gm,roland,alesis,yamaha" placeholder:"K" help:"The note numbers of the take: gm (the default), roland, alesis or yamaha."`
	FreeFills bool    `help:"Judge the last bar of each section as a free fill."`
}

// contrary names the flags that ask for another judging than a saved take had.
func (f takeFlags) contrary(t *take.Take) (names []string) {
	if f.Kit != nil {
		names = append(names, "--kit")
	}
	if f.Instrument != nil && chart.Part(*f.Instrument) != t.Part {
		names = append(names, "--instrument")
	}
	if f.AsWritten && !t.AsWritten {
		names = append(names, "--as-written")
	}
	if f.FreeFills && !t.FreeFills {
		names = append(names, "--free-fills")
	}
	return names
}

// read returns the judged take that a name stands for: a MIDI file, which is taken to be who's playing, or else
// a saved take. A saved take keeps its own verdicts and sounds, unless a level is given.
func (f takeFlags) read(name string, who playerFlag, s *song.Song, home *store.Store) (*take.Take, error) {
	profile, err := kit.Preset(*cmp.Or(f.Kit, new("gm")))
	if err != nil {
		return nil, err
	}
	filed := profile
	filed.Piano = f.Instrument != nil
	readings, err := readMIDITake(name, filed)
	if errors.Is(err, fs.ErrNotExist) {
		return f.readSavedTake(name, s, home, profile)
	}
	if err != nil {
		return nil, source.About(name, err)
	}
	header := take.Header{Level: chart.Expert, Speed: 1}
	if who != "" {
		_, header.Player, err = who.find(home, take.OpenHistory(home))
		if err != nil {
			return nil, err
		}
	}
	var best *take.Take
	for _, events := range readings {
		t, err := f.judge(&take.Take{Header: header, Events: events}, s)
		if err != nil {
			return nil, err
		}
		if best == nil || t.Tally.Accuracy() > best.Tally.Accuracy() {
			best = t
		}
	}
	return best, nil
}

// judge judges a take on today's chart, with the choices that the flags make in place of its own.
func (f takeFlags) judge(t *take.Take, s *song.Song) (*take.Take, error) {
	options, err := f.over(t.Options(), s)
	if err != nil {
		return nil, err
	}
	t.Part, t.Level, t.Keyed, t.AsWritten = options.Part, options.Level, options.Keyed, options.AsWritten
	t.FreeFills = t.FreeFills || f.FreeFills
	t.JudgeOpen = t.JudgeOpen || practice.JudgesOpen(s.Track, t.Pads)
	return round.JudgeAgain(s, t), nil
}

func readMIDITake(path string, profile kit.Profile) ([][]take.Event, error) {
	if source.IsFolder(path) {
		return nil, errors.New("this is a folder: name a MIDI file")
	}
	file, err := source.OpenPath(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := file.Bytes(nil)
	if err != nil {
		return nil, err
	}
	return take.FromMIDI(data, profile)
}

func (f takeFlags) readSavedTake(id string, s *song.Song, home *store.Store, profile kit.Profile) (*take.Take, error) {
	saved, err := take.OpenHistory(home).Load(id)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf(`%s: there is no such file or saved take: `+
			`name a MIDI file, or an id from "drumhero stats"`, id)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", id, err)
	case saved.Song != s.ID():
		return nil, fmt.Errorf("%s: the take is of %q (%s), not of %s: name that song", id, saved.Title, saved.Track, s.Track)
	case saved.Judged() && f.Level == nil:
		unused := f.contrary(saved)
		if len(unused) > 0 {
			complain(fmt.Errorf("%s: the take is given as it was played: add --level %s to judge it anew with %s",
				id, saved.Level, strings.Join(unused, " and ")))
		}
		return saved, nil
	}
	if err := saved.Fits(s); err != nil {
		return nil, fmt.Errorf("%s: %w", id, err)
	}
	saved = saved.Retimed(s)
	if f.Kit != nil && saved.Source == kit.MIDI && !saved.Keyed {
		saved.Events = take.Remap(saved.Events, profile)
	}
	return f.judge(saved, s)
}
