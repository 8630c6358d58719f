package smf

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Words returns the text of a meta event, on one line. A file does not name its encoding:
// today's programs write UTF-8, and older ones mostly wrote Windows-1252.
func (e *Event) Words() string {
	const longest = 200
	text := e.Body
	if !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text) // Every byte has a meaning in it.
	}
	isGap := func(r rune) bool { return r == ' ' || !unicode.IsGraphic(r) }
	words := []rune(strings.Join(strings.FieldsFunc(text, isGap), " "))
	return string(words[:min(len(words), longest)])
}

var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[[:punct:] ]*(untitled|unnamed|no ?name|title|new song|song|` +
		`seq(uence)?|track|spur|midi|staff|soft karaoke|` +
		`(tempo|conductor|control|master|global)( ?(track|map))?|winjammer demo)?[\d[:punct:] ]*$`)
})

// Title returns the song's name, or nothing if the file has only a placeholder. A karaoke file marks it with "@T".
// Otherwise it is the first track's name, unless that is one instrument's track among several.
func (f *File) Title() string {
	var name string
	var firstPlays, othersPlay bool
	for i := range f.Events {
		switch e := &f.Events[i]; {
		case e.Is(Text) && strings.HasPrefix(e.Body, "@T") && len(e.Words()) > 2:
			return strings.TrimSpace(e.Words()[2:])
		case e.Is(TrackName) && e.Track == 0 && name == "":
			name = e.Words()
			if inOtherScript(e.Body) {
				return ""
			}
		case e.Status&0xF0 == NoteOn:
			firstPlays, othersPlay = firstPlays || e.Track == 0, othersPlay || e.Track > 0
		}
	}
	if firstPlays && othersPlay || placeholder().MatchString(name) {
		return ""
	}
	return name
}

// inOtherScript reports text in an encoding such as Shift JIS, which Words would turn into nonsense.
func inOtherScript(text string) bool {
	high := 0
	for _, b := range []byte(text) {
		if b >= utf8.RuneSelf {
			high++
		}
	}
	return 4*high > len(text) && !utf8.ValidString(text)
}

// TrackNames returns the first few names of tracks, where arrangers also sign their work.
func (f *File) TrackNames() (names []string) {
	const most = 64
	for i := range f.Events {
		if e := &f.Events[i]; e.Is(TrackName) && len(names) < most && !slices.Contains(names, e.Words()) {
			names = append(names, e.Words())
		}
	}
	return names
}
