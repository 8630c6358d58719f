package main

import (
	"errors"
	"fmt"

	"drumhero/game/jukebox"
	"drumhero/game/library"
	"drumhero/game/store"
	"drumhero/internal/printable"
	"drumhero/scenes"
)

type jukeboxCmd struct {
	Paths   []string `arg:"" optional:"" name:"path" help:"Songs, folders, zips or .m3u lists. With none, the library."`
	Shuffle *bool    `negatable:"" help:"Shuffle the songs, or play them in order. The choice is remembered."`
	List    bool     `help:"Print the songs, unshuffled, and open no window."`
	Listen  bool     `help:"Play no songs, but follow whatever the computer is playing."`
	rigFlags
}

// Validate refuses songs for a jukebox that listens.
func (c jukeboxCmd) Validate() error {
	if c.Listen && (c.List || len(c.Paths) > 0) {
		return errors.New("--listen takes no songs")
	}
	return nil
}

func (c jukeboxCmd) Run(who playerFlag) error {
	gathered := jukebox.Gather(c.Paths...)
	err := gathered.Err()
	for _, skipped := range gathered.Skipped {
		if err == nil || len(gathered.Skipped) > 1 {
			complain(fmt.Errorf("skipped %w", skipped))
		}
	}
	var incomplete error
	switch {
	case err != nil:
		return err
	case !c.List:
		return c.openWindow(who, scenes.Options{Jukebox: &gathered, Shuffle: c.Shuffle, Listen: c.Listen})
	case len(c.Paths) == 0:
		home, err := store.Open()
		if err != nil {
			return err
		}
		var troubles []error
		gathered.Tracks, troubles = library.AllTracks(home, activity.reading)
		for _, trouble := range troubles {
			home.Report(trouble)
		}
		if tellProblems(home) {
			incomplete = errors.New("the list may lack some of the library's songs")
		}
	}
	activity.end()
	for _, track := range gathered.Tracks {
		if _, err := fmt.Println(printable.Text(track)); err != nil {
			return err
		}
	}
	return incomplete
}
