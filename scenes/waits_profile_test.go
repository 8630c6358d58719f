//go:build unix || js

package scenes

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"drumhero/e2e/workload"
	"drumhero/game/jukebox"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/take"
	"drumhero/internal/check"
)

func (w stopwatch) history(p workload.Profile) {
	w.ShowTab("Settings")
	w.bring("restore a backup", "backup.zip", p.Backup())
	progress := func(name string) {
		w.time(name, func() { w.ShowTab("Progress") }, func() bool { return top[*progressScreen](w.driver).loaded })
		if listed := len(top[*progressScreen](w.driver).history); listed != p.Takes {
			w.t.Fatalf("%d takes are listed", listed)
		}
	}
	progress("progress after that")
	w.History, w.tabPages[w.tab] = take.OpenHistory(w.Store), nil
	progress("progress at a later start")
	screen := top[*progressScreen](w.driver)
	w.time("five years of one drum", func() { screen.span, screen.drum = 3, 1; screen.choose(w.App) }, nil)
	for i := range historyExports {
		if screen.exports.open = p.Takes > 0; screen.exports.open {
			label, _, _ := strings.Cut(historyExports[i].label, "\n")
			w.button(label, label)
		}
	}
	w.time("saved loops", func() { w.ShowTab("Jam") }, func() bool { return len(top[*jamTab](w.driver).saved) == p.Loops })
	for _, tab := range w.tabLabels {
		w.time("the tab "+tab, func() { w.ShowTab(tab) }, w.drained())
	}
	for _, section := range settingsSections() {
		w.time("settings: "+section.label, func() { w.ShowSettings(section.label) }, nil)
	}
	const device = "TD-17"
	w.plug(device)
	for _, screen := range []Screen{
		&wizardScreen{device: device}, &kitTestScreen{device: device}, &listeningScreen{device: device},
		&calibrationScreen{device: device}, &bindingsScreen{source: kit.Keyboard},
	} {
		w.show(fmt.Sprintf("set-up: %T", screen), func() { w.Push(screen) })
	}
}

func (w stopwatch) collection(p workload.Profile) {
	songs := w.songsTab()
	w.bring("add a zip of songs", "pack.zip", p.Pack())
	w.time("jukebox of songs not yet listed", func() { w.startJukebox(jukebox.Gathered{}) }, nil)
	w.songsTab()
	w.time("list them", w.Library.Start, func() bool {
		return len(songs.entries) >= p.Songs && w.Library.Status().Stage != library.Reading
	})
	w.time("chart them, in the background", func() {}, func() bool { return w.Library.Status().Stage == library.Idle })
	w.time("search meanwhile", func() { songs.query.Text = "song 1" }, func() bool { return songs.asked.Text != "" })
	w.show("song picker", func() { w.Push(new(songPicker)) })
	w.Library.Close()
	w.time("jukebox of the library", func() { w.startJukebox(jukebox.Gathered{}) }, nil)
	w.Home()
	w.Library = library.Open(w.Store)
	w.time("list them at a later start", w.Library.Start, func() bool { return len(w.Library.Shelf().Songs) >= p.Songs })
	w.Library.Close()
	w.backUp()
}

// folderPicker opens a folder with ten files for each of a profile's songs.
func (w stopwatch) folderPicker(p workload.Profile) {
	picker := &foldersScreen{folder: w.t.TempDir()}
	for i := range 10 * p.Songs {
		check.OK(w.t, os.WriteFile(filepath.Join(picker.folder, fmt.Sprintf("Chanson numéro %d.xm", i)), nil, 0o600))
	}
	w.time("folder picker", func() { w.Push(picker) }, func() bool { return len(picker.all) == 10*p.Songs })
	w.time("narrow it", func() { w.in.Typed = []rune("7") }, func() bool { return picker.search == "7" })
}

// timeQuitting ends the game as a restore, and then the index of its takes, has just begun.
func timeQuitting(b *testing.B, p workload.Profile) {
	emptyHome(b)
	backup, w := fstest.MapFS{"backup.zip": {Data: p.Backup()}}, startStopwatch(b, p.Name)
	w.drop(backup)
	w.time("close the window during a restore", func() { w.quits(true) }, func() bool { return w.quits(false) })
	w.time("quit during the index", w.close, nil)
	emptyHome(b)
	w = startStopwatch(b, p.Name)
	w.drop(backup)
	w.time("quit during a restore", w.close, nil)
}
