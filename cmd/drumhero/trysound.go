package main

import (
	"os"

	"drumhero/game/audio"
	"drumhero/game/rig"
	"drumhero/game/store"
)

// trySoundCmd is how the game has another copy of itself try the sound driver.
type trySoundCmd struct{}

func (trySoundCmd) Run() error { return audio.RunTrial() }

// openRig opens the devices that the flags choose, after a trial of the sound driver where that is needed.
func (f rigFlags) openRig(home *store.Store) *rig.Rig {
	if self, err := os.Executable(); err == nil {
		audio.TryDriver([]string{self, "try-sound"})
	}
	return rig.Open(home, f.rigOptions())
}
