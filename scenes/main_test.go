package scenes

import (
	"testing"

	"drumhero/game/store"
	"drumhero/scenes/shell/shelltest"
)

func TestMain(m *testing.M) { shelltest.Main(m) }

func newDriver(t testing.TB) *shelltest.Driver { return newDriverOn(t, store.Memory()) }

func newDriverOn(t testing.TB, s *store.Store) *shelltest.Driver {
	return shelltest.NewWith(t, config(Options{Store: s}))
}
