package store

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"drumhero/internal/work"
)

// An Archive is a backup that is ready to be restored: the zip that Backup wrote, the folder that it unzips to,
// or a new zip of that folder.
type Archive struct {
	manifest entry
	entries  []entry
	// size is what the backup takes up as it lies.
	size int64
}

type entry struct {
	name string
	size uint64
	open func() (io.ReadCloser, error)
}

// BackupInZip returns the backup in a zip of that size, or nil if it holds none.
func BackupInZip(zipped *zip.Reader, size int64) *Archive {
	entries := make([]entry, len(zipped.File))
	for i, file := range zipped.File {
		// Some programs on Windows write backslashes between folders.
		entries[i] = entry{strings.ReplaceAll(file.Name, `\`, "/"), file.UncompressedSize64, file.Open}
	}
	return archiveOf(entries, size)
}

// BackupInFolder returns the backup at the root of a folder, or nil if there is none.
func BackupInFolder(folder fs.FS) *Archive {
	if _, err := fs.Stat(folder, manifestName); err != nil {
		return nil
	}
	var entries []entry
	var size int64
	_ = fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = file.Info()
		}
		if err != nil { // The restore names it among what it skips.
			entries = append(entries, entry{name: name, open: func() (io.ReadCloser, error) { return nil, err }})
		} else if !file.IsDir() {
			size += info.Size()
			open := func() (io.ReadCloser, error) { return folder.Open(name) }
			entries = append(entries, entry{name, uint64(info.Size()), open})
		}
		return nil
	})
	return archiveOf(entries, size)
}

// archiveOf takes the folder of the outermost manifest for the backup's root.
func archiveOf(entries []entry, size int64) *Archive {
	a := &Archive{size: size}
	for _, e := range entries {
		if path.Base(e.name) == manifestName && (a.manifest.open == nil || len(e.name) < len(a.manifest.name)) {
			a.manifest = e
		}
	}
	if a.manifest.open == nil {
		return nil
	}
	root, _ := path.Split(a.manifest.name)
	for _, e := range entries {
		name, inside := strings.CutPrefix(e.name, root)
		if inside && name != manifestName && !strings.HasSuffix(e.name, "/") && !hidden(name) && backedUp(name) {
			a.entries = append(a.entries, entry{name, e.size, e.open})
		}
	}
	return a
}

// mostRatio is how many times its own size a backup may unpack to, beyond one largest file.
// Songs and takes come nowhere near it.
const mostRatio = 100

// check refuses a backup that cannot be restored at all.
func (a *Archive) check() error {
	file, err := a.manifest.read(nil)
	if err == nil {
		_, err = openEnvelope(file, manifestVersion)
	}
	var unpacked uint64
	for _, e := range a.entries {
		if e.size <= MaxFileSize {
			unpacked += e.size
		}
	}
	if err == nil && unpacked > MaxFileSize+mostRatio*uint64(a.size) {
		err = fmt.Errorf("it unpacks to over %d times its size", mostRatio)
	}
	switch {
	case errors.Is(err, ErrNewer):
		return fmt.Errorf("this backup %w: update Drum Hero to use it", ErrNewer)
	case err != nil:
		return fmt.Errorf("this backup %w (%w): make it again", ErrDamaged, err)
	}
	return nil
}

func (e entry) read(progress work.Progress) ([]byte, error) {
	if e.size > MaxFileSize {
		return nil, ErrTooLarge
	}
	r, err := e.open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return work.ReadAll(r, int64(e.size), progress) // A zip's reader fails past the size that its entry claims.
}
