package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"drumhero/game/export"
	"drumhero/game/library"
	"drumhero/xmtools/mix"
)

type renderCmd struct {
	trackArg
	outputFlags
	Part  export.Stem `enum:"full,backing,drums" default:"full" help:"full, backing (all but the chart's notes) or drums (those notes)."`
	Speed *speed      `placeholder:"X" help:"0.4 to 1.5; the pitch stays."`
	Take  string      `placeholder:"TAKE" help:"Play this take in place of the chart's notes."`
	takeFlags
	Float bool `help:"Write 32-bit floats, neither levelled nor limited, so that the parts add up."`
}

// Validate refuses a name that promises another kind of sound file.
func (c renderCmd) Validate() error {
	switch strings.ToLower(filepath.Ext(c.Output)) {
	case ".mp3", ".flac", ".ogg", ".opus", ".m4a", ".aac", ".aif", ".aiff", ".mid", ".xm", ".pdf", ".musicxml":
		return fmt.Errorf("%s: only WAV is written: end the name in .wav, or pipe -o - to an encoder", c.Output)
	}
	return nil
}

func (c renderCmd) Run(who playerFlag) error {
	sound := export.Mixdown{Stem: c.Part, Encoding: mix.PCM16}
	if c.Float {
		sound.Encoding = mix.Float32
	}
	open := library.OpenSong
	if c.Take == "" && c.Part == export.Full && c.Speed.or(1) == 1 {
		open = library.OpenUncorrected
	}
	s, home, err := openSongBy(open, c.Track)
	if err != nil {
		return err
	}
	if c.Take == "" {
		options, err := c.options(s)
		if err != nil {
			return err
		}
		write := func(w io.Writer) error { return sound.Song(w, s, options, c.Speed.or(1), activity.writing) }
		return c.write(write, c.Track)
	}
	t, err := c.read(c.Take, who, s, home)
	if err != nil {
		return err
	}
	s, err = library.WithKit(home, s, t.Kit)
	if err != nil {
		return err
	}
	t.Speed = c.Speed.or(t.Speed)
	return c.write(func(w io.Writer) error { return sound.Take(w, s, t, activity.writing) }, c.Track, c.Take)
}
