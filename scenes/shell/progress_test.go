package shell_test

import (
	"context"
	"errors"
	"io"
	"sync"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/library"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/internal/work"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/tracks"
)

func TestARestoreShowsOnAnyScreen(t *testing.T) {
	d, halfway := shelltest.New(t), shelltest.NewStall()
	d.Import(func(progress work.Progress) library.Dropped {
		_ = progress.Step(1200, 4800)
		halfway.Hold()
		return library.Dropped{}
	})
	halfway.During(d, func() {
		if d.Shots("task-adding"); !d.Tasks.Importing.Noticeable(d.UI.Now) || d.Tasks.Importing.Share() != 0.25 {
			t.Error("a restore that is a quarter done does not show so")
		}
	})
	if d.Tasks.Importing.Noticeable(d.UI.Now) {
		t.Error("it still shows when it is done")
	}
}

func TestClosingTheWindowWaitsForADrop(t *testing.T) {
	for _, refused := range [][]error{nil, {errors.New("a.xm: it is damaged")}} {
		d, halfway := shelltest.New(t), shelltest.NewStall()
		d.Import(func(progress work.Progress) library.Dropped {
			_ = progress.Step(2, 5)
			halfway.Hold()
			return library.Dropped{Refused: refused}
		})
		halfway.During(d, func() {
			d.Shots("task-large-file")
			check.Same(t, d.ShouldQuit(true), false)
			d.UI.SendKey(-1, ui.Back)
			d.Wait(time.Second)
			check.Same(t, d.Shows("The game will close"), false)

			check.Same(t, d.ShouldQuit(true), false)
			d.Wait(time.Second)
			d.Shots("quitting")
			check.Same(t, d.ShouldQuit(false), false)
			check.Same(t, d.ShouldQuit(true), true)
		})
		check.Same(t, d.ShouldQuit(false), refused == nil)
	}
}

func TestIndexingShowsAndHoldsUpNoSave(t *testing.T) {
	d, halfway := shelltest.New(t), shelltest.NewStall()
	shelltest.SaveHistory(t, d.Store, 10, shelltest.Day)
	tell := d.History.Indexing
	d.History.Indexing = func(done, total int) error {
		err := tell(done, total)
		if done == total/2 {
			halfway.Hold()
		}
		return err
	}
	d.AfterSaves(func() { d.History.Summaries() })
	halfway.During(d, func() {
		if d.Shots("task-indexing"); !d.Tasks.ReadingTakes.Noticeable(d.UI.Now) || d.Tasks.ReadingTakes.Share() != 0.5 {
			t.Error("an index that is half made does not show so")
		}
		saved := make(chan error)
		d.InOrder(func() { saved <- d.History.Save(new(take.Take)) })
		if err := <-saved; err != nil {
			t.Error(err)
		}
	})
	if d.Tasks.ReadingTakes.Noticeable(d.UI.Now) || len(d.History.Summaries()) != 11 {
		t.Error("the index was not finished")
	}
}

func TestAnExportsProgressIsItsBar(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d, halfway := shelltest.New(t), shelltest.NewStall()
	hold := sync.OnceFunc(halfway.Hold)
	s, err := library.OpenSong(d.Store, tracks.All()[0].Name, nil)
	check.OK(t, err)
	var job *shell.Job
	d.SaveFile("Exporting", "song.wav", func(j *shell.Job, w io.Writer) error {
		job = j
		return export.Mixdown{}.Song(w, s, chart.Options{}, 1, func(done, total int) error {
			err := job.Progress(done, total)
			if total > 0 && done >= total/2 {
				hold()
			}
			return err
		})
	})
	halfway.During(d, func() {
		if d.Shots("job-bar"); job.Share() < 0.49 || job.Share() > 0.51 {
			t.Errorf("half of a file shows as %v", job.Share())
		}
	})
}

func TestBackCancelsWorkAndClosingDoesNotWaitForIt(t *testing.T) {
	d, stuck := shelltest.New(t), shelltest.NewStall()
	var stopped error
	slow := func(job *shell.Job) (int, error) {
		stuck.Hold()
		stopped = job.Progress.Check()
		return 0, stopped
	}
	for _, stop := range []func(){
		func() {
			d.UI.SendKey(-1, ui.Back)
			d.Wait(time.Second)
		},
		d.Close,
	} {
		stuck = shelltest.NewStall()
		shell.Work(d.App, "Opening the song", slow, func(int) { t.Error("cancelled work was used") })
		stuck.During(d, stop)
		check.Same(t, errors.Is(stopped, context.Canceled), true)
		check.Same(t, d.Shows("canceled"), false)
	}
}
