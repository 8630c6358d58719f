package store

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"drumhero/internal/work"
)

// manifestName is the document that marks a zip as a backup.
const manifestName = "drumhero-backup.json"

const manifestVersion = 1

type manifest struct {
	Made time.Time `json:"made"`
}

// Backup writes the documents and every folder but the caches to w, as a zip. It includes what the disk has refused.
// A file that cannot be read costs only itself: leftOut says why for each. A file that is ErrTooLarge
// cannot have been written by the game.
func (s *Store) Backup(w io.Writer, progress work.Progress) (leftOut []error, err error) {
	names, listErr := s.List(".")
	if listErr != nil {
		leftOut = append(leftOut, fmt.Errorf("the backup lacks a folder that cannot be read: %w", listErr))
	}
	now := time.Now()
	held := s.heldDocs()
	made := manifest{now.Truncate(time.Second)}
	held[manifestName] = envelope{Version: manifestVersion, Data: mustMarshal(made)}.encode()
	names = slices.DeleteFunc(names, func(name string) bool { return !backedUp(name) })
	names = slices.AppendSeq(names, maps.Keys(held))
	slices.Sort(names)
	names = slices.Compact(names)

	archive := zip.NewWriter(w)
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // The level is a valid one.
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.Reset(w)
		return compressor, nil
	})
	done := 0
	for file := range s.ReadEach(names) {
		if data, ok := held[file.Name]; ok {
			file.Data, file.Err = data, nil
		}
		switch {
		case errors.Is(file.Err, fs.ErrNotExist): // It is a link to nothing, or another copy has just removed it.
		case file.Err != nil:
			leftOut = append(leftOut, fmt.Errorf("the backup lacks %s: %w", s.Locate(file.Name), withoutPath(file.Err)))
		default:
			err = addTo(archive, file, now, progress)
		}
		done++
		if err == nil {
			err = progress.Step(done, len(names))
		}
		if err != nil {
			return leftOut, err
		}
	}
	return leftOut, archive.Close()
}

// backedUp leaves out the caches, and whatever lies beside the documents, such as an earlier backup.
func backedUp(name string) bool {
	inCache := strings.HasPrefix(strings.ToLower(name), CacheFolder+"/")
	return !inCache && (isDoc(name) || strings.Contains(name, "/"))
}

// Owns reports whether a path on disk is the place of a document, or lies in one of the store's folders.
func (s *Store) Owns(file string) bool {
	home, _ := os.Stat(s.Locate("."))
	file, _ = filepath.Abs(file)
	for name := filepath.Base(file); file != filepath.Dir(file); name = filepath.Base(file) + "/" + name {
		file = filepath.Dir(file)
		if folder, _ := os.Stat(file); os.SameFile(folder, home) {
			return backedUp(name)
		}
	}
	return false
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func addTo(archive *zip.Writer, file File, now time.Time, progress work.Progress) error {
	header := zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: now}
	if strings.Contains(file.Name, `\`) { // In a zip, that would be taken for a folder.
		header.Name = portable(file.Name)
	}
	if bytes.HasPrefix(file.Data, []byte("drumhero ")) { // A take or a loop is compressed already.
		header.Method = zip.Store
	}
	entry, err := archive.CreateHeader(&header)
	if err != nil {
		return err
	}
	_, err = progress.Writer(entry).Write(file.Data)
	return err
}

func (s *Store) heldDocs() map[string][]byte {
	files := map[string][]byte{}
	for name, d := range s.openDocs() {
		if file := d.heldFile(); file != nil {
			files[name] = file
		}
	}
	return files
}
