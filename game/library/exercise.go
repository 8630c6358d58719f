package library

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"drumhero/game/source"
	"drumhero/game/store"
)

// SaveExercise adds an exercise's MIDI file to the library, in place of the track that it was opened from, if any.
// That track is no longer listed, but stays in the store, since its takes are replayed on it.
// An error that is store.ErrHeld comes with a track, which lasts while the game runs.
func (l *Library) SaveExercise(name string, file []byte, replaces string) (track string, err error) {
	name = strings.NewReplacer("/", " ", `\`, " ").Replace(name) + ".mid"
	copied, err := source.CopyOf(l.store, source.Found{Track: name, Data: file}, nil)
	if err == nil {
		err = copied.Save(l.store, nil)
	}
	if err != nil && !errors.Is(err, store.ErrHeld) {
		return "", err
	}
	if source.IsImported(replaces) {
		l.setReplaced(replaces, true)
	}
	l.setReplaced(copied.Track, false)
	l.Rescan()
	return copied.Track, err
}

func (l *Library) setReplaced(track string, replaced bool) {
	file, _ := source.FileOf(track)
	if l.choices.Get().Replaced[file] != replaced {
		l.choose(func(c *choices) { c.Replaced[file] = replaced })
	}
}

// NewExerciseName returns a name that no song in the library has.
func (l *Library) NewExerciseName() string {
	songs := l.Snapshot().Songs
	for number := 1; ; number++ {
		name := fmt.Sprint("Exercise ", number)
		if !slices.ContainsFunc(songs, func(e *Entry) bool { return e.Title == name }) {
			return name
		}
	}
}
