package main

import (
	"fmt"
	"io"
	"path/filepath"

	"drumhero/game/export"
	"drumhero/game/library"
	"drumhero/game/song"
)

type recordCmd struct {
	takeArgs
	outputFlags
}

// format goes by the output's extension. It reports false for one that no format has, and for none.
func (c recordCmd) format() (export.TakeFormat, bool) {
	return export.FormatOf(export.TakeFormats[:], c.Output)
}

// defaultFormat is XM where the song can hold the take, and otherwise WAV.
func defaultFormat(s *song.Song) export.TakeFormat {
	format, _ := export.FormatOf(export.TakeFormats[:], export.XMFile.Extension)
	if !format.Can(s) {
		format, _ = export.FormatOf(export.TakeFormats[:], export.WAVFile.Extension)
	}
	return format
}

// Validate refuses a name that promises another kind of file.
func (c recordCmd) Validate() error {
	switch format, ok := c.format(); {
	case !ok && filepath.Ext(c.Output) != "" && !c.toStream():
		return fmt.Errorf("%s: end the name in .xm, .mid or .wav", c.Output)
	case ok && !format.NeedsSong:
		return fmt.Errorf(`%s: record writes .xm, .mid or .wav: for a row a stroke, use "drumhero stats --strokes"`,
			c.Output)
	}
	return nil
}

func (c recordCmd) Run(who playerFlag) error {
	s, t, home, err := c.open(who)
	if err != nil {
		return err
	}
	s, err = library.WithKit(home, s, t.Kit)
	if err != nil {
		return err
	}
	format, named := c.format()
	if !named {
		format = defaultFormat(s)
	}
	return c.write(func(w io.Writer) error { return format.Write(w, s, t, activity.writing) }, c.Track, c.Take)
}
