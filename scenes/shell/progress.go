package shell

import (
	"context"
	"sync/atomic"
	"time"

	"drumhero/internal/work"
	"drumhero/scenes/ui"
)

// A meter says how far slow work has come. Any goroutine may move it.
type meter struct{ done, total atomic.Int64 }

// Until returns a Progress that moves the meter, and stops the work when ctx ends.
func (m *meter) Until(ctx context.Context) work.Progress { return work.Until(ctx, m.show) }

func (m *meter) show(done, total int) {
	m.done.Store(int64(done))
	m.total.Store(int64(total))
}

// Share returns how much of the work is done, from 0 to 1.
func (m *meter) Share() float32 {
	return min(float32(m.done.Load())/float32(max(m.total.Load(), 1)), 1)
}

func (m *meter) unfinished() bool { return m.done.Load() < m.total.Load() }

// A Task is slow work that leaves the game free to be used.
type Task struct {
	meter
	// Idle is the latest frame on which it was not going on.
	Idle time.Time
}

// Noticeable reports whether the task has gone on for long enough to be shown.
func (t *Task) Noticeable(now time.Time) bool { return now.Sub(t.Idle) >= noticeable }

// Tasks are those that show their progress at the foot of the screen.
type Tasks struct {
	Importing, ReadingTakes, ReadingLoops Task
	// imports counts the drops that are being imported. Importing follows the latest.
	imports int
}

// showTasks tells of each task at the foot of area, under any toasts, on every screen but a song's.
func (a *App) showTasks(area *ui.Rect) {
	a.Tasks.Importing.draw(a, area, "Adding files", a.Tasks.imports > 0)
	a.Tasks.ReadingTakes.draw(a, area, "Reading your takes", a.Tasks.ReadingTakes.unfinished())
	a.Tasks.ReadingLoops.draw(a, area, "Reading your loops", a.Tasks.ReadingLoops.unfinished())
}

func (t *Task) draw(a *App, area *ui.Rect, label string, busy bool) {
	u := a.UI
	if !busy {
		t.Idle = u.Now
	}
	if a.hintsHidden || a.quitting || !t.Noticeable(u.Now) {
		return
	}
	card := area.CutBottom(60)
	area.CutBottom(ui.RowGap)
	card = card.CutLeft(min(280, card.W))
	u.Cover()
	u.Box(card, ui.Radius, ui.Selected)
	u.Outline(card, ui.Radius, 1, ui.Edge)
	card = card.Inset(ui.Gap, 10)
	u.Progress(card.CutBottom(12).Inset(0, 3), t.Share(), ui.Violet)
	u.Text(card, t.caption(u, label), ui.Body.Sized(16))
}

func (t *Task) caption(u *ui.UI, label string) string {
	if files := int(t.done.Load()); files > 0 {
		return u.Join(label, ": ", u.Int(files))
	}
	return label
}
