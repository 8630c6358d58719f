package export

import (
	"cmp"
	"strings"
	"unicode"

	"drumhero/game/take"
	"drumhero/internal/printable"
)

// longestName leaves room, within any file system's 255 bytes, for a detail, a number and an extension.
const longestName = 48

// FileName returns a plain name for a file about a song, as in "First Light - Hard.pdf". Only the
// title's letters and digits are kept, so it cannot name a folder, a hidden file or, with the detail after it, a device.
func FileName(title, detail, extension string) string {
	return plainWords(title, "Song") + " - " + detail + extension
}

// plainWords returns the letters and digits at the start of a text, or a stand-in if it has none.
func plainWords(text, standIn string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	})
	name := []rune(strings.Join(words, " "))
	return cmp.Or(strings.TrimSpace(string(name[:min(len(name), longestName)])), standIn)
}

// Credit returns a player's name as an export gives it, which is empty until they have chosen one.
func Credit(player string) string {
	if player == take.UnnamedPlayer {
		return ""
	}
	return player
}

// TakeFileName returns a plain name for a take's export, as in "First Light - Player 2 - take 2026-03-04 1905.wav".
func TakeFileName(t *take.Header, extension string) string {
	detail := t.Started.Format("take 2006-01-02 1504")
	switch {
	case t.Guest:
		detail = "Guest - " + detail
	case Credit(t.Player) != "":
		detail = plainWords(t.Player, "Player") + " - " + detail
	}
	return FileName(t.Title, detail, extension)
}

// playerOf returns the name that goes inside a take's export. It is empty for a guest, who has none.
func playerOf(t *take.Header) string {
	if t.Guest {
		return ""
	}
	return printable.Text(Credit(t.Player))
}

// creditedTitle returns a title that also names the take's player.
func creditedTitle(title string, t *take.Header) string {
	if playerOf(t) == "" {
		return title
	}
	return title + ", played by " + playerOf(t)
}
