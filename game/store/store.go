// Package store keeps the player's data: documents, which are JSON that a player may edit, and blobs,
// such as takes. A file is replaced whole or not at all, and one that cannot be understood is reported
// and left alone. What a disk refuses is held in memory until it can be saved.
package store

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// MaxFileSize is the size of the largest file that a store holds: the largest song, and the zip around it.
const MaxFileSize = 64<<20 + 256<<10

// CacheFolder holds what can be computed again. Backups leave it out.
const CacheFolder = "cache"

// Backend is where a store's files lie. Names are paths with slashes, such as "takes/a.take".
// Its methods are called from any goroutine, and may block.
type Backend interface {
	// Read returns a file's content, or an error that is fs.ErrNotExist.
	Read(name string) ([]byte, error)
	// Write creates or replaces a file, whole or not at all.
	Write(name string, data []byte) error
	// Remove deletes a file, if there is one.
	Remove(name string) error
	// List returns the full names of the files at any depth under a folder, or under "." for all, in any order.
	List(folder string) ([]string, error)
	// Lock keeps other running copies of the game out of their own Lock until unlock is called.
	Lock() (unlock func(), err error)
	// Locate returns the place of a file as a player would look for it.
	Locate(name string) string
}

// Store is a player's data. It is safe for concurrent use.
type Store struct {
	backend Backend
	// volatile is the error of every change, where the backend takes changes but will lose them.
	volatile error
	restores atomic.Int64
	// changing is held while a file is read in order to be replaced.
	changing sync.Mutex
	// retrying is held while a held blob is written or removed.
	retrying sync.Mutex

	// mu guards the rest, and is never held while the backend works.
	mu       sync.Mutex
	docs     map[string]document
	problems []error
	reported map[string]bool   // the text of each problem so far
	held     map[string][]byte // blobs that the backend refused
	refusals map[string]bool   // the text of each problem that a refusal has caused since all was last saved
	failures int               // counts the refusals
	retry    *time.Timer
	closed   bool
}

// document is a Doc of any type.
type document interface {
	Reload()
	describe() *format
	heldFile() []byte
	saveHeld() error
}

// New returns a store over a backend.
func New(b Backend) *Store {
	return &Store{
		backend:  b,
		docs:     map[string]document{},
		reported: map[string]bool{},
		held:     map[string][]byte{},
		refusals: map[string]bool{},
	}
}

func (s *Store) openDocs() map[string]document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.docs)
}

// Locate returns the place of a file as a player would look for it.
func (s *Store) Locate(name string) string { return s.backend.Locate(name) }

// Read returns a blob, which the caller must not change, or an error that is fs.ErrNotExist.
func (s *Store) Read(name string) ([]byte, error) {
	if !validName(name) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	if data, held := s.heldBlob(name); held {
		return data, nil
	}
	return s.backend.Read(name)
}

// Write saves a blob under a name such as "takes/a1.take", in a folder and with an extension of letters.
// It returns nil only once the blob is safely stored. If the backend refuses, the error is ErrHeld,
// and has been reported. The caller must not change data afterwards.
func (s *Store) Write(name string, data []byte) error {
	if !validName(name) {
		return fmt.Errorf("%q cannot name a stored file", name)
	}
	if len(data) > MaxFileSize {
		return fmt.Errorf("%s cannot be saved: %w", name, ErrTooLarge)
	}
	defer s.excludeRetry(name)()
	return s.write(name, data)
}

func (s *Store) write(name string, data []byte) error {
	err := s.backend.Write(name, data)
	s.mu.Lock()
	if err != nil {
		s.held[name] = data
	} else {
		delete(s.held, name)
	}
	s.mu.Unlock()
	if err != nil {
		return s.refused(err)
	}
	return s.volatile
}

// Remove deletes a blob, if there is one. It reports a failure as well as returning it.
func (s *Store) Remove(name string) error {
	if !validName(name) {
		return nil
	}
	defer s.excludeRetry(name)()
	s.mu.Lock()
	delete(s.held, name)
	s.mu.Unlock()
	err := s.backend.Remove(name)
	if err != nil {
		problem := fmt.Errorf("cannot delete in %s (%s): allow writing there", s.Locate("."), lastWords(err))
		s.Report(problem)
		return problem
	}
	return nil
}

// List returns, in order, the full names of the files under a folder, or under "." for all.
func (s *Store) List(folder string) ([]string, error) {
	// A blob that is saved meanwhile is in one list or the other, as long as the held ones are listed first.
	s.mu.Lock()
	held := namesUnder(s.held, folder)
	s.mu.Unlock()
	names, err := s.backend.List(folder)
	names = slices.DeleteFunc(append(names, held...), func(name string) bool { return !validName(name) })
	slices.Sort(names)
	return slices.Compact(names), err
}

func namesUnder(files map[string][]byte, folder string) (names []string) {
	for name := range files {
		if folder == "." || strings.HasPrefix(name, folder+"/") {
			names = append(names, name)
		}
	}
	return names
}
