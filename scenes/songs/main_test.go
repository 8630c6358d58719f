package songs

import (
	"testing"

	"drumhero/game/library"
	"drumhero/game/store"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
)

func TestMain(m *testing.M) { shelltest.Main(m) }

func newDriver(t testing.TB) *shelltest.Driver { return newDriverOn(t, store.Memory()) }

func newDriverOn(t testing.TB, s *store.Store) *shelltest.Driver {
	return shelltest.NewWith(t, shell.Config{
		Store: s, Tabs: []*shell.Tab{Tab, LessonsTab},
		Imported: func(a *shell.App, d library.Dropped) {
			if len(d.Tracks) > 0 {
				Reveal(a, d.Tracks[0])
			} else {
				ShowOwn(a)
			}
		},
	})
}
