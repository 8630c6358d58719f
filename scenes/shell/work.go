package shell

import (
	"sync"
	"sync/atomic"
	"time"

	"drumhero/scenes/ui"
)

// Job is slow work that the player is waiting for. Progress turns its spinner into a bar.
type Job struct {
	meter
	label     string
	began     time.Time
	abandoned atomic.Bool
}

// NewJob returns a job that began at that instant, for a screen that shows its own wait.
func NewJob(began time.Time) *Job { return &Job{began: began} }

// noticeable is the wait that is worth a word.
const noticeable = 150 * time.Millisecond

// Abandoned reports that the player has stopped waiting, so the result will be dropped.
func (j *Job) Abandoned() bool { return j.abandoned.Load() }

func (j *Job) Noticeable(now time.Time) bool { return now.Sub(j.began) >= noticeable }

// Work runs slow on another goroutine while the player waits, seeing a spinner and the label if it
// takes a noticeable time. Then, on the game's goroutine, it shows the error or else calls done.
func Work[T any](a *App, label string, slow func(*Job) (T, error), done func(T)) {
	a.abandonJob()
	job := &Job{label: label, began: a.Now()}
	a.job = job
	a.Go(func() {
		result, err := slow(job)
		a.Later(func() {
			if job.Abandoned() {
				return
			}
			if a.job = nil; !a.Report(err) {
				done(result)
			}
		})
	})
}

// Waiting reports whether the player is waiting for Work.
func (a *App) Waiting() bool { return a.job != nil }

// WaitForWork blocks until all that Go has started is done.
func (a *App) WaitForWork() { a.background.Wait() }

// GoLong is Go for a loop that lasts until its screen stops it. WaitForWork does not wait for it.
func (a *App) GoLong(f func()) { a.loops.Go(f) }

// Go runs f on another goroutine, unseen. The game waits for it before it ends, so it suits saving.
func (a *App) Go(f func()) { a.background.Go(f) }

// InOrder is Go for changes that must not overtake each other.
func (a *App) InOrder(f func()) {
	before, done := a.latestInOrder, make(chan struct{})
	a.latestInOrder = done
	a.Go(func() {
		defer close(done)
		if before != nil {
			<-before
		}
		f()
	})
}

// AfterSaves is Go for a slow look at the store, which waits for the changes before it and holds up none after it.
func (a *App) AfterSaves(f func()) { a.InOrder(func() { a.Go(f) }) }

// Save is InOrder for a change to the store, which reports a failure itself and holds the change meanwhile.
func (a *App) Save(change func() error) { a.InOrder(func() { _ = change() }) }

// Later has f called on the game's goroutine before the next frame. Any goroutine may call it.
func (a *App) Later(f func()) { a.later.Add(f) }

// Report shows an error to the player, if there is one, and reports whether there was.
func (a *App) Report(err error) bool {
	if err != nil {
		a.UI.Toast(err.Error(), ui.Red)
	}
	return err != nil
}

func (a *App) abandonJob() {
	if a.job != nil {
		a.job.abandoned.Store(true)
		a.job = nil
	}
}

// showJob holds the screen's input while the player waits.
func (a *App) showJob() {
	u, job := a.UI, a.job
	if job == nil || !job.Noticeable(u.Now) {
		return
	}
	job.Draw(u, u.Dialog(job.label, "", 440, 36))
	u.Hint(ui.Back, "cancel")
	if u.Pressed(ui.Back) {
		a.abandonJob()
	}
}

// Draw shows a bar, or a spinner until there is one, and after a second a clock.
func (j *Job) Draw(u *ui.UI, area ui.Rect) {
	const clockWidth = 52
	area.CutLeft(clockWidth)
	if clock, waited := area.CutRight(clockWidth), u.Now.Sub(j.began); waited >= time.Second {
		u.Text(clock, u.Clock(waited), ui.Body.In(ui.Muted).Right())
	}
	if j.total.Load() > 0 {
		u.Progress(area.Centered(area.W, 8), j.Share(), ui.Accent)
	} else {
		u.Spinner(area.Center(), 16)
	}
}

// A Mailbox carries values from any goroutine to the game's, and never blocks the sender for long.
type Mailbox[T any] struct {
	mu             sync.Mutex
	waiting, taken []T
}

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
