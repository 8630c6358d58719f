package library

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"drumhero/game/source"
)

// file is one on disk or in the store, with the songs that it holds: none, one or a zip's worth.
type file struct {
	// name starts the track of each entry.
	name string
	// size and modified tell when a file has changed. An imported one never does, and has the time that it was first met.
	size, modified int64
	// folder runs from the watched one down.
	folder string
	// rank is a bundled track's place, from 1.
	rank int
	// read reports that entries come from the content, and not from the name alone.
	read    bool
	entries []*Entry
	// away reports that its folder cannot be reached. It stays in the cache for when the drive is back.
	away bool
}

// listing is one pass through everything that may hold songs. It opens no file.
type listing struct {
	*Library
	watcher  *watcher        // nil for a pass that is made only once
	met      map[string]bool // the names of the files
	troubles []*Entry
	full     bool
	// listed counts the entries of the files that have been met.
	listed int
}

// list brings the files in line with the store and the folders. It reports whether changes,
// which may be nil, will notice every change to them.
func (l *Library) list(changes *watcher) (watched bool) {
	pass := listing{Library: l, watcher: changes, met: map[string]bool{}}
	imported, err := source.Imported(l.store)
	if err != nil {
		pass.trouble(l.store.Locate(source.ImportedFolder), err)
	}
	for _, name := range imported {
		if !l.choices.Get().Replaced[name] {
			pass.meet(file{name: name})
		}
	}
	walk := source.Walk{Enter: pass.enter, File: pass.visit, Trouble: pass.trouble}
	var missing []string
	for _, folder := range l.Folders() {
		if info, err := os.Stat(folder); err != nil {
			pass.trouble(folder, err)
			missing = append(missing, folder)
		} else {
			walk.From(folder, info)
		}
	}
	if !l.proceed() {
		return true // A pass that was cut short says nothing of what is gone.
	}
	pass.finish(missing)
	return changes != nil && changes.sweep() && len(missing) == 0
}

func (pass *listing) enter(folder string, info fs.FileInfo) bool {
	if pass.isStore(info) || !pass.proceed() {
		return false
	}
	if pass.watcher != nil {
		pass.watcher.add(folder, len(pass.met), pass.Rescan)
	}
	return true
}

func (pass *listing) visit(name string, info fs.FileInfo, folder string) bool {
	pass.meet(file{name: name, size: info.Size(), modified: info.ModTime().UnixNano(), folder: folder})
	return !pass.full && pass.proceed()
}

// isStore reports the folder of imported songs, which would otherwise be listed twice.
func (pass *listing) isStore(folder fs.FileInfo) bool {
	if folder.Name() != source.ImportedFolder {
		return false
	}
	info, err := os.Stat(pass.store.Locate(source.ImportedFolder))
	return err == nil && filepath.IsAbs(pass.store.Locate(".")) && os.SameFile(info, folder)
}

func (pass *listing) trouble(name string, err error) {
	pass.troubles = append(pass.troubles, badEntry(name, err))
}

// meet adds a file that the walk has found. An unchanged file keeps its cached entries. A new or changed file is listed
// by its name until it is read.
func (pass *listing) meet(now file) {
	if pass.met[now.name] {
		return
	}
	pass.mu.Lock()
	defer pass.mu.Unlock()
	known := pass.files[now.name]
	imported := source.IsImported(now.name)
	f := known
	switch {
	case known != nil && imported:
		// The only change to an imported song is that a good copy mends a damaged one.
		f.read = f.read && !slices.ContainsFunc(f.entries, func(e *Entry) bool { return e.Problem != "" })
	case known == nil || known.size != now.size || known.modified != now.modified || known.folder != now.folder:
		f = &now
		if imported {
			f.modified = time.Now().UnixNano()
		}
		if source.NamedAsSong(f.name) {
			f.entries = []*Entry{f.entry(f.name, "")}
		}
	}
	if pass.listed+len(f.entries) > pass.limit || len(pass.met) >= maxFiles {
		pass.full = true
		return
	}
	pass.met[f.name] = true
	pass.listed += len(f.entries)
	if f != known || f.away {
		f.away, pass.files[f.name] = false, f
		pass.changed()
	}
}

// finish forgets the files that are gone.
func (pass *listing) finish(missing []string) {
	pass.mu.Lock()
	defer pass.mu.Unlock()
	for name, f := range pass.files {
		if pass.met[name] || f.rank > 0 {
			continue
		}
		f.away = false
		for _, folder := range missing {
			f.away = f.away || strings.HasPrefix(name, folder)
		}
		if !f.away {
			delete(pass.files, name)
			pass.changed()
		}
	}
	pass.count, pass.Library.troubles, pass.unpublished = pass.listed, pass.troubles, true
	if pass.full {
		pass.reportFull()
	}
}

// wholeLibrary stands in place of a file's name in the entry that tells of the library's limit.
const wholeLibrary = "The library"

// reportFull tells the player that songs are left out. The caller holds mu.
func (l *Library) reportFull() {
	if slices.ContainsFunc(l.troubles, func(e *Entry) bool { return e.Track == wholeLibrary }) {
		return
	}
	problem := fmt.Errorf("it is at its limit of %d songs or %d files, and the rest are left out; remove a folder",
		l.limit, maxFiles)
	l.troubles = append(l.troubles, badEntry(wholeLibrary, problem))
	l.store.Report(fmt.Errorf("the library is full: %w", problem))
}

// changed notes that the snapshot and the cache are behind. The caller holds mu.
func (l *Library) changed() { l.unpublished, l.uncached = true, true }
