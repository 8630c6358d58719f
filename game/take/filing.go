package take

import (
	"cmp"
	"slices"

	"drumhero/game/store"
)

// UnnamedPlayer is what the first player is called until they choose a name.
const UnnamedPlayer = "Player 1"

// DeletedDays is how long a deleted take can be brought back.
const DeletedDays = 30

// FilingName names the document that says whose each take is.
const FilingName = "filing"

// filing is what has been done with takes since they were played. A take's own file never changes.
type filing struct {
	// First owns the takes that name no player, as those of release 0.1.0 do not.
	First string `json:"first_player"`
	// Moved and Deleted are by the take's ID. Deleted holds the day of the deletion.
	Moved   map[string]owner  `json:"moved"`
	Deleted map[string]string `json:"deleted"`
}

type owner struct {
	Player string `json:"player"`
	Guest  bool   `json:"guest,omitempty"`
}

func openFiling(s *store.Store) *store.Doc[filing] {
	return store.NewDoc(s, FilingName, filing{First: UnnamedPlayer})
}

// Repair leaves the maps ready to be written to.
func (f *filing) Repair() {
	f.First = cmp.Or(f.First, UnnamedPlayer)
	if f.Moved == nil {
		f.Moved = map[string]owner{}
	}
	if f.Deleted == nil {
		f.Deleted = map[string]string{}
	}
}

// assign gives a take its present owner.
func (f *filing) assign(h *Header) {
	to, moved := f.Moved[h.ID]
	if moved {
		h.Player, h.Guest = to.Player, to.Guest
	}
	if h.Player == "" || h.Player == UnnamedPlayer {
		h.Player = f.First
	}
}

// FirstPlayer returns the name of the player who owns all that was stored before there were others.
func (h *History) FirstPlayer() string { return h.filing.Get().First }

// Choose narrows Summaries, Takes and Deleted to one player's takes, and makes new takes theirs.
// Until it is called they cover everyone, and new takes are the first player's.
func (h *History) Choose(player string) { h.player.Store(&player) }

// Player returns the name that was given to Choose, if any.
func (h *History) Player() string { return *cmp.Or(h.player.Load(), new(string)) }

// A selection is the takes of one player, or of everyone, that are deleted or that are not.
type selection struct {
	player  string
	deleted bool
}

// admits gives a take its present owner, and reports whether it is then in the selection.
func (s selection) admits(f *filing, h *Header) bool {
	f.assign(h)
	return (s.player == "" || h.Player == s.player) && (f.Deleted[h.ID] != "") == s.deleted
}

// Summaries returns every readable take of the chosen player, oldest first, with those that other
// running copies have saved. It lists the store each time.
func (h *History) Summaries() []Summary { return h.selected(selection{player: h.Player()}) }

// SummariesOf is Summaries for any player, or for everyone if the name is empty.
func (h *History) SummariesOf(player string) []Summary { return h.selected(selection{player: player}) }

// Deleted is Summaries for the takes that can be brought back.
func (h *History) Deleted() []Summary { return h.selected(selection{h.Player(), true}) }

func (h *History) selected(which selection) []Summary {
	h.filing.Reload()
	filed := h.filing.Get()
	chosen := slices.Clone(h.stored())
	kept := 0
	for i := range chosen {
		if which.admits(&filed, &chosen[i].Header) {
			chosen[kept] = chosen[i]
			kept++
		}
	}
	return chosen[:kept]
}

// Move makes a take a player's own, or that of a guest of theirs.
func (h *History) Move(id, player string, guest bool) error {
	return h.filing.Update(func(f *filing) { f.Moved[id] = owner{player, guest} })
}

// Unclaimed returns, in order, the IDs of the takes that are the first player's only because they name nobody.
func (h *History) Unclaimed() (ids []string) {
	h.filing.Reload()
	filed, stored := h.filing.Get(), h.stored()
	for i := range stored {
		t := &stored[i].Header
		_, moved := filed.Moved[t.ID]
		if !moved && !t.Guest && cmp.Or(t.Player, UnnamedPlayer) == UnnamedPlayer {
			ids = append(ids, t.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// Claim makes some takes a player's own.
func (h *History) Claim(ids []string, player string) error {
	return h.filing.Update(func(f *filing) {
		for _, id := range ids {
			f.Moved[id] = owner{Player: player}
		}
	})
}

// Rename moves all of a player's takes to another name.
func (h *History) Rename(from, to string) error {
	takes := append(h.SummariesOf(from), h.selected(selection{from, true})...)
	return h.filing.Update(func(f *filing) {
		for i := range takes {
			f.Moved[takes[i].ID] = owner{to, takes[i].Guest}
		}
		if f.First == from {
			f.First = to
		}
	})
}
