package jam

import (
	"time"

	"drumhero/game/looper"
	"drumhero/game/take"
	"drumhero/scenes/shell"
)

// saveTake saves a take in which anything was played, and reports whether it did.
func (s *jamScreen) saveTake(a *shell.App, t *take.Take) bool {
	if t.Empty() {
		return false
	}
	played := s.song
	a.Save(func() error {
		shell.RememberSong(a, played)
		return a.History.Save(t)
	})
	return true
}

// A loopSaver keeps one file in step with a jam's loop.
type loopSaver struct {
	id       string
	revision int
	// opened is the number of layers that a saved loop was opened with. Undoing one makes a new loop, and leaves that whole.
	opened int
}

func (k *loopSaver) save(a *shell.App, s *jamScreen) {
	if k.revision == s.loop.view.Revision {
		return
	}
	k.revision = s.loop.view.Revision
	loop, played := s.jam.Looper.Loop(), s.song
	if len(s.loop.view.Layers) < k.opened {
		k.id, k.opened = "", 0
	}
	if id := k.id; loop == nil && id != "" {
		k.id = ""
		a.Save(func() error { return looper.Remove(a.Store, id) })
	} else if loop != nil {
		if k.id == "" {
			k.id = take.NewID(time.Now())
		}
		loop.ID, loop.Effects = k.id, s.jam.Round().Effects()
		a.Save(func() error {
			shell.RememberSong(a, played)
			return loop.Save(a.Store)
		})
	}
}
