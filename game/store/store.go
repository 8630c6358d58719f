// Package store keeps the player's data: documents, which are JSON that a player may
// edit, and blobs, which are written once. A file is replaced whole or not at all, one
// that cannot be understood is reported and left alone, and a disk that refuses a write
// costs a message, not the game.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// MaxFileSize is the size of the largest file that a store holds.
const MaxFileSize = 64 << 20

// CacheFolder holds what can be computed again. Backups leave it out.
const CacheFolder = "cache"

// The reasons for which a file is left alone.
var (
	ErrDamaged = errors.New("is damaged")
	ErrNewer   = errors.New("is from a newer release")
)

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
	backend  Backend
	problems chan error
	// changing is held while a file is read in order to be replaced.
	changing    sync.Mutex
	restores    atomic.Int64
	interrupted atomic.Bool

	mu       sync.Mutex
	docs     map[string]document
	unsaved  map[string][]byte // blobs that the backend refused
	reported map[string]bool
}

// document is a Doc of any type.
type document interface {
	Reload()
	describe() *format
	unsavedFile() []byte
}

// New returns a store over a backend.
func New(b Backend) *Store {
	return &Store{
		backend:  b,
		problems: make(chan error, 32),
		docs:     map[string]document{},
		unsaved:  map[string][]byte{},
		reported: map[string]bool{},
	}
}

// Problems delivers, once each, the troubles that the player should be told of.
// Those that do not fit while nobody listens are dropped.
func (s *Store) Problems() <-chan error { return s.problems }

// Report adds a problem to Problems, unless it has been there before.
func (s *Store) Report(problem error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reported[problem.Error()] {
		return
	}
	select {
	case s.problems <- problem:
		s.reported[problem.Error()] = true
	default:
	}
}

// Locate returns the place of a file as a player would look for it.
func (s *Store) Locate(name string) string { return s.backend.Locate(name) }

// Unreadable reports a file that is left alone because of cause, and returns the problem.
// It is ErrNewer if cause is, and ErrDamaged otherwise.
func (s *Store) Unreadable(name string, cause error) error {
	problem := fmt.Errorf("%s %w (%w) and was left as it is: mend it or move it away", s.Locate(name), ErrDamaged, cause)
	if errors.Is(cause, ErrNewer) {
		problem = fmt.Errorf("%s %w and was left as it is: update Drum Hero to use it", s.Locate(name), ErrNewer)
	}
	s.Report(problem)
	return problem
}

// unwritable reports a refused write, and returns the problem.
func (s *Store) unwritable(cause error) error {
	// The system's words come last. Those before them name a temporary file, and would make every refusal news.
	words := cause.Error()
	if i := strings.LastIndex(words, ": "); i >= 0 {
		words = words[i+2:]
	}
	problem := fmt.Errorf("cannot save in %s (%s): free some space or allow writing there, or changes last only until you quit", s.Locate("."), words)
	s.Report(problem)
	return problem
}

// Read returns a blob, which the caller must not change, or an error that is fs.ErrNotExist.
func (s *Store) Read(name string) ([]byte, error) {
	if !validName(name) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	s.mu.Lock()
	data, held := s.unsaved[name]
	s.mu.Unlock()
	if held {
		return data, nil
	}
	return s.backend.Read(name)
}

// Write saves a blob, under a name such as "takes/a1.take": one that any system allows,
// in a folder, with an extension of letters. If the backend refuses, the problem is
// reported and returned, and the blob is held in memory and saved with the next write that works.
func (s *Store) Write(name string, data []byte) error {
	if !validName(name) {
		return fmt.Errorf("%q cannot name a stored file", name)
	}
	if len(data) > MaxFileSize {
		return fmt.Errorf("%s is over the limit of %d MiB", name, MaxFileSize>>20)
	}
	err := s.backend.Write(name, data)
	s.mu.Lock()
	if err != nil {
		s.unsaved[name] = data
	} else {
		delete(s.unsaved, name)
	}
	s.mu.Unlock()
	if err != nil {
		return s.unwritable(err)
	}
	s.saveHeld()
	return nil
}

// Remove deletes a blob, if there is one.
func (s *Store) Remove(name string) error {
	if !validName(name) {
		return nil
	}
	s.mu.Lock()
	delete(s.unsaved, name)
	s.mu.Unlock()
	if err := s.backend.Remove(name); err != nil {
		return s.unwritable(err)
	}
	return nil
}

func (s *Store) saveHeld() {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.unsaved, func(name string, data []byte) bool { return s.backend.Write(name, data) == nil })
}

// List returns, in order, the full names of the files under a folder, or under "." for all.
func (s *Store) List(folder string) ([]string, error) {
	names, err := s.backend.List(folder)
	s.mu.Lock()
	names = append(names, namesUnder(s.unsaved, folder)...)
	s.mu.Unlock()
	names = slices.DeleteFunc(names, func(name string) bool { return !validName(name) })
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
