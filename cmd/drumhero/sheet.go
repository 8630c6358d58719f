package main

import (
	"fmt"
	"io"

	"drumhero/game/chart"
	"drumhero/game/export"
)

type sheetCmd struct {
	trackArg
	outputFlags
	Level chart.Level `default:"expert" placeholder:"L" help:"easy, medium, hard or expert (the default)."`
	asWrittenFlag
}

// format goes by the output's extension. A stream, which has none, gets a drum tab.
func (c sheetCmd) format() (export.SheetFormat, bool) {
	if format, ok := export.FormatOf(export.SheetFormats[:], c.Output); ok || !c.toStream() {
		return format, ok
	}
	return export.FormatOf(export.SheetFormats[:], ".txt")
}

// Validate refuses a name that gives no format.
func (c sheetCmd) Validate() error {
	if _, ok := c.format(); !ok && c.Output != "" {
		return fmt.Errorf("%s: end the name in .pdf, .musicxml, .txt or .mid", c.Output)
	}
	return nil
}

func (c sheetCmd) Run() error {
	s, _, err := openSong(c.Track)
	if err != nil {
		return err
	}
	drums := s.Chart(chart.Options{Level: c.Level, AsWritten: c.AsWritten})
	if len(drums.Notes) == 0 {
		return noDrums(s)
	}
	format, _ := c.format()
	return c.write(func(w io.Writer) error {
		return format.Write(export.SheetOf(s, drums), w, activity.writing)
	}, c.Track)
}
