package library

import (
	"cmp"
	"path"
	"strings"
	"time"
	"unicode"

	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/internal/printable"
	"drumhero/tracks"
)

// Entry is one song, or one file that cannot be played. It never changes: a later snapshot holds a better one.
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

	// further are the other songs in its module, once it has been charted.
	further []*Entry
	// words is the folded text to search: the title and the file's name as far as named, then the rest.
	// The title's first letter or digit is at lead.
	words       string
	lead, named int
	// rank is a bundled track's place, from 1, and added the file's time.
	rank  int
	added time.Time
}

// File is the name of the song's file.
func (e *Entry) File() string { return printable.Text(source.Base(e.Track)) }

// Imported reports that the song is the game's own copy of a file that was dropped.
func (e *Entry) Imported() bool { return source.IsImported(e.Track) }

// newEntry returns an entry that can be searched for by its names and by text.
func newEntry(track, title, folder string, text ...string) *Entry {
	e := &Entry{Track: track, Folder: printable.Text(folder)}
	e.Title = cmp.Or(strings.TrimSpace(title), e.File())
	names := fold(e.Title + "\n" + e.File() + "\n")
	e.words, e.named = names+distinctWords(fold(e.Folder+" "+strings.Join(text, " "))), len(names)
	e.lead = max(strings.IndexFunc(names, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }), 0)
	return e
}

// furtherEntry returns the entry of another song in the same module, which the same text finds.
func (e *Entry) furtherEntry(s *song.Song, facts Facts) *Entry {
	further := newEntry(s.Track, s.Title, e.Folder, e.words[e.named:])
	further.Facts, further.added = facts, e.added
	return further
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

func badEntry(track string, why error) *Entry {
	e := newEntry(track, "", "")
	e.Problem = source.Explain(why).Error()
	return e
}

// entry returns the entry of a track in the file.
func (f *file) entry(track, title string, text ...string) *Entry {
	folder := f.folder
	if member := strings.TrimPrefix(track, f.name); member != "" {
		if !source.IsImported(f.name) {
			folder = path.Join(folder, source.Base(f.name))
		}
		folder = strings.Trim(folder+path.Dir(member), "/")
	}
	e := newEntry(track, title, folder, text...)
	e.added = time.Unix(0, f.modified)
	return e
}

// describe returns the entry of a song that was found in the file.
func (f *file) describe(found source.Found) *Entry {
	parsed, err := found.Parse()
	if err != nil {
		e := f.entry(found.Track, "")
		e.Problem = source.Explain(err).Error()
		return e
	}
	return f.entry(found.Track, parsed.Title, parsed.Texts...)
}

func bundledFiles() map[string]*file {
	files := map[string]*file{}
	for i, track := range tracks.All() {
		e := newEntry(track.Name, track.Title, "", track.Style)
		e.Bundled, e.rank = &track, i+1
		e.ID, e.BPM, e.Length = track.Name, track.BPM, time.Duration(track.Seconds*float64(time.Second))
		files[track.Name] = &file{name: track.Name, rank: e.rank, read: true, entries: []*Entry{e}}
	}
	return files
}

// IsLesson reports whether the entry is one of the bundled lessons.
func (e *Entry) IsLesson() bool { return e.Bundled != nil && e.Bundled.Kind == tracks.Lesson }
