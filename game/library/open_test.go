//go:build !js

package library

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"drumhero/game/store"
	"drumhero/internal/check"
)

func TestAZipOfOneSongOpensAsThatSong(t *testing.T) {
	folder := write(t, t.TempDir(), files{
		"one.zip":  zipOf(files{"a.xm": beat("Alone"), "readme.txt": []byte("hello")}),
		"two.zip":  zipOf(files{"a.xm": beat("A"), "b.xm": beat("B")}),
		"none.zip": zipOf(files{"readme.txt": []byte("hello")}),
	})
	opened, err := OpenSong(store.Memory(), filepath.Join(folder, "one.zip"), nil)
	check.OK(t, err)
	check.Same(t, opened.Title, "Alone")
	for name, want := range map[string]string{"two.zip": "two.zip/a.xm", "none.zip": "holds no song"} {
		if _, err := OpenSong(store.Memory(), filepath.Join(folder, name), nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v, want %q", name, err, want)
		}
	}
}
