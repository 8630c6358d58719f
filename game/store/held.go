package store

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// ErrHeld is the error of a change that could not be saved. The store holds the change in memory,
// where it counts as made, and tries to save it every few seconds and when it is closed.
var ErrHeld = errors.New("cannot save")

// retryEvery is the least time between two tries at saving what is held.
const retryEvery = 2 * time.Second

// refused reports a write that failed, plans another try, and returns the problem, which is ErrHeld.
func (s *Store) refused(cause error) error {
	problem := fmt.Errorf("%w in %s (%s): free some space or allow writing there, or changes last only until you quit",
		ErrHeld, s.Locate("."), lastWords(cause))
	s.Report(problem)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusals[problem.Error()] = true
	s.failures++
	if s.retry == nil && !s.closed {
		s.retry = time.AfterFunc(retryEvery, s.tryAgain)
	}
	return problem
}

// lastWords returns the system's own words in an error. Those before them name a temporary file.
func lastWords(err error) string {
	words := strings.Split(err.Error(), ": ")
	return words[len(words)-1]
}

func (s *Store) tryAgain() {
	began := time.Now()
	_ = s.Flush() // It has been reported.
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.refusals) == 0 {
		s.retry = nil
		return
	}
	// A large file that keeps failing must not keep the disk, or a browser's one thread, busy.
	const rest = 20
	s.retry.Reset(max(retryEvery, rest*time.Since(began)))
}

// Holding reports whether the backend has refused a change that is not saved yet. It is cheap enough for every frame.
func (s *Store) Holding() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.refusals) > 0
}

// Flush tries now to save all that is held, the smallest first. It returns nil only if nothing is left.
func (s *Store) Flush() error {
	s.mu.Lock()
	names := slices.SortedFunc(maps.Keys(s.held), func(a, b string) int { return len(s.held[a]) - len(s.held[b]) })
	failures := s.failures
	s.mu.Unlock()
	var err error
	for _, d := range s.openDocs() {
		// A document whose file is damaged is not held back by the disk, and the player has been told of it.
		if failure := d.saveHeld(); errors.Is(failure, ErrHeld) {
			err = failure
		}
	}
	for _, name := range names {
		err = cmp.Or(err, s.saveHeld(name))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures == failures {
		// The trouble is over, so if it comes back the player is told again.
		maps.DeleteFunc(s.reported, func(problem string, _ bool) bool { return s.refusals[problem] })
		clear(s.refusals)
	}
	return err
}

func (s *Store) saveHeld(name string) error {
	s.retrying.Lock()
	defer s.retrying.Unlock()
	data, held := s.heldBlob(name)
	if !held {
		return nil
	}
	return s.write(name, data)
}

func (s *Store) heldBlob(name string) (data []byte, held bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, held = s.held[name]
	return data, held
}

// excludeRetry keeps a held blob from being saved over a later change to it, until done is called.
func (s *Store) excludeRetry(name string) (done func()) {
	if _, held := s.heldBlob(name); !held {
		return func() {}
	}
	s.retrying.Lock()
	return s.retrying.Unlock
}

// Close makes a last try at saving what is held, and says if something is lost. Call it before the program ends.
func (s *Store) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	if s.Flush() != nil {
		return fmt.Errorf("some changes are lost: they could not be saved in %s", s.Locate("."))
	}
	return nil
}
