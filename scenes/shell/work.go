package shell

import (
	"context"
	"time"

	"drumhero/internal/work"
	"drumhero/scenes/ui"
)

// Job is slow work that the player is waiting for.
type Job struct {
	meter
	// Progress is for the work to call. It turns the spinner into a bar, and stops the work once it is cancelled.
	Progress work.Progress
	// Cancel stops the work. Closing the game does too.
	Cancel context.CancelFunc
	label  string
	began  time.Time
}

// NewJob returns a job that begins now, for a screen that shows its own wait. Cancel it when it is over.
func (a *App) NewJob() *Job {
	ctx, cancel := context.WithCancel(a.running)
	job := &Job{Cancel: cancel, began: a.Now()}
	job.Progress = job.Until(ctx)
	return job
}

// noticeable is the wait that is worth a word.
const noticeable = 150 * time.Millisecond

// Noticeable reports whether the job has gone on for long enough to be shown.
func (j *Job) Noticeable(now time.Time) bool { return now.Sub(j.began) >= noticeable }

// Work runs slow on another goroutine while the player waits, seeing a spinner and the label if it takes a
// noticeable time. Then, on the game's goroutine, it shows the error or else calls done, unless it was cancelled.
func Work[T any](a *App, label string, slow func(*Job) (T, error), done func(T)) {
	workOn(a, a.GoRead, label, slow, done)
}

func workOn[T any](a *App, start func(func()), label string, slow func(*Job) (T, error), done func(T)) {
	a.cancelJob()
	job := a.NewJob()
	job.label = label
	a.job = job
	start(func() {
		result, err := slow(job)
		a.Later(func() {
			if a.job != job {
				return
			}
			a.cancelJob()
			if !a.Report(err) {
				done(result)
			}
		})
	})
}

// Waiting reports whether the player is waiting for Work.
func (a *App) Waiting() bool { return a.job != nil }

// Report shows an error to the player, if there is one, and reports whether there was.
func (a *App) Report(err error) bool {
	if err != nil {
		a.UI.Toast(err.Error(), ui.Red)
	}
	return err != nil
}

func (a *App) cancelJob() {
	if a.job != nil {
		a.job.Cancel()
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
		a.cancelJob()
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
