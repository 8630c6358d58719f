package library

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"drumhero/game/chart"
	"drumhero/game/take"
	"drumhero/internal/enum"
)

// Order is a way to sort songs.
type Order uint8

// The orders. Songs that tie, and those not charted yet, stay in order of title.
const (
	// BuiltInFirst is the bundled songs from the easiest, and then the player's by title.
	BuiltInFirst Order = iota
	ByTitle
	ByDifficulty
	ByTempo
	ByLength
	ByNewest
	ByScore
)

// OrderLabels names each Order.
var OrderLabels = []string{"Built-in first", "Title", "Difficulty", "Tempo", "Length", "Newest", "Best score"}

var orderNames = []string{"built-in-first", "title", "difficulty", "tempo", "length", "newest", "score"}

// MarshalText returns the order's name.
func (o Order) MarshalText() ([]byte, error) { return []byte(orderNames[o]), nil }

// UnmarshalText reads an order's name.
func (o *Order) UnmarshalText(name []byte) error {
	return enum.Parse(o, "order of songs", orderNames, name)
}

// Filter is a kind of song to show.
type Filter uint8

// The filters.
const (
	All Filter = iota
	WithDrums
	Favorites
	// Own is the songs that the player has brought.
	Own
	// Bad is the files that cannot be played.
	Bad
)

// FilterLabels names each Filter.
var FilterLabels = []string{"All songs", "With drums", "Favorites", "My songs", "Bad files"}

// Query chooses and orders songs.
type Query struct {
	// Text holds words that must all be in a song's title, file name, folder or instrument text.
	// Case and accents do not matter.
	Text   string
	Filter Filter
	Order  Order
	// Level is the one whose difficulty and best score count, and Style that of the best score.
	Level chart.Level
	Style take.Style
}

// Search returns the songs of a snapshot that match. Those that match by name come before those
// that match only by their folder or instrument text. Only ByScore needs records.
func (l *Library) Search(snapshot *Snapshot, q Query, records take.Records) []*Entry {
	entries := snapshot.Songs
	if q.Filter == Bad {
		entries = snapshot.Bad
	}
	words, favorites := strings.Fields(fold(q.Text)), l.choices.Get().Favorites
	type match struct {
		entry *Entry
		weak  int8
		key   float32
		place int32
	}
	var matches []match
	now := time.Now()
	for i, e := range entries {
		switch {
		case q.Filter == WithDrums && !e.HasDrums():
		case q.Filter == Favorites && !favorites[e.ID]:
		case q.Filter == Own && e.Bundled != nil:
		case hasAll(e.words[:e.named], words):
			matches = append(matches, match{e, 0, q.key(e, now, records), int32(i)})
		case hasAll(e.words, words):
			matches = append(matches, match{e, 1, q.key(e, now, records), int32(i)})
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		switch {
		case a.weak != b.weak:
			return int(a.weak - b.weak)
		case a.key != b.key:
			return cmp.Compare(a.key, b.key)
		}
		return int(a.place - b.place)
	})
	result := make([]*Entry, len(matches))
	for i, m := range matches {
		result[i] = m.entry
	}
	return result
}

// key is what an entry is sorted by, lowest first.
func (q *Query) key(e *Entry, now time.Time, records take.Records) float32 {
	const last = 1e30
	var known float32
	switch q.Order {
	case BuiltInFirst:
		known = float32(e.rank)
	case ByTitle:
	case ByDifficulty:
		known = float32(e.Difficulty[q.Level])
	case ByTempo:
		known = float32(e.BPM)
	case ByLength:
		known = float32(e.Length)
	case ByNewest:
		known = float32(now.Sub(e.added)) // a bundled track has no date, and is older than any
	case ByScore:
		known = -float32(records.Of(e.Contest(q.Level, q.Style)).Accuracy())
	}
	return cmp.Or(known, last)
}

func hasAll(text string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// fold takes case and accents out of text.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}
