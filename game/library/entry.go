package library

import (
	"cmp"
	"path"
	"strings"
	"time"
	"unicode"

	"drumhero/internal/printable"
	"drumhero/tracks"
	"drumhero/xmtools/formats"
)

// Entry is one song, or one file that cannot be played. It never changes: a later shelf holds a better one.
type Entry struct {
	// Track is the name that OpenSong takes.
	Track string
	// Title is the file's name if the song has none. Folder runs from the watched folder down, and into zips.
	Title, Folder string
	// Problem is why it cannot be played, with the way out.
	Problem string
	// Bundled describes one of the game's own tracks.
	Bundled *tracks.Track
	Facts

	// words is the folded text to search: the title and the file's name as far as named, then the rest.
	// The title's first letter or digit is at lead.
	words       string
	lead, named int
	// rank is a bundled track's place, from 1, and added the file's time.
	rank  int
	added time.Time
}

// File is the name of the song's file.
func (e *Entry) File() string { return printable.Text(baseName(e.Track)) }

// Imported reports that the song is the game's own copy of a file that was dropped.
func (e *Entry) Imported() bool { return strings.HasPrefix(e.Track, importedPrefix) }

// newEntry returns an entry that can be searched for by its names and by text.
func newEntry(track, title, folder string, text ...string) *Entry {
	e := &Entry{Track: track, Folder: printable.Text(folder)}
	e.Title = cmp.Or(strings.TrimSpace(title), e.File())
	names := fold(e.Title + "\n" + e.File() + "\n")
	e.words, e.named = names+distinctWords(fold(e.Folder+" "+strings.Join(text, " "))), len(names)
	e.lead = max(strings.IndexFunc(names, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }), 0)
	return e
}

func distinctWords(text string) string {
	var distinct strings.Builder
	seen := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		if !seen[word] {
			seen[word] = true
			distinct.WriteString(word + " ")
		}
	}
	return distinct.String()
}

func badEntry(track, folder, problem string) *Entry {
	e := newEntry(track, "", folder)
	e.Problem = problem
	return e
}

// entry returns the entry of a track in the source.
func (src *source) entry(track, title string, text ...string) *Entry {
	folder := src.place
	if member := strings.TrimPrefix(track, src.name); member != "" {
		if _, imported := storedName(src.name); !imported {
			folder = path.Join(folder, baseName(src.name))
		}
		folder = strings.Trim(folder+path.Dir(member), "/")
	}
	e := newEntry(track, title, folder, text...)
	e.added = time.Unix(0, src.modified)
	return e
}

// describe returns the entry of a file in the source, by its content.
func (src *source) describe(f found) *Entry {
	var file *formats.File
	if f.err == nil {
		file, f.err = formats.Read(f.data)
	}
	if f.err != nil {
		e := src.entry(f.track, "")
		e.Problem = reason(f.err)
		return e
	}
	return src.entry(f.track, file.Title, file.Texts...)
}

func bundledSources() map[string]*source {
	sources := map[string]*source{}
	for i, track := range tracks.All() {
		e := newEntry(track.Name, track.Title, "", track.Style)
		e.Bundled, e.rank = &track, i+1
		e.ID, e.BPM, e.Length = track.Name, track.BPM, time.Duration(track.Seconds*float64(time.Second))
		sources[track.Name] = &source{name: track.Name, rank: e.rank, read: true, entries: []*Entry{e}}
	}
	return sources
}

// IsLesson reports whether the entry is one of the bundled lessons.
func (e *Entry) IsLesson() bool { return e.Bundled != nil && e.Bundled.Kind == tracks.Lesson }
