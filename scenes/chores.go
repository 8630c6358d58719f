package scenes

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

// next returns a Progress that fills a share of whatever is left of the bar when it is first told.
func (m *meter) next(share float64) work.Progress {
	part := sync.OnceValue(func() work.Progress {
		before := float64(m.share())
		return work.Progress(m.Progress).Between(before, before+share*(1-before))
	})
	return func(done, total int) { part()(done, total) }
}

func (m *meter) rest() work.Progress { return m.next(1) }

// Steps runs the slow parts of a job in turn, and moves the rest of its bar after each. What is left counts as one more.
func (m *meter) Steps(steps ...func()) {
	rest := m.rest()
	for i, step := range steps {
		step()
		rest(i+1, len(steps)+1)
	}
}

func (m *meter) share() float32 {
	return min(float32(m.done.Load())/float32(max(m.total.Load(), 1)), 1)
}

func (m *meter) unfinished() bool { return m.done.Load() < m.total.Load() }

// A chore is slow work that leaves the game free to be used.
type chore struct {
	meter
	files atomic.Int64
	// idle is the latest frame on which it was not going on.
	idle time.Time
}

// reach moves the chore's count and its bar. Any goroutine may call it.
func (c *chore) reach(files int, share float64) {
	const steps = 1 << 20
	c.files.Store(int64(files))
	c.Progress(int(share*steps), steps)
}

// count is reach for files that are all alike.
func (c *chore) count(done, total int) { c.reach(done, float64(done)/float64(total)) }

func (c *chore) noticeable(now time.Time) bool { return now.Sub(c.idle) >= noticeable }

// showChores tells of each chore at the foot of area, under any toasts, on every screen but a song's.
func (a *App) showChores(area *ui.Rect) {
	a.adding.draw(a, area, "Adding files", a.importing > 0)
	a.indexing.draw(a, area, "Reading your takes", a.indexing.unfinished())
	a.shelving.draw(a, area, "Reading your loops", a.shelving.unfinished())
}

func (c *chore) draw(a *App, area *ui.Rect, label string, busy bool) {
	u := a.UI
	if !busy {
		c.idle = u.Now
	}
	if a.bare || a.quitting || !c.noticeable(u.Now) {
		return
	}
	card := area.CutBottom(60)
	area.CutBottom(ui.RowGap)
	card = card.CutLeft(min(280, card.W))
	u.Box(card, ui.Radius, ui.Selected)
	u.Outline(card, ui.Radius, 1, ui.Edge)
	card = card.Inset(ui.Gap, 10)
	u.Progress(card.CutBottom(12).Inset(0, 3), c.share(), ui.Violet)
	u.Text(card, c.caption(u, label), ui.Body.Sized(16))
}

func (c *chore) caption(u *ui.UI, label string) string {
	if files := int(c.files.Load()); files > 0 {
		return u.Join(label, ": ", u.Int(files))
	}
	return label
}
