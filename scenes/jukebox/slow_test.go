package jukebox

import (
	"strings"
	"testing"
	"testing/fstest"

	"drumhero/game/jukebox"
	"drumhero/game/store"
	"drumhero/scenes/shell/shelltest"
)

// stalledSongs is a store whose imported songs are slow to read.
type stalledSongs struct {
	store.Backend
	stall *shelltest.Stall
}

func (s stalledSongs) Read(name string) ([]byte, error) {
	if strings.HasPrefix(name, "songs/") && s.stall.Reached != nil {
		s.stall.Hold()
	}
	return s.Backend.Read(name)
}

func TestTheJukeboxShowsASlowSongOpening(t *testing.T) {
	var reading shelltest.Stall
	d := shelltest.NewOn(t, store.New(stalledSongs{store.MemoryBackend(), &reading}), Tab)
	added := d.Library.Drop(fstest.MapFS{"a.xm": {Data: shelltest.BeatFile("Slow")}}, store.Rules{}, nil)
	reading = shelltest.NewStall()
	Start(d.App, jukebox.Gathered{Tracks: added.Tracks})
	d.Settle()
	s := shelltest.Top[*jukeboxScreen](d)
	reading.During(d, func() {
		d.Wait(11 * captionTime)
		_ = s.loading.Until(t.Context()).Step(2, 5)
		if d.Shots("jukebox-loading"); !s.loading.Noticeable(d.UI.Now) || s.caption < 0.99 {
			t.Error("the wait does not show")
		}
	})
	for s.view.State == jukebox.Loading {
		d.Step()
	}
	if s.loading.Noticeable(d.UI.Now) || s.loading.Share() < 0.8 {
		t.Error("the bar did not fill and go")
	}
}
