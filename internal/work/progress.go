// Package work is the one way for slow work to report how far it has come, to share a browser's thread and to be
// cancelled. Whoever waits makes a Progress from a context. The work takes that Progress, calls Step in each loop
// that may last more than a few milliseconds, and returns the error that Step gives.
package work

import (
	"context"

	"drumhero/internal/turn"
)

// Progress is told how many of a job's files, frames or steps are done. It returns an error to stop the job.
// A nil Progress is work that nobody watches or cancels.
type Progress func(done, total int) error

// Until returns a Progress that stops the work when ctx ends, and until then passes its counts to show, which may be nil.
func Until(ctx context.Context, show func(done, total int)) Progress {
	return func(done, total int) error {
		if show != nil && total > 0 {
			show(done, total)
		}
		return ctx.Err()
	}
}

// Step reports the counts, lets a browser's page have its turn, and returns an error if the work is to stop.
// A total of zero says nothing of how far the work has come.
func (p Progress) Step(done, total int) error {
	turn.Give()
	if p == nil {
		return nil
	}
	return p(done, total)
}

// StepAt is Step for a loop whose steps are too quick to report each one.
func (p Progress) StepAt(done, total int) error {
	if done%64 != 0 {
		return nil
	}
	return p.Step(done, total)
}

// Check is Step for work that has nothing to count.
func (p Progress) Check() error { return p.Step(0, 0) }

// Between returns the Progress of a part of the job, which takes p from one share of the whole to another.
func (p Progress) Between(from, to float64) Progress {
	const steps = 1 << 20
	if p == nil {
		return nil
	}
	return func(done, total int) error {
		if total == 0 {
			return p(0, 0)
		}
		return p(int(steps*(from+(to-from)*float64(done)/float64(total))), steps)
	}
}

// Uncounted returns a Progress for a part of the job that is cancelled with it, but whose counts are not shown.
func (p Progress) Uncounted() Progress {
	if p == nil {
		return nil
	}
	return func(int, int) error { return p(0, 0) }
}
