//go:build !js

package library

import (
	"runtime"
	"time"

	"drumhero/game/source"

	"github.com/fsnotify/fsnotify"
)

// HasFolders reports that the player's folders can be watched. In a browser, songs are imported instead.
const HasFolders = true

// settle is how long a burst of changes is given to end before folders are looked at again.
const settle = 300 * time.Millisecond

// mostWatched keeps watching within the system's means. The kqueue of macOS holds
// a descriptor for every file in a watched folder.
func mostWatched() (folders, files int) {
	if runtime.GOOS == "darwin" {
		return 4000, 4000
	}
	return 20_000, maxFiles
}

// watcher tells of changes in some folders. The zero watcher watches none.
type watcher struct {
	notify *fsnotify.Watcher
	// watched says of each folder whether this walk has met it.
	watched map[string]bool
	// blind reports that some folder of this walk could not be watched, and must be polled.
	blind bool
}

// add watches a folder, which the walk meets after so many files, and calls changed when it changes.
func (w *watcher) add(folder string, filesSoFar int, changed func()) {
	if w.notify == nil {
		notify, err := fsnotify.NewWatcher()
		if err != nil {
			w.blind = true
			return
		}
		w.notify, w.watched = notify, map[string]bool{}
		go relay(notify, changed)
	}
	folders, files := mostWatched()
	_, known := w.watched[folder]
	// Adding again costs little, and renews the watch on a folder that was deleted and made anew.
	if !known && (len(w.watched) >= folders || filesSoFar >= files) || w.notify.Add(folder) != nil {
		w.blind = true
		return
	}
	w.watched[folder] = true
}

// sweep ends a walk: it lets go of the folders that were not met, and reports whether all the others are watched.
func (w *watcher) sweep() (complete bool) {
	for folder, met := range w.watched {
		w.watched[folder] = false
		if !met {
			_ = w.notify.Remove(folder) // a deleted folder has lost its watch already
			delete(w.watched, folder)
		}
	}
	complete, w.blind = !w.blind, false
	return complete
}

func (w *watcher) close() {
	if w.notify != nil {
		w.notify.Close()
	}
}

func relay(notify *fsnotify.Watcher, changed func()) {
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-notify.Events:
			if !open {
				return
			}
			if source.Hidden(event.Name) {
				continue
			}
		case _, open := <-notify.Errors: // events were lost, so anything may have changed
			if !open {
				return
			}
		case <-settled:
			settled = nil
			changed()
			continue
		}
		if settled == nil {
			settled = time.After(settle)
		}
	}
}
