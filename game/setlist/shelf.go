package setlist

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"drumhero/game/store"
)

// A Shelf is the stored lists. Every player sees them all, each with their own ticks.
type Shelf struct {
	// Lists are by name.
	Lists map[string]List `json:"lists"`
	// Today holds, by a player's name, the last of Today's lists that they began.
	Today map[string]List `json:"today"`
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
func (s Shelf) FreeName(name string) string {
	const roomForNumber = 4
	name = cmp.Or(clip(name, longestName-roomForNumber), "Set list")
	free := name
	for number := 2; s.Lists[free].Name != ""; number++ {
		free = fmt.Sprint(name, " ", number)
	}
	return free
}
