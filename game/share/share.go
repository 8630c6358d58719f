// Package share writes and reads the file that one player gives another: a zip of songs, each with the
// corrections and edits that make its charts, and with no takes. docs/editing.md describes the format.
package share

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"time"

	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/work"
	"drumhero/tracks"
)

const (
	manifestName = "drumhero-share.json"
	version      = 1

	// MostSongs is the limit for one file.
	MostSongs = 200
	// largestManifest and largestTotal limit the manifest, and all the songs together, in bytes.
	largestManifest = 16 << 20
	largestTotal    = 1 << 30
)

// Contents are what a shared file's manifest lists.
type Contents struct {
	Version int    `json:"version"`
	Songs   []Song `json:"songs"`
	// Attachments are documents about the songs, such as a set list, by name. They know a song by its index in Songs.
	Attachments map[string]json.RawMessage `json:"attachments,omitempty"`
}

// Song is one song of a shared file.
type Song struct {
	// Either File is its path in the zip, or Bundled names one of the game's own tracks.
	File    string `json:"file,omitempty"`
	Bundled string `json:"bundled,omitempty"`
	// Number says which of a module's songs it is, from 1.
	Number int         `json:"number"`
	Custom song.Custom `json:"custom"`
}

var (
	errTooManySongs = fmt.Errorf("a shared file may hold %d songs", MostSongs)
	errTooLarge     = fmt.Errorf("a shared file may hold %d MiB of songs, and %d MiB of edits",
		largestTotal>>20, largestManifest>>20)
)

// A Writer writes a shared file one song at a time, so that a long list need not be in memory at once.
type Writer struct {
	store    *store.Store
	zip      *zip.Writer
	contents Contents
	total    int
}

// NewWriter starts a shared file. The store is where imported songs are read from.
func NewWriter(w io.Writer, s *store.Store) *Writer {
	return &Writer{store: s, zip: zip.NewWriter(w), contents: Contents{Version: version}}
}

// Add writes a song, which has been opened with the player's corrections, and returns its index.
func (w *Writer) Add(s *song.Song, progress work.Progress) (index int, err error) {
	index = len(w.contents.Songs)
	if index == MostSongs {
		return 0, errTooManySongs
	}
	listed := Song{Number: 1, Custom: s.Custom()}
	if _, bundled := tracks.Find(s.Track); bundled {
		listed.Bundled = s.Track
		w.contents.Songs = append(w.contents.Songs, listed)
		return index, nil
	}
	found := source.Read(w.store, s.Track, progress.Uncounted())
	if found.Err != nil {
		return 0, source.About(s.Track, found.Err)
	}
	w.total += len(found.Data)
	if w.total > largestTotal {
		return 0, errTooLarge
	}
	listed.File, listed.Number = path.Join("songs", fmt.Sprint(index+1), source.FileName(found.Track)), found.Number
	w.contents.Songs = append(w.contents.Songs, listed)
	return index, w.member(listed.File, found.Data, progress)
}

// Finish writes the manifest, with any attachments, and ends the file.
func (w *Writer) Finish(attachments map[string]json.RawMessage) error {
	w.contents.Attachments = attachments
	manifest, err := json.MarshalIndent(w.contents, "", "  ")
	switch {
	case err != nil:
		return err
	case len(manifest) > largestManifest:
		return errTooLarge
	}
	return cmp.Or(w.member(manifestName, manifest, nil), w.zip.Close())
}

func (w *Writer) member(name string, data []byte, progress work.Progress) error {
	member, err := w.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = progress.Writer(member).Write(data)
	}
	return err
}

// Write writes a shared file of one song.
func Write(w io.Writer, s *store.Store, one *song.Song, progress work.Progress) error {
	file := NewWriter(w, s)
	_, err := file.Add(one, progress)
	if err != nil {
		return err
	}
	return file.Finish(nil)
}
