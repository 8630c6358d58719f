package library

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"drumhero/game/store"
	"drumhero/internal/printable"
	"drumhero/internal/work"
	"drumhero/xmtools/formats"
)

// Dropped says what came of a drop.
type Dropped struct {
	// Tracks are the songs that were imported, or had been before.
	Tracks []string
	// Watched are the folders that were added.
	Watched []string
	// Backups says what each backup added.
	Backups []store.Restored
	// Refused names each file that was not taken, with the reason.
	Refused []error
}

// Drop takes in what is at the root of files, as a window or a file picker hands it over. A folder
// that has a path on disk is watched, and a large zip read in place. A backup is restored. Any
// other song is copied into the store, so that it outlives a tidied Downloads folder and travels
// with a backup. It waits out a Hold, and stops at Close.
func (l *Library) Drop(files fs.FS, rules store.Rules, progress work.Progress) Dropped {
	d := l.newDrop(files, rules, progress)
	d.folder(".")
	l.Rescan()
	return d.Dropped
}

// DropFile is Drop for one file or folder on disk.
func (l *Library) DropFile(name string, rules store.Rules, progress work.Progress) Dropped {
	d := l.newDrop(nil, rules, progress)
	if isFolder(name) {
		d.watch(name)
	} else if err := d.file(baseName(name), name, true); err != nil {
		d.refuse(baseName(name), err)
	}
	l.Rescan()
	return d.Dropped
}

func (l *Library) newDrop(files fs.FS, rules store.Rules, progress work.Progress) *drop {
	l.mu.Lock()
	defer l.mu.Unlock()
	return &drop{Library: l, files: files, rules: rules, progress: progress, room: l.limit - l.count}
}

type drop struct {
	*Library
	Dropped
	files    fs.FS
	rules    store.Rules
	progress work.Progress
	room     int
	stopped  bool
}

func (d *drop) refuse(name string, err error) {
	d.Refused = append(d.Refused, fmt.Errorf("%s: %s", printable.Text(name), reason(err)))
}

func (d *drop) folder(name string) {
	children, err := fs.ReadDir(d.files, name)
	if err != nil {
		d.refuse(name, err)
	}
	for _, child := range children {
		inner, direct := path.Join(name, child.Name()), name == "."
		var onDisk string
		if located, ok := child.(interface{ AbsPath() string }); ok && direct {
			onDisk = located.AbsPath()
		}
		switch {
		case d.stopped || hidden(child.Name()) && !direct:
		case onDisk != "" && isFolder(onDisk):
			d.watch(onDisk)
		case child.IsDir():
			d.folder(inner)
		default:
			if err := d.file(inner, onDisk, direct); err != nil {
				d.refuse(inner, err)
			}
		}
	}
}

func (d *drop) watch(folder string) {
	if err := d.AddFolder(folder); err != nil {
		d.Refused = append(d.Refused, err)
	} else {
		d.Watched = append(d.Watched, folder)
	}
}

func (d *drop) open(name, onDisk string) (io.ReadCloser, int64, error) {
	if onDisk != "" {
		return openSource(d.store, onDisk)
	}
	return sized(d.files.Open(name))
}

// file takes in one file. If the player dropped that very file, it is owed an answer whatever it is.
func (d *drop) file(name, onDisk string, direct bool) error {
	f, size, err := d.open(name, onDisk)
	if err != nil {
		return err
	}
	defer f.Close()
	head, whole, err := peek(f, size)
	if _, inPlace := whole.(io.ReaderAt); err == nil && isZip(head) && !inPlace {
		var held io.ReaderAt
		held, err = hold(whole, size, largestHeldZip)
		whole = io.NewSectionReader(held, 0, size)
	}
	switch {
	case err != nil && (direct || namedAsSong(name)):
		return err
	case err != nil:
		return nil //nolint:nilerr // it is no song, and so not missed
	case !direct:
		songsIn(name, whole, size, 0, d.keep)
		return nil
	}
	if !isZip(head) {
		if !namedAsSong(name) && !formats.Sniff(head) {
			_, err := formats.Read(head)
			return err
		}
		data, err := readAll(whole, size, formats.MaxFileSize)
		d.keep(found{name, data, err})
		return nil
	}
	archive, err := openZip(whole, size)
	switch {
	case err != nil:
		return err
	case store.BackupInZip(archive, size) != nil:
		restored, err := d.store.Restore(store.BackupInZip(archive, size), d.rules, d.progress)
		if err == nil {
			d.Backups, d.Refused = append(d.Backups, restored), append(d.Refused, restored.Skipped...)
		}
		return err
	case onDisk != "" && size > formats.MaxFileSize:
		d.watch(onDisk)
		return nil
	}
	before := len(d.Tracks) + len(d.Refused)
	if songsInZip(name, archive, 1, d.keep); len(d.Tracks)+len(d.Refused) == before {
		return errNoSongs
	}
	return nil
}

var errNoSongs = errors.New("there is no " + formats.Names() + " song in this zip; choose another")

// keep imports a song. It reports whether to go on.
func (d *drop) keep(f found) bool {
	if f.err == nil {
		_, f.err = formats.Read(f.data)
	}
	if f.err != nil {
		d.refuse(f.track, f.err)
		return true
	}
	hash := sha256.Sum256(f.data)
	source := fmt.Sprintf("%s%x", importedPrefix, hash[:12])
	name, _ := storedName(source)
	member, known := d.storedMember(name)
	if !known {
		if d.room--; d.room < 0 {
			d.refuse(f.track, fmt.Errorf("the library is at its limit of %d songs; remove some first", d.limit))
			d.stopped = true
			return false
		}
		member = strings.TrimLeft(path.Clean("/"+printable.Text(f.track)), "/")
		member = path.Join(path.Dir(member), strings.TrimLeft(path.Base(member), "."))
		// A store that refuses has said so, and holds the song while the game runs.
		_ = d.store.Write(name, zipped(member, f.data))
	}
	d.Tracks = append(d.Tracks, source+"/"+member)
	d.stopped = !d.proceed()
	return !d.stopped
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
