//go:build !js

package scenes

import (
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/jukebox"
	"drumhero/game/library"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/ui"
	"drumhero/tracks"
)

// A stall holds slow work halfway, for a test to look at.
type stall struct{ reached, released chan struct{} }

func newStall() stall { return stall{make(chan struct{}), make(chan struct{})} }

func (s stall) hold() {
	close(s.reached)
	<-s.released
}

// during runs frames for a while once the work has stalled, and then look, and lets the work finish.
func (s stall) during(d *driver, look func()) {
	<-s.reached
	d.wait(2 * time.Second)
	look()
	close(s.released)
	d.settle()
}

func TestARestoreShowsOnAnyScreen(t *testing.T) {
	d, halfway := newDriver(t), newStall()
	d.ShowSettings("Your data")
	d.settle()
	d.takeIn(func(progress library.DropProgress) library.Dropped {
		progress(1200, 0.25)
		halfway.hold()
		return library.Dropped{}
	})
	halfway.during(d, func() {
		if d.shots("chore-adding"); !d.adding.noticeable(d.UI.Now) || d.adding.share() != 0.25 {
			t.Error("a restore that is a quarter done does not show so")
		}
	})
	if d.adding.noticeable(d.UI.Now) {
		t.Error("it still shows when it is done")
	}
}

func TestClosingTheWindowWaitsForADrop(t *testing.T) {
	for _, refused := range [][]error{nil, {errors.New("a.xm: it is damaged")}} {
		d, halfway := newDriver(t), newStall()
		d.takeIn(func(progress library.DropProgress) library.Dropped {
			progress(0, 0.4)
			halfway.hold()
			return library.Dropped{Refused: refused}
		})
		halfway.during(d, func() {
			d.shots("chore-large-file")
			check.Same(t, d.quits(true), false)
			d.UI.SendKey(-1, ui.Back)
			d.wait(time.Second)
			check.Same(t, d.quitting, false)

			check.Same(t, d.quits(true), false)
			d.wait(time.Second)
			d.shots("quitting")
			check.Same(t, d.quits(false), false)
			check.Same(t, d.quits(true), true)
		})
		check.Same(t, d.quits(false), refused == nil)
	}
}

// stalledSongs is a store whose imported songs are slow to read.
type stalledSongs struct {
	store.Backend
	stall *stall
}

func (s stalledSongs) Read(name string) ([]byte, error) {
	if strings.HasPrefix(name, "songs/") && s.stall.reached != nil {
		s.stall.hold()
	}
	return s.Backend.Read(name)
}

func TestTheJukeboxShowsASlowSongOpening(t *testing.T) {
	var reading stall
	d := newDriverOn(t, store.New(stalledSongs{store.MemoryBackend(), &reading}))
	added := d.Library.Drop(fstest.MapFS{"a.xm": {Data: beatFile("Slow")}}, nil)
	reading = newStall()
	d.startJukebox(jukebox.Gathered{Tracks: added.Tracks})
	d.settle()
	s := top[*jukeboxScreen](d)
	reading.during(d, func() {
		d.wait(11 * captionTime)
		s.loading.Progress(2, 5)
		if d.shots("jukebox-loading"); !s.loading.noticeable(d.UI.Now) || s.caption < 0.99 {
			t.Error("the wait does not show")
		}
	})
	for s.view.State == jukebox.Loading {
		d.step()
	}
	if s.loading.noticeable(d.UI.Now) || s.loading.share() < 0.8 {
		t.Error("the bar did not fill and go")
	}
}

func TestIndexingShowsAndHoldsUpNoSave(t *testing.T) {
	d, halfway := newDriver(t), newStall()
	saveHistory(t, d.Store, 10, day)
	tell := d.History.Indexing
	d.History.Indexing = func(done, total int) {
		if tell(done, total); done == total/2 {
			halfway.hold()
		}
	}
	d.loadRecords(func(take.Records) {})
	halfway.during(d, func() {
		if d.shots("chore-indexing"); !d.indexing.noticeable(d.UI.Now) || d.indexing.share() != 0.5 {
			t.Error("an index that is half made does not show so")
		}
		saved := make(chan error)
		d.InOrder(func() { saved <- d.History.Save(new(take.Take)) })
		if err := <-saved; err != nil {
			t.Error(err)
		}
	})
	if d.indexing.noticeable(d.UI.Now) || len(d.progress().takes) != 11 {
		t.Error("the index was not finished")
	}
}

func TestAnExportsProgressIsItsBar(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d, halfway := newDriver(t), newStall()
	hold := sync.OnceFunc(halfway.hold)
	s, err := library.OpenSong(d.Store, tracks.All()[0].Name, nil)
	check.OK(t, err)
	d.SaveFile("Exporting", "song.wav", func(job *Job, w io.Writer) error {
		return export.Sound{}.Song(w, s, chart.Options{}, 1, func(done, total int) {
			if job.Progress(done, total); done >= total/2 {
				hold()
			}
		})
	})
	halfway.during(d, func() {
		if d.shots("job-bar"); d.job.share() < 0.49 || d.job.share() > 0.51 {
			t.Errorf("half of a file shows as %v", d.job.share())
		}
	})
}
