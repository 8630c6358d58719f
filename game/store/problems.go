package store

import (
	"errors"
	"fmt"
)

// The reasons for which a file is left alone.
var (
	ErrDamaged = errors.New("is damaged")
	ErrNewer   = errors.New("is from a newer release")
	// ErrTooLarge is the error of a file over MaxFileSize.
	ErrTooLarge = fmt.Errorf("it is over the limit of %d MiB", MaxFileSize>>20)
)

// Problems returns the troubles that the player should be told of, and has not been yet.
// It is cheap enough for every frame.
func (s *Store) Problems() []error {
	s.mu.Lock()
	defer s.mu.Unlock()
	problems := s.problems
	s.problems = nil
	return problems
}

// Report adds a problem to Problems, unless it has been there before.
func (s *Store) Report(problem error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.reported[problem.Error()] {
		s.reported[problem.Error()] = true
		s.problems = append(s.problems, problem)
	}
}

// Unreadable reports a file that is left alone because of cause, and returns the problem.
// It is ErrNewer if cause is, and ErrDamaged otherwise.
func (s *Store) Unreadable(name string, cause error) error {
	problem := s.unreadable(name, cause)
	s.Report(problem)
	return problem
}

func (s *Store) unreadable(name string, cause error) error {
	if errors.Is(cause, ErrNewer) {
		return fmt.Errorf("%s %w and was left as it is: update Drum Hero to use it", s.Locate(name), ErrNewer)
	}
	return fmt.Errorf("%s %w (%w) and was left as it is: mend it or move it away", s.Locate(name), ErrDamaged, cause)
}
