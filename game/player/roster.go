// Package player knows who plays on this computer. Each player has their own takes, playing settings and
// practice plans, and is known by their name. The kit, its calibration and the library are shared.
package player

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"drumhero/game/session"
	"drumhero/game/setlist"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/printable"
)

// DocumentName is that of the document that lists the players.
const DocumentName = "players"

// Guest is what one who is not a player is called, so no player may be.
const Guest = "Guest"

// LongestName is the most letters that a name has.
const LongestName = 20

type document struct {
	// Current is the player who was chosen last.
	Current string             `json:"current"`
	Players map[string]profile `json:"players"`
}

// Repair leaves the map ready to be written to, and without names that could not have been given.
func (d *document) Repair() {
	if d.Players == nil {
		d.Players = map[string]profile{}
	}
	delete(d.Players, "")
}

// A Roster is the players of a store. It is safe for concurrent use.
type Roster struct {
	store    *store.Store
	history  *take.History
	doc      *store.Doc[document]
	settings *store.Doc[session.Settings]
}

// Open returns the players whose takes are in a store's history.
func Open(s *store.Store, history *take.History) *Roster {
	return &Roster{s, history, store.NewDoc(s, DocumentName, document{}), session.OpenSettings(s)}
}

// Names returns the first player's, and then the others in order.
func (r *Roster) Names() []string {
	first := r.history.FirstPlayer()
	others := slices.SortedFunc(maps.Keys(r.doc.Get().Players), func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	})
	others = slices.DeleteFunc(others, func(name string) bool { return name == first })
	return slices.Insert(others, 0, first)
}

// IsFirst reports whether a player is the one who owns what was stored before there were others.
func (r *Roster) IsFirst(name string) bool { return name == r.history.FirstPlayer() }

// Find returns a player's name as it is spelled, whatever the case of the one given.
// For an empty name that is the player who was chosen last.
func (r *Roster) Find(name string) (string, error) {
	names := r.Names()
	if name == "" {
		return names[max(slices.Index(names, r.doc.Get().Current), 0)], nil
	}
	if slices.Contains(names, name) {
		return name, nil
	}
	i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, tidy(name)) })
	if i < 0 {
		return "", fmt.Errorf("no player is called %q: name one of %s, or add a player in the game",
			name, strings.Join(names, ", "))
	}
	return names[i], nil
}

// Remember makes a player the one with whom the game starts.
func (r *Roster) Remember(name string) error {
	return r.doc.Update(func(d *document) { d.Current = name })
}

func tidy(name string) string { return strings.Join(strings.Fields(printable.Text(name)), " ") }

// Vet returns a name as it would be kept, or the reason that it cannot be given. The player
// who is being renamed, if any, may keep their own.
func (r *Roster) Vet(name, renamed string) (string, error) {
	name = tidy(name)
	holder, _ := r.Find(name)
	switch {
	case name == "":
		return "", errors.New("a player needs a name")
	case utf8.RuneCountInString(name) > LongestName:
		return "", fmt.Errorf("a name can have at most %d letters", LongestName)
	case strings.EqualFold(name, Guest),
		strings.EqualFold(name, take.UnnamedPlayer) && !r.IsFirst(renamed),
		holder != "" && holder != renamed:
		return "", fmt.Errorf("the name %s is taken: choose another", name)
	}
	return name, nil
}

// FreeName returns a name that nobody has, for a player who does not give one.
func (r *Roster) FreeName() string {
	for number := len(r.Names()) + 1; ; number++ {
		name, err := r.Vet(fmt.Sprintf("Player %d", number), "")
		if err == nil {
			return name
		}
	}
}

// Add makes a new player, with a name from Vet.
func (r *Roster) Add(name string) error {
	return r.doc.Update(func(d *document) {
		_, known := d.Players[name] // Another running copy may have added them.
		if !known {
			d.Players[name] = profile{}
		}
	})
}

// Rename gives a player a name from Vet. The new name is listed before the takes move to it,
// so that a crash leaves no take without a player.
func (r *Roster) Rename(from, to string) error {
	if from == to {
		return nil
	}
	listed := r.doc.Update(func(d *document) { d.Players[to] = d.Players[from] })
	moved := r.history.Rename(from, to)
	today := setlist.Open(r.store).Update(func(s *setlist.Shelf) { s.RenamePlayer(from, to) })
	return errors.Join(listed, moved, today, r.doc.Update(func(d *document) {
		delete(d.Players, from)
		if d.Current == from {
			d.Current = to
		}
	}))
}

// Remove forgets a player who has no takes. The first player stays.
func (r *Roster) Remove(name string) error {
	switch {
	case r.IsFirst(name):
		return errors.New("the first player cannot be removed, only renamed")
	case len(r.history.SummariesOf(name)) > 0:
		return fmt.Errorf("%s still has takes: move or delete them in Progress first", name)
	}
	return r.doc.Update(func(d *document) { delete(d.Players, name) })
}

// Several reports whether there is more than one player. It is cheap enough for every frame.
func (r *Roster) Several() bool {
	players := r.doc.Get().Players
	_, firstIsListed := players[r.history.FirstPlayer()]
	return len(players) > 1 || len(players) == 1 && !firstIsListed
}
