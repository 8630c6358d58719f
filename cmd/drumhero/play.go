package main

import (
	"errors"

	"drumhero/game/library"
	"drumhero/game/session"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/scenes"
)

type playCmd struct {
	trackArg
	partFlags `set:"level_default=The default is the level last played or, with --headless, expert."`
	On        *string `enum:"keys,pads" placeholder:"keys|pads" help:"Play the instrument by key, or folded onto pads. By default a MIDI keyboard plays by key."`
	Speed     *speed  `placeholder:"X" help:"0.4 to 1.5; the pitch stays."`
	rigFlags
	Autoplay bool `help:"Let the game play every note."`
	Headless bool `help:"Play with sound and a score line, but no window."`
}

// Validate refuses a choice of keys or pads for the drums.
func (c playCmd) Validate() error {
	if c.On != nil && c.Instrument == nil {
		return errors.New("--on is for a melodic part: add --instrument N")
	}
	return nil
}

func (c playCmd) Run(who playerFlag) error {
	home, err := store.Open()
	if err != nil {
		return err
	}
	c.Track, err = addShared(home, c.Track)
	if err != nil {
		return err
	}
	history := take.OpenHistory(home)
	roster, name, err := who.find(home, history)
	if err != nil {
		return err
	}
	history.Choose(name)
	s, err := library.OpenSong(home, c.Track, nil)
	tellProblems(home)
	if err != nil {
		return err
	}
	options, err := c.options(s)
	if err != nil {
		return err
	}
	request := session.Request{Part: options.Part, Level: options.Level, AsWritten: options.AsWritten, Autoplay: c.Autoplay}
	if c.On != nil {
		request.Keyed = new(*c.On == "keys")
	}
	if !c.Headless {
		options := scenes.Options{Track: c.Track, Play: true, Request: request, Level: c.Level, Speed: c.Speed.or(1)}
		return c.openWindow(who, options)
	}
	equipment := c.openRig(home)
	defer equipment.Close()
	if err := c.missingKit(equipment); err != nil {
		return err
	}
	if request.Keyed == nil && (c.Autoplay || len(equipment.Kits()) == 0) {
		request.Keyed = new(true) // With no window there are no keys to fold a melody onto.
	}
	settings := roster.Settings(name)
	config := settings.Config(s, request.Seat(equipment))
	config.Speed = c.Speed.or(1)
	return playHeadless(session.Services{Store: home, Rig: equipment, History: history}, config)
}
