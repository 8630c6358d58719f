package main

import (
	"fmt"
	"io"
	"path/filepath"

	"drumhero/game/export"
	"drumhero/game/library"
)

type recordCmd struct {
	takeArgs
	outputFlags
}

// format goes by the output's extension. With none it is XM.
func (c recordCmd) format() (export.TakeFormat, bool) {
	if format, ok := export.FormatOf(export.TakeFormats[:], c.Output); ok || filepath.Ext(c.Output) != "" && !c.toStream() {
		return format, ok
	}
	return export.FormatOf(export.TakeFormats[:], export.XMFile.Extension)
}

// Validate refuses a name that promises another kind of file.
func (c recordCmd) Validate() error {
	switch format, ok := c.format(); {
	case !ok:
		return fmt.Errorf("%s: end the name in .xm, .mid or .wav", c.Output)
	case !format.NeedsSong:
		return fmt.Errorf(`%s: record writes .xm, .mid or .wav: for a row a stroke, use "drumhero stats --strokes"`, c.Output)
	}
	return nil
}

func (c recordCmd) Run() error {
	s, t, home, err := c.open()
	if err != nil {
		return err
	}
	if s, err = library.WithKit(home, s, t.Kit); err != nil {
		return err
	}
	format, _ := c.format()
	return c.write(func(w io.Writer) error { return format.Write(w, s, t, activity.writing) }, c.Track, c.Take)
}
