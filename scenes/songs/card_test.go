package songs

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/game/store"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

// hangingSongs is a store whose imported songs do not arrive once a stall is set, as a download may not.
type hangingSongs struct {
	store.Backend
	stall *shelltest.Stall
}

func (s hangingSongs) Read(name string) ([]byte, error) {
	if strings.HasPrefix(name, "songs/") && s.stall.Reached != nil {
		s.stall.Hold()
	}
	return s.Backend.Read(name)
}

func TestASongThatHangsDoesNotHoldUpTheNext(t *testing.T) {
	var hang shelltest.Stall
	d := newDriverOn(t, store.New(hangingSongs{store.MemoryBackend(), &hang}))
	added := d.Library.Drop(fstest.MapFS{"a.xm": {Data: shelltest.BeatFile("Slow")}}, store.Rules{}, nil)
	slow := d.Song(added.Tracks[0])
	s := shelltest.Top[*songsScreen](d)
	// Settle would wait for the read that hangs.
	stepUntil := func(done func() bool) bool {
		for deadline := time.Now().Add(time.Minute); !done() && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			d.Step()
		}
		return done()
	}
	hang = shelltest.NewStall()
	Show(d.App, slow)
	if !stepUntil(func() bool { return s.card.loadingTrack == slow.Track }) {
		t.Fatal("the song was not opened")
	}
	hang.During(d, func() {
		d.UI.SendKey(-1, ui.Down)
		if !stepUntil(func() bool { return s.list.Selected == 1 && s.card.opened.track == s.selected().Track }) {
			t.Error("the next song waits for the one that hangs")
		}
	})
}
