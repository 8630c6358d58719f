package export

import (
	"cmp"
	"strings"
	"unicode"
)

// longestName leaves room, within any file system's 255 bytes, for a detail, a number and an extension.
const longestName = 48

// FileName returns a plain name for a file about a song, as in "First Light - Hard.pdf". Only the
// title's letters and digits are kept, so it cannot name a folder, a hidden file or, with the detail after it, a device.
func FileName(title, detail, extension string) string {
	words := strings.FieldsFunc(title, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	})
	name := []rune(strings.Join(words, " "))
	return cmp.Or(strings.TrimSpace(string(name[:min(len(name), longestName)])), "Song") + " - " + detail + extension
}
