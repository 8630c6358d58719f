package setlist

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"drumhero/game/store"
	"drumhero/game/take"
)

// A Shelf is the stored lists. Every player sees them all, each with their own ticks.
type Shelf struct {
	// Lists are by name.
	Lists map[string]List `json:"lists"`
	// Today holds, by a player's name, the last of Today's lists that they began.
	Today map[string]List `json:"today"`
	// Deleted holds, by name, the lists that can be brought back.
	Deleted map[string]Deleted `json:"deleted,omitempty"`
}

// Deleted is a list that was deleted at some time.
type Deleted struct {
	List List      `json:"list"`
	At   time.Time `json:"at"`
}

// Open returns the document of a store's lists.
func Open(s *store.Store) *store.Doc[Shelf] { return store.NewDoc(s, "setlists", Shelf{}) }

// Repair brings edited values back into range, and leaves the maps ready to be written to.
func (s *Shelf) Repair() {
	for _, lists := range []*map[string]List{&s.Lists, &s.Today} {
		if *lists == nil {
			*lists = map[string]List{}
		}
		for key, l := range *lists {
			l.Repair()
			(*lists)[key] = l
		}
	}
	for name, l := range s.Lists {
		l.Name = name
		s.Lists[name] = l
	}
}

// Sorted returns the lists in order of name.
func (s Shelf) Sorted() []List {
	return slices.SortedFunc(maps.Values(s.Lists), func(a, b List) int { return strings.Compare(a.Name, b.Name) })
}

// FreeName returns a name as it would be kept, with a number after it if a list has it already.
func (s Shelf) FreeName(name string) string { return freeName(s.Lists, name) }

func freeName[T any](taken map[string]T, name string) string {
	name = cmp.Or(clip(name, longestName-roomForNumber), "Set list")
	free := name
	for number := 2; ; number++ {
		_, isTaken := taken[free]
		if !isTaken {
			return free
		}
		free = fmt.Sprint(name, " ", number)
	}
}

// Delete takes a list off the shelf. Like a take, it can be brought back for take.DeletedDays, unless it is empty.
func (s *Shelf) Delete(name string, now time.Time) {
	kept := map[string]Deleted{}
	for _, recent := range s.Recoverable(now) {
		kept[recent] = s.Deleted[recent]
	}
	if l := s.Lists[name]; len(l.Items) > 0 {
		kept[freeName(kept, name)] = Deleted{l, now}
	}
	s.Deleted = kept
	delete(s.Lists, name)
}

// Recoverable returns, in order, the names of the deleted lists that can still be brought back.
func (s Shelf) Recoverable(now time.Time) []string {
	expired := func(name string) bool { return now.After(s.Deleted[name].At.AddDate(0, 0, take.DeletedDays)) }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Deleted)), expired)
}

// Undelete brings a deleted list back, with its ticks. It replaces no other.
func (s *Shelf) Undelete(name string) {
	deleted, found := s.Deleted[name]
	if found {
		s.Lists[s.FreeName(name)] = deleted.List
		delete(s.Deleted, name)
	}
}

// RenamePlayer keeps a player's list for the day under their new name.
func (s *Shelf) RenamePlayer(from, to string) {
	l, begun := s.Today[from]
	delete(s.Today, to)
	delete(s.Today, from)
	if begun {
		s.Today[to] = l
	}
}
