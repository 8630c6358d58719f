package shell

import (
	"sync"
	"sync/atomic"
	"time"

	"drumhero/internal/work"
	"drumhero/scenes/ui"
)

// A meter says how far slow work has come.
type meter struct{ done, total atomic.Int64 }

// Progress moves the meter. Any goroutine may call it.
func (m *meter) Progress(done, total int) {
	m.done.Store(int64(done))
	m.total.Store(int64(total))
}

// Next returns a Progress that fills a share of whatever is left of the bar when it is first told.
func (m *meter) Next(share float64) work.Progress {
	part := sync.OnceValue(func() work.Progress {
		before := float64(m.Share())
		return work.Progress(m.Progress).Between(before, before+share*(1-before))
	})
	return func(done, total int) { part()(done, total) }
}

func (m *meter) Rest() work.Progress { return m.Next(1) }

// Steps runs the slow parts of a job in turn, and moves the rest of its bar after each. What is left counts as one more.
func (m *meter) Steps(steps ...func()) {
	rest := m.Rest()
	for i, step := range steps {
		step()
		rest(i+1, len(steps)+1)
	}
}

func (m *meter) Share() float32 {
	return min(float32(m.done.Load())/float32(max(m.total.Load(), 1)), 1)
}

func (m *meter) unfinished() bool { return m.done.Load() < m.total.Load() }

// A Task is slow work that leaves the game free to be used.
type Task struct {
	meter
	files atomic.Int64
	// Idle is the latest frame on which it was not going on.
	Idle time.Time
}

// Reach moves the chore's count and its bar. Any goroutine may call it.
func (c *Task) Reach(files int, share float64) {
	const steps = 1 << 20
	c.files.Store(int64(files))
	c.Progress(int(share*steps), steps)
}

// Count is reach for files that are all alike.
func (c *Task) Count(done, total int) { c.Reach(done, float64(done)/float64(total)) }

func (c *Task) Noticeable(now time.Time) bool { return now.Sub(c.Idle) >= noticeable }

// showTasks tells of each chore at the foot of area, under any toasts, on every screen but a song's.
func (a *App) showTasks(area *ui.Rect) {
	a.Importing.draw(a, area, "Adding files", a.imports > 0)
	a.ReadingTakes.draw(a, area, "Reading your takes", a.ReadingTakes.unfinished())
	a.ReadingLoops.draw(a, area, "Reading your loops", a.ReadingLoops.unfinished())
}

func (c *Task) draw(a *App, area *ui.Rect, label string, busy bool) {
	u := a.UI
	if !busy {
		c.Idle = u.Now
	}
	if a.hintsHidden || a.quitting || !c.Noticeable(u.Now) {
		return
	}
	card := area.CutBottom(60)
	area.CutBottom(ui.RowGap)
	card = card.CutLeft(min(280, card.W))
	u.Box(card, ui.Radius, ui.Selected)
	u.Outline(card, ui.Radius, 1, ui.Edge)
	card = card.Inset(ui.Gap, 10)
	u.Progress(card.CutBottom(12).Inset(0, 3), c.Share(), ui.Violet)
	u.Text(card, c.caption(u, label), ui.Body.Sized(16))
}

func (c *Task) caption(u *ui.UI, label string) string {
	if files := int(c.files.Load()); files > 0 {
		return u.Join(label, ": ", u.Int(files))
	}
	return label
}
