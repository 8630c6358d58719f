package jam

import (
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

// saveLoop saves the loop if it has changed.
func (s *jamScreen) saveLoop(a *shell.App) {
	now := a.Now()
	a.Save(func() error {
		_, err := s.saver.Save(now)
		return err
	})
}
