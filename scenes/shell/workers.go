package shell

import (
	"context"
	"sync"
)

// workers runs all that is too slow for a frame on other goroutines, and brings the results back.
type workers struct {
	background, reads, loops sync.WaitGroup
	latestInOrder            chan struct{}
	later                    Mailbox[func()]
	// running ends when the game is closed, and cancels all slow work.
	running     context.Context
	stopRunning context.CancelFunc
}

// Context returns one that ends when the game is closed.
func (w *workers) Context() context.Context { return w.running }

// WaitForWork blocks until all that Go and GoRead have started is done.
func (w *workers) WaitForWork() {
	w.background.Wait()
	w.reads.Wait()
	w.background.Wait()
}

// GoLong is Go for a loop that lasts until its screen stops it. WaitForWork does not wait for it.
func (w *workers) GoLong(f func()) { w.loops.Go(f) }

// Go runs f on another goroutine, unseen. The game waits for it before it ends, so it suits saving.
func (w *workers) Go(f func()) { w.background.Go(f) }

// GoRead is Go for work that saves nothing, such as opening a song. The game does not wait for it before it ends.
func (w *workers) GoRead(f func()) { w.reads.Go(f) }

// InOrder is Go for changes that must not overtake each other.
func (w *workers) InOrder(f func()) {
	before, done := w.latestInOrder, make(chan struct{})
	w.latestInOrder = done
	w.Go(func() {
		defer close(done)
		if before != nil {
			<-before
		}
		f()
	})
}

// AfterSaves is GoRead for a slow look at the store, which waits for the changes before it and holds up none after it.
func (w *workers) AfterSaves(f func()) { w.InOrder(func() { w.GoRead(f) }) }

// Save is InOrder for a change to the store, which reports a failure itself and holds the change meanwhile.
func (w *workers) Save(change func() error) { w.InOrder(func() { _ = change() }) }

// Later has f called on the game's goroutine before the next frame. Any goroutine may call it.
func (w *workers) Later(f func()) { w.later.Add(f) }

// A Mailbox carries values from any goroutine to the game's, and never blocks the sender for long.
type Mailbox[T any] struct {
	mu             sync.Mutex
	waiting, taken []T
}

// Add posts a value.
func (m *Mailbox[T]) Add(v T) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.waiting = append(m.waiting, v)
}

// Take returns what has arrived, which is valid until the next take.
func (m *Mailbox[T]) Take() []T {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.taken)
	m.waiting, m.taken = m.taken[:0], m.waiting
	return m.taken
}
