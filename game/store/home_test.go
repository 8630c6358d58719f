//go:build !js

package store

import (
	"path/filepath"
	"testing"

	"drumhero/internal/check"
)

func TestARelativeHomeLiesWhereTheGameWasStarted(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	t.Setenv("DRUMHERO_HOME", "portable")
	s, err := Open()
	check.OK(t, err)
	check.Same(t, s.Locate("stages"), filepath.Join(folder, "portable", "stages"))
}
