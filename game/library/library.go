// Package library finds the player's songs, in watched folders, in zips and among those
// imported into the store, and keeps what a list needs to know of each. It scans in the
// background, and never changes or moves the player's files.
package library

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/work"
)

// The limits of a library. Files that cannot be played count as songs.
const (
	MaxSongs = 50_000
	maxFiles = 500_000
)

// choices is what the player has told the library.
type choices struct {
	// Folders holds the absolute paths of the watched folders, and of zips that are read in place.
	Folders map[string]bool `json:"folders"`
	// Favorites holds songs' identities.
	Favorites map[string]bool `json:"favorites"`
	// Replaced holds the imported files that are earlier versions of exercises.
	Replaced map[string]bool `json:"replaced"`
}

// Repair drops what is switched off, and makes sure of the maps.
func (c *choices) Repair() {
	for _, set := range []*map[string]bool{&c.Folders, &c.Favorites, &c.Replaced} {
		if *set == nil {
			*set = map[string]bool{}
		}
		maps.DeleteFunc(*set, func(_ string, on bool) bool { return !on })
	}
}

func openChoices(s *store.Store) *store.Doc[choices] { return store.NewDoc(s, "library", choices{}) }

// OpenDocuments makes the library's document known to a store, as a restore needs.
func OpenDocuments(s *store.Store) { openChoices(s) }

// Library is the player's songs. It is safe for concurrent use.
type Library struct {
	store       *store.Store
	choices     *store.Doc[choices]
	corrections *store.Doc[song.Corrections]
	snapshot    atomic.Pointer[Snapshot]
	limit       int
	// progress is what all of a scan calls. It waits out a Hold, and stops the scan when the library is closed.
	progress work.Progress

	start sync.Once
	wake  chan struct{} // holds a request to scan again
	open  context.Context
	close context.CancelFunc
	tasks sync.WaitGroup
	// publishing and caching see that an older snapshot or cache never replaces a newer.
	publishing, caching sync.Mutex

	mu sync.Mutex
	// resume is closed when a hold ends, and nil without one.
	resume chan struct{}
	files  map[string]*file
	count  int // of the entries in files
	status Status
	// inSight are the entries that the player is looking at.
	inSight []*Entry
	// troubles are the folders that cannot be read, and the limits that were met.
	troubles []*Entry
	// refused holds, by name, the dropped files that could not be taken in.
	refused map[string]*Entry
	// unpublished and uncached report changes to files that the snapshot and the cache lack.
	unpublished, uncached bool
}

// Open returns the library of a store. It holds the bundled tracks alone until Start.
func Open(s *store.Store) *Library {
	l := &Library{
		store:       s,
		choices:     openChoices(s),
		corrections: song.OpenCorrections(s),
		limit:       MaxSongs,
		wake:        make(chan struct{}, 1),
		refused:     map[string]*Entry{},
		files:       bundledFiles(),
		status:      Status{Phase: Listing},
		unpublished: true,
	}
	l.open, l.close = context.WithCancel(context.Background())
	l.progress = l.whenFree(nil)
	l.publish()
	return l
}

// Start begins to scan and to watch, in the background.
func (l *Library) Start() {
	l.start.Do(func() {
		l.begin(Listing, 0) // From now on, Idle means that a scan has finished.
		l.tasks.Go(l.run)
	})
}

// Close stops the scan, and saves what it has learned.
func (l *Library) Close() {
	l.close()
	l.tasks.Wait()
}

// Snapshot returns the library as it stands. The result is a new one whenever anything has changed.
func (l *Library) Snapshot() *Snapshot { return l.snapshot.Load() }

// Rescan has the folders and the store looked at again.
func (l *Library) Rescan() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Hold stops or resumes all background work, so that a song that is being played has the machine to itself.
func (l *Library) Hold(held bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case held && l.resume == nil:
		l.resume = make(chan struct{})
	case !held && l.resume != nil:
		close(l.resume)
		l.resume = nil
	}
}

// whenFree returns a Progress that first waits out a hold, and that also stops when the library is closed.
func (l *Library) whenFree(progress work.Progress) work.Progress {
	return func(done, total int) error {
		l.mu.Lock()
		resume := l.resume
		l.mu.Unlock()
		if resume != nil {
			select {
			case <-resume:
			case <-l.open.Done():
			}
		}
		return cmp.Or(progress.Step(done, total), l.open.Err())
	}
}

// proceed waits out a hold, and reports whether the scan is to go on.
func (l *Library) proceed() bool { return l.progress.Check() == nil }

// Folders returns the watched folders, in order.
func (l *Library) Folders() []string {
	if !HasFolders {
		return nil // A backup may have brought a desktop's.
	}
	return slices.Sorted(maps.Keys(l.choices.Get().Folders))
}

// AddFolder watches a folder and those inside it, or reads a zip in place.
func (l *Library) AddFolder(folder string) error {
	folder, err := filepath.Abs(folder)
	if err == nil {
		_, err = os.Stat(folder)
	}
	if err != nil {
		return source.About(folder, err)
	}
	l.choose(func(c *choices) { c.Folders[folder] = true })
	l.Rescan()
	return nil
}

// RemoveFolder stops watching a folder. Its files, and the takes of its songs, stay.
func (l *Library) RemoveFolder(folder string) {
	l.choose(func(c *choices) { delete(c.Folders, folder) })
	l.Rescan()
}

// Favorite reports whether the song with that identity is one.
func (l *Library) Favorite(id string) bool { return l.choices.Get().Favorites[id] }

// SetFavorite marks a song, or unmarks it.
func (l *Library) SetFavorite(s *song.Song, favorite bool) {
	_ = s.Remember(l.corrections) // The store reports a failure.
	id := s.ID()
	l.choose(func(c *choices) { c.Favorites[id] = favorite })
}

func (l *Library) choose(change func(*choices)) {
	_ = l.choices.Update(change) // The store reports a failure, and the change holds meanwhile.
}
