// Package printable makes text from outside the game, such as a file's name, safe to show.
package printable

import (
	"strings"
	"unicode"
)

// Text returns text with a question mark for each character that
// could steer a terminal, break the line or turn the text around.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return '?'
		}
		return r
	}, text)
}
