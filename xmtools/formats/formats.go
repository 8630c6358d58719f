// Package formats is the one list of the song files that can be played. It tells them apart by their
// content, and turns each into a timeline. A fault in a reader or a player costs only that file.
package formats

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"drumhero/internal/work"
	"drumhero/xmtools/gm"
	"drumhero/xmtools/internal/raw"
	"drumhero/xmtools/timeline"
)

// MaxFileSize is the most bytes that a song may have, in its file or once its samples are unpacked.
const MaxFileSize = raw.MaxFileSize

// ErrTooLarge is the refusal of a song of more than MaxFileSize bytes.
var ErrTooLarge = raw.ErrTooLarge

var errEmpty = errors.New("the file is empty; copy or download it again")

// File is a song's file that has been read, but not yet played.
type File struct {
	Title string
	// Texts are the names of its instruments and samples, where composers also sign and send greetings.
	Texts []string

	// MIDI says how to play a MIDI file, which has no sounds of its own. It needs a bank.
	MIDI gm.Options

	// orders is the length of its order list, if it has one.
	orders int
	play   func(order int, progress work.Progress) (*timeline.Song, error)
}

// Read decodes a file of any format. What a damaged file still holds is kept. The result does not refer
// to data, and its names are UTF-8 with no control characters. An error gives the cause and the way out.
func Read(data []byte) (*File, error) {
	switch {
	case len(data) == 0:
		return nil, errEmpty
	case len(data) > MaxFileSize:
		return nil, ErrTooLarge
	}
	return guarded(func() (*File, error) {
		f, err := identify(data)
		if err != nil {
			return nil, err
		}
		return f.read(data)
	})
}

// Play goes through the song once, from its start.
func (f *File) Play(progress work.Progress) (*timeline.Song, error) { return f.playFrom(0, progress) }

// playFrom is Play from a place in the order list. The song's Rows say which orders were reached.
func (f *File) playFrom(order int, progress work.Progress) (*timeline.Song, error) {
	return guarded(func() (*timeline.Song, error) { return f.play(order, progress) })
}

// guarded turns a panic into an error.
func guarded[T any](run func() (*T, error)) (result *T, err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("the file is damaged in an unexpected way (%v); save it again in OpenMPT", cause)
		}
	}()
	return run()
}

// Sniff reports whether the first 2 KiB or more of a file are those of a song.
func Sniff(head []byte) bool {
	f, _ := guarded(func() (*format, error) { return identify(head) })
	return f != nil
}

func identify(data []byte) (*format, error) {
	foreign := foreignFormat(data)
	for i := range table {
		f := &table[i]
		if (!f.unsigned || foreign == nil) && f.sniff(data) {
			return f, nil
		}
	}
	if foreign != nil {
		return nil, foreign
	}
	return nil, fmt.Errorf("this is not an %s song; choose one, or convert it in OpenMPT", Names())
}

// HasExtension reports whether a file's name, without its folder, is one that songs have.
// On the Amiga the kind comes first, as in "mod.title".
func HasExtension(name string) bool {
	name = strings.ToLower(name)
	listed := func(f format) bool { return slices.Contains(f.extensions, path.Ext(name)) }
	return slices.ContainsFunc(table, listed) && name != "go.mod" || strings.HasPrefix(name, "mod.")
}

// Names lists the formats for a message, such as "XM, MOD or IT".
func Names() string {
	var names []string
	for _, f := range table {
		if !slices.Contains(names, f.name) {
			names = append(names, f.name)
		}
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
