// Package tracks holds the game's own songs and lessons, and its built-in kit.
//
// Each is read as an ordinary XM file, which go generate builds from a score in scores/
// and from synthesized samples. The code that does so is under internal/.
package tracks

import (
	_ "embed"
	"errors"
	"io/fs"
	"slices"
)

//go:generate go run ./internal/build

// Kind tells songs from lessons.
type Kind uint8

// The kinds of track.
const (
	Song Kind = iota
	Lesson
)

var kindNames = []string{Song: "song", Lesson: "lesson"}

func (k Kind) String() string { return kindNames[k] }

// Track describes a bundled song or lesson.
type Track struct {
	// Name is what the command line calls it; its file is Name + ".xm".
	Name, Title string
	Kind        Kind
	// Style is a song's genre, in a word or two.
	Style        string
	Seconds, BPM float64
	// Beats is the number of beats in a bar.
	Beats int
	// Plan is empty for a song.
	Plan
}

// All lists the songs, from the easiest to the hardest, and then the Lessons. It decodes nothing.
func All() []Track { return slices.Clone(catalog[:]) }

// Find returns the track of the given name.
func Find(name string) (Track, bool) {
	i := slices.IndexFunc(catalog[:], func(t Track) bool { return t.Name == name })
	if i < 0 {
		return Track{}, false
	}
	return catalog[i], true
}

// ErrDownload is the error for a track that a browser could not fetch. Another try may work.
var ErrDownload = errors.New("cannot download")

// Read returns a track's XM file, or fs.ErrNotExist for an unknown name.
// In a browser it waits for a download, so it must not be called from a JavaScript callback.
func Read(name string) ([]byte, error) {
	track, ok := Find(name)
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if track.Kind == Lesson {
		return readLesson(name)
	}
	return readFile(name + ".xm")
}

//go:embed kit/kit.xm
var kit []byte

// Kit returns the built-in kit, which callers must not change. It is an XM file whose one
// pattern plays each instrument once, uncut, in this order: kick, snare, hi-hat, toms 1 to 3,
// crash, ride, hi-hat pedal, open hi-hat, the click of a downbeat and that of other beats.
// Each sounds as a firm stroke, in balance with the others.
func Kit() []byte { return kit }
