package main

import (
	"errors"

	"drumhero/game/player"
	"drumhero/game/store"
	"drumhero/game/take"
)

// playerFlag is the name that --player gives, if any.
type playerFlag string

// find returns a store's players, and the name of the one who is meant.
func (f playerFlag) find(home *store.Store, history *take.History) (*player.Roster, string, error) {
	roster := player.Open(home, history)
	name, err := roster.Find(string(f))
	if err != nil { // The cause may be that the list of players is damaged.
		err = errors.Join(append(home.Problems(), err)...)
	}
	return roster, name, err
}

// Validate refuses a name that no player has, whatever the command.
func (f playerFlag) Validate() error {
	if f == "" {
		return nil
	}
	home, err := store.Open()
	if err == nil {
		_, _, err = f.find(home, take.OpenHistory(home))
	}
	return err
}
