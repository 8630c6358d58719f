package library

import (
	"io/fs"
	"os"
	"path"

	"drumhero/game/share"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/work"
	"drumhero/xmtools/formats"
)

// Dropped says what came of a drop.
type Dropped struct {
	// Tracks are the songs that were dropped. Added counts those that are now saved, Present those that were
	// already, and Unsaved those that the store could not save and holds only while the game runs.
	Tracks                  []string
	Added, Present, Unsaved int
	// Watched are the folders that were added.
	Watched []string
	// SoundFont is the name of one that has become the player's.
	SoundFont string
	// Shared says what each shared file brought. Its songs are among Tracks.
	Shared []Shared
	// Backups says what each backup added.
	Backups []store.Restored
	// Refused names each file that was not taken, with the reason. They are among the bad files until the game ends.
	Refused []error
}

// Drop takes in what is at the root of files, as a window or a file picker hands it over. A folder that has a path on
// disk is watched, and a large zip read in place. A backup is restored by the rules. Any other song is copied into
// the store, so that it outlives a tidied Downloads folder and travels with a backup. Drop waits out a Hold.
func (l *Library) Drop(files fs.FS, rules store.Rules, progress work.Progress) Dropped {
	d := l.newDrop(files, rules, progress)
	d.gather(".")
	return d.takeAll()
}

// DropFile is Drop for one file or folder on disk.
func (l *Library) DropFile(name string, rules store.Rules, progress work.Progress) Dropped {
	d := l.newDrop(nil, rules, progress)
	d.items = []dropped{{name: source.Base(name), onDisk: name, direct: true}}
	return d.takeAll()
}

// drop is one run of Drop.
type drop struct {
	Dropped
	library  *Library
	files    fs.FS
	rules    store.Rules
	progress work.Progress
	items    []dropped
	// room is how many more songs the library can hold.
	room int
}

// dropped is a file, or a folder that is taken whole.
type dropped struct {
	name, onDisk string
	// direct reports that the player dropped this very file, and is owed an answer whatever it is.
	direct bool
	// backup is the backup that an unzipped folder holds.
	backup *store.Archive
	// shared is an unzipped folder that holds a shared file.
	shared fs.FS
}

// recognize notes whether the item's folder is an unzipped backup or shared file, and reports whether it is either.
func (item *dropped) recognize(folder fs.FS) bool {
	folder, _ = source.InnermostFolder(folder)
	item.backup = store.BackupInFolder(folder)
	if share.In(folder) {
		item.shared = folder
	}
	return item.backup != nil || item.shared != nil
}

func (l *Library) newDrop(files fs.FS, rules store.Rules, progress work.Progress) *drop {
	l.mu.Lock()
	defer l.mu.Unlock()
	return &drop{library: l, files: files, rules: rules, progress: l.whenFree(progress), room: l.limit - l.count}
}

// gather lists what is in a dropped folder.
func (d *drop) gather(folder string) {
	children, err := fs.ReadDir(d.files, folder)
	if err != nil {
		d.refuse(folder, err)
	}
	for _, child := range children {
		item := dropped{name: path.Join(folder, child.Name()), direct: folder == "."}
		if located, ok := child.(interface{ AbsPath() string }); ok && item.direct {
			item.onDisk = located.AbsPath()
		}
		if source.Hidden(item.name) && !item.direct {
			continue
		}
		if child.IsDir() && item.onDisk == "" {
			inner, _ := fs.Sub(d.files, item.name) // The name is a valid one, as it has been listed.
			if !item.recognize(inner) {
				d.gather(item.name)
				continue
			}
		}
		d.items = append(d.items, item)
	}
}

// takeAll counts the dropped files as its progress, or those inside if there is only one.
func (d *drop) takeAll() Dropped {
	defer d.library.Rescan()
	within := d.progress
	if len(d.items) > 1 {
		within = within.Uncounted()
	}
	for i, item := range d.items {
		if d.room < 0 || d.progress.Step(i, len(d.items)) != nil {
			break
		}
		err := d.take(item, within)
		if err != nil && d.progress.Check() == nil {
			d.refuse(item.name, err)
		}
	}
	return d.Dropped
}

func (d *drop) take(item dropped, progress work.Progress) error {
	folderOnDisk := item.onDisk != "" && source.IsFolder(item.onDisk)
	if folderOnDisk {
		item.recognize(os.DirFS(item.onDisk))
	}
	switch {
	case item.shared != nil:
		file, err := share.ReadFolder(item.shared)
		if err != nil {
			return err
		}
		return d.receive(item.name, file, progress)
	case item.backup != nil:
		return d.restore(item.name, item.backup, progress)
	case folderOnDisk:
		return d.watch(item.onDisk)
	}
	f, err := d.open(item)
	if err != nil {
		if !item.direct && !source.Missed(item.name, err) {
			return nil
		}
		return err
	}
	defer f.Close()
	if f.IsSoundFont() && item.direct {
		return d.chooseSoundFont(item, f, progress)
	}
	if f.IsZip() {
		archive, _, err := f.InnermostZip(progress)
		if err != nil {
			return err
		}
		if backup := store.BackupInZip(archive, f.Size); backup != nil && item.direct {
			return d.restore(item.name, backup, progress)
		}
		if share.InZip(archive) {
			file, err := share.ReadZip(archive)
			if err != nil {
				return err
			}
			return d.receive(item.name, file, progress)
		}
		if item.onDisk != "" && f.Size > formats.MaxFileSize {
			return d.watch(item.onDisk)
		}
	}
	return d.importAll(f, item.direct, progress)
}

func (d *drop) open(item dropped) (*source.File, error) {
	var file fs.File
	var err error
	if item.onDisk != "" {
		file, err = os.Open(item.onDisk)
	} else {
		file, err = d.files.Open(item.name)
	}
	if err != nil {
		return nil, err
	}
	return source.From(item.name, file)
}

func (d *drop) restore(name string, backup *store.Archive, progress work.Progress) error {
	restored, err := d.library.store.Restore(backup, d.rules, progress)
	for _, skipped := range restored.Skipped {
		d.refuse(name+"/"+skipped.Name, skipped.Err)
	}
	if err == nil || restored.Added+restored.Merged > 0 {
		d.Backups = append(d.Backups, restored)
	}
	return err
}

func (d *drop) watch(folder string) error {
	err := d.library.AddFolder(folder)
	if err == nil {
		d.Watched = append(d.Watched, folder)
	}
	return err
}
