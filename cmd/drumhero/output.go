package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"drumhero/game/export"
	"drumhero/game/soundfont"
	"drumhero/game/source"
	"drumhero/game/store"
)

// outputFlags say where a command's file goes.
type outputFlags struct {
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write; - is standard output."`
	Force  bool   `help:"Replace the file if it exists."`
}

// write saves what produce writes, whole or not at all, and never over the files that it is made from.
func (f outputFlags) write(produce func(io.Writer) error, sources ...string) error {
	switch {
	case f.Output == "":
		return errors.New("-o is empty: name a file, or - for standard output")
	case f.toStdout() && isTerminal(os.Stdout):
		activity.end()
		return produce(textOnly{os.Stdout})
	case f.toStdout():
		return produce(os.Stdout)
	}
	old, _ := os.Stat(f.Output)
	if home, err := store.Open(); err == nil && old != nil && f.Force && home.Owns(f.Output) {
		return fmt.Errorf("%s: the output would replace a file of the game's own: choose another place", f.Output)
	}
	for _, name := range append(sources, soundfont.Forced()) {
		file, _ := source.FileOf(name)
		if input, _ := os.Stat(file); os.SameFile(old, input) {
			return fmt.Errorf("%s: the output would replace the file that it is made from: choose another name", f.Output)
		}
	}
	ctx, stop := untilInterrupted()
	defer stop()
	switch err := export.WriteFile(ctx, f.Output, f.Force, produce); {
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s: the file exists: choose another name, or add --force to replace it", f.Output)
	case err != nil:
		return fmt.Errorf("%s: not written: %w", f.Output, err)
	}
	return nil
}

// textOnly keeps sound and other binary files, which all have a zero byte in their headers, off a terminal.
type textOnly struct{ w io.Writer }

func (t textOnly) Write(data []byte) (int, error) {
	if slices.Contains(data, 0) {
		return 0, errors.New("standard output is a terminal, and this is not text: " +
			"name a file after -o, or pipe it to a program")
	}
	return t.w.Write(data)
}

// toStdout also knows standard output by a name such as /dev/stdout, which a shell may have pointed at a regular file.
func (f outputFlags) toStdout() bool {
	if f.Output == "-" {
		return true
	}
	named, _ := os.Stat(f.Output)
	stdout, _ := os.Stdout.Stat()
	return os.SameFile(named, stdout)
}

// toStream reports whether the output is standard output, a device or a FIFO, whose name says nothing of a format.
func (f outputFlags) toStream() bool {
	info, err := os.Stat(f.Output)
	return f.toStdout() || err == nil && !info.Mode().IsRegular()
}
