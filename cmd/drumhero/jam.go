package main

import "drumhero/scenes"

type jamCmd struct {
	Track string `arg:"" optional:"" help:"A song to play over, on its own kit. Without one, the built-in kit plays in silence."`
	songFlag
	rigFlags
}

// AfterApply makes the song's number part of the track's name.
func (c *jamCmd) AfterApply() error { return c.choose(&c.Track) }

func (c jamCmd) Run(who playerFlag) error {
	if c.Track != "" { // so that a song that cannot be opened is an error here, and not in a window
		if _, _, err := openSong(c.Track); err != nil {
			return err
		}
	}
	return c.openWindow(who, scenes.Options{Track: c.Track, Jam: true})
}
