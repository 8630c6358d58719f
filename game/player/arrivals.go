package player

import (
	"errors"
	"slices"

	"drumhero/game/take"
)

// Arrivals follows the takes that a restore brings in with no player's name. They become the first player's, which is
// right for that player's own backup and wrong for a visitor's. Only the player can tell which it was.
type Arrivals struct {
	roster *Roster
	before []string
	// occupied reports that the first player was someone already: they had a name or a take.
	occupied bool
}

// Expect is called before a restore. It is slow.
func (r *Roster) Expect() Arrivals {
	before := r.history.Unclaimed()
	return Arrivals{r, before, len(before) > 0 || !r.IsFirst(take.UnnamedPlayer)}
}

// InDoubt returns the IDs of the takes that have come in since, and that may not be the first player's.
func (a Arrivals) InDoubt() []string {
	if !a.occupied {
		return nil
	}
	return slices.DeleteFunc(a.roster.history.Unclaimed(), func(id string) bool {
		_, known := slices.BinarySearch(a.before, id)
		return known
	})
}

// AddOwner makes a new player, with a name from Vet, and moves some takes to them.
func (r *Roster) AddOwner(name string, takes []string) error {
	err := r.Add(name)
	return errors.Join(err, r.history.Claim(takes, name))
}
