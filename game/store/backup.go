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
	"slices"
	"strings"
	"time"

	"drumhero/internal/work"
)

// manifestName is the document that marks a zip as a backup.
const manifestName = "drumhero-backup.json"

type manifest struct {
	Made time.Time `json:"made"`
}

// Backup writes every file but the caches to w, as a zip. It includes what the disk has refused.
func (s *Store) Backup(w io.Writer, progress work.Progress) error {
	names, err := s.List(".")
	if err != nil {
		return err
	}
	now := time.Now()
	held := s.unsavedDocs()
	held[manifestName] = envelope{Version: 1, Data: mustMarshal(manifest{now.Truncate(time.Second)})}.encode()
	names = slices.AppendSeq(slices.DeleteFunc(names, isCache), maps.Keys(held))
	slices.Sort(names)
	names = slices.Compact(names)

	archive, done := zip.NewWriter(w), 0
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is a valid one
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		packer.Reset(w)
		return packer, nil
	})
	within := func(packed, size int) {
		const steps = 1000
		progress.Tell((done-1)*steps+int(steps*int64(packed)/int64(size)), len(names)*steps)
	}
	for file := range s.ReadEach(names) {
		done++
		if data, ok := held[file.Name]; ok {
			file.Data = data
		} else if errors.Is(file.Err, fs.ErrNotExist) {
			continue // a link to nothing, or a file that another copy has just removed
		} else if file.Err != nil {
			return fmt.Errorf("cannot back up %s: %w", s.Locate(file.Name), file.Err)
		}
		if err := addTo(archive, file, now, within); err != nil {
			return err
		}
	}
	if done < len(names) {
		return ErrInterrupted
	}
	return archive.Close()
}

func addTo(archive *zip.Writer, file File, now time.Time, progress work.Progress) error {
	header := zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: now}
	if bytes.HasPrefix(file.Data, []byte("drumhero ")) { // A take or a loop is compressed already.
		header.Method = zip.Store
	}
	entry, err := archive.CreateHeader(&header)
	if err != nil {
		return err
	}
	return work.Write(entry, file.Data, progress)
}

func (s *Store) openDocs() map[string]document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.docs)
}

func (s *Store) unsavedDocs() map[string][]byte {
	files := map[string][]byte{}
	for name, d := range s.openDocs() {
		if file := d.unsavedFile(); file != nil {
			files[name] = file
		}
	}
	return files
}

func isCache(name string) bool { return strings.HasPrefix(strings.ToLower(name), CacheFolder+"/") }
