package library

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// Initial is the letter under which an entry is filed, which is # for a title that starts with no letter.
func (e *Entry) Initial() rune {
	first, _ := utf8.DecodeRuneInString(e.words[e.lead:])
	if unicode.IsLetter(first) {
		return unicode.ToUpper(first)
	}
	return '#'
}

// NextInitial returns the first entry, by title, of the letter that follows one, or for a way of -1 of the letter
// before it. It goes round at the ends. There must be an entry.
func NextInitial(entries []*Entry, from rune, way int) *Entry {
	const letters = unicode.MaxRune + 1
	distance := func(e *Entry) rune { return ((e.Initial()-from)*rune(way) - 1 + letters) % letters }
	return slices.MinFunc(entries, func(a, b *Entry) int {
		if distance(a) != distance(b) {
			return int(distance(a) - distance(b))
		}
		return byTitle(a, b)
	})
}
