package shell

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"drumhero/internal/check"
)

func TestAFileGoesToADownloadsFolderWithALocalName(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("XDG_DOWNLOAD_DIR", "")
	dirs := `XDG_DOWNLOAD_DIR="$HOME/Téléchargements"` + "\n"
	check.OK(t, os.WriteFile(filepath.Join(home, "user-dirs.dirs"), []byte(dirs), 0o600))
	check.OK(t, os.Mkdir(filepath.Join(home, "Téléchargements"), 0o700))
	path, err := deliver("take.mid", func(io.Writer) error { return nil })
	check.OK(t, err)
	check.Same(t, path, filepath.Join(home, "Téléchargements", "take.mid"))
}
