package main

import (
	"errors"
	"fmt"
	"os"

	"drumhero/game/stats"
	"drumhero/game/store"
	"drumhero/game/take"
)

type statsCmd struct {
	JSON    bool `xor:"format" help:"Print JSON."`
	CSV     bool `xor:"format" help:"Print CSV for a spreadsheet."`
	Strokes bool `help:"Give a row for each stroke and missed note, instead of each take."`
}

func (c statsCmd) Run(who playerFlag) error {
	home, err := store.Open()
	if err != nil {
		return err
	}
	history := take.OpenHistory(home)
	if who != "" {
		_, name, err := who.find(home, history)
		if err != nil {
			return err
		}
		history.Choose(name)
	}
	if err := c.write(history); err != nil {
		return fmt.Errorf("cannot write the statistics: %w", err)
	}
	if tellProblems(home) {
		return errors.New("the statistics leave out what could not be read")
	}
	return nil
}

func (c statsCmd) write(history *take.History) error {
	format := stats.Table
	switch {
	case c.JSON:
		format = stats.JSON
	case c.CSV:
		format = stats.CSV
	}
	if c.Strokes {
		if isTerminal(os.Stdout) { // The rows show how it is getting on.
			activity.end()
		}
		return stats.WriteStrokes(os.Stdout, format, history.Takes(activity.reading))
	}
	history.Indexing = activity.reading
	takes := history.Summaries()
	activity.end()
	if len(takes) == 0 && format == stats.Table {
		fmt.Fprintln(os.Stderr, `No takes yet: run "drumhero" and play a song.`)
		return nil
	}
	return stats.WriteTakes(os.Stdout, format, takes)
}
