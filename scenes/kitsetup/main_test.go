package kitsetup

import (
	"testing"

	"drumhero/game/store"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
)

func TestMain(m *testing.M) { shelltest.Main(m) }

func newDriver(t testing.TB) *shelltest.Driver { return newDriverOn(t, store.Memory()) }

func newDriverOn(t testing.TB, s *store.Store) *shelltest.Driver {
	return shelltest.NewWith(t, shell.Config{Store: s, Overlays: []shell.Screen{new(Greeter)}})
}
