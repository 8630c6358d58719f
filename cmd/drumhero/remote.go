package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"drumhero/game/remote"
	"drumhero/game/store"
	"drumhero/internal/printable"
	"drumhero/tracks"
)

type remoteCmd struct {
	Command   remote.Command `arg:"" enum:"next,previous,pause,stage,load,status,quit" help:"One of ${enum}."`
	Arguments []string       `arg:"" optional:"" name:"argument" help:"A stage's name, or the songs, folders or lists to load."`
}

// Validate checks the number of arguments.
func (c remoteCmd) Validate() error {
	switch count := len(c.Arguments); {
	case c.Command == remote.Stage && count != 1:
		return errors.New("stage takes one name")
	case c.Command == remote.Load && (count == 0 || slices.Contains(c.Arguments, "")):
		return errors.New("load takes a song, a folder or a list")
	case c.Command != remote.Stage && c.Command != remote.Load && count > 0:
		return fmt.Errorf("%s takes nothing more", c.Command)
	}
	return nil
}

func (c remoteCmd) Run() error {
	home, err := store.Open()
	if err != nil {
		return err
	}
	if c.Command == remote.Load {
		if err := makeAbsolute(c.Arguments); err != nil {
			return err
		}
	}
	reply, err := remote.Send(remote.Socket(home), remote.Request(c))
	for _, warning := range reply.Warnings {
		complain(errors.New(warning))
	}
	for _, line := range reply.Lines {
		fmt.Println(printable.Text(line))
	}
	return err
}

// makeAbsolute makes paths mean the same to a jukebox in another folder. A bundled track keeps its name.
func makeAbsolute(paths []string) (err error) {
	for i, path := range paths {
		_, bundled := tracks.Find(path)
		if _, missing := os.Stat(path); bundled && missing != nil {
			continue
		}
		paths[i], err = filepath.Abs(path)
		if err != nil {
			return err
		}
	}
	return nil
}
