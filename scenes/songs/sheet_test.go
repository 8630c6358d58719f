package songs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"drumhero/game/chart"
	"drumhero/scenes/shell/shelltest"
)

func TestSheetMusicIsSavedFromTheGame(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d := newDriver(t)
	openSheet(d.App, shelltest.BeatSong(t, "../Beat", 1, 4), chart.Hard)
	d.Settle()
	d.Shots("sheet")
	d.Choose("Drum tab")
	if tab, err := os.ReadFile(filepath.Join(home, "Beat - Hard.txt")); !strings.Contains(string(tab), "SD|----o-------o---|") {
		t.Errorf("the tab is %q: %v", tab, err)
	}
}
