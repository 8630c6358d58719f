package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/alert"
	"drumhero/scenes"
	"drumhero/tracks"
)

// gameCmd is the command with no name.
type gameCmd struct {
	File string `arg:"" optional:"" help:"A song to open."`
	songFlag
	rigFlags
}

// AfterApply makes the song's number part of the file's name.
func (c *gameCmd) AfterApply() error { return c.choose(&c.File) }

// Validate takes a plain word that names nothing for a mistyped command.
func (c gameCmd) Validate() error {
	if _, bundled := tracks.Find(c.File); bundled || c.File == "" || strings.ContainsAny(c.File, `./\`) {
		return nil
	}
	if _, err := os.Stat(c.File); err != nil {
		return fmt.Errorf("no command, track or file is called %q", c.File)
	}
	return nil
}

func (c gameCmd) Run(who playerFlag) error { return c.openWindow(who, scenes.Options{Track: c.File}) }

// openWindow runs the game on the player's own store and devices until it is closed.
func (f rigFlags) openWindow(who playerFlag, options scenes.Options) (err error) {
	activity.end()
	alert.WatchForCrash()
	options.Store, err = store.Open()
	if err != nil {
		return err
	}
	_, options.Player, err = who.find(options.Store, take.OpenHistory(options.Store))
	if err != nil {
		return err
	}
	options.Rig = f.openRig(options.Store)
	defer options.Rig.Close()
	if err := f.missingKit(options.Rig); err != nil {
		return err
	}
	outliveReaders()
	ctx, stop := untilInterrupted()
	defer stop()
	options.Quit = ctx.Done()
	if self, err := os.Executable(); err == nil {
		options.TrialCommand = []string{self, "try-stage"}
	}
	err = scenes.Run(options)
	return errors.Join(err, options.Store.Close())
}
