package scenes

import (
	"fmt"
	"path/filepath"

	"drumhero/game/library"
	"drumhero/game/rig"
	"drumhero/game/song"
	"drumhero/internal/printable"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/songs"
	"drumhero/scenes/ui"
	"drumhero/xmtools/formats"
)

// tellDropped says what came of an import, and shows what was added.
func tellDropped(a *shell.App, d library.Dropped) {
	u := a.UI
	if n := len(d.Refused); n == 1 {
		a.Report(d.Refused[0])
	} else if n > 1 {
		a.Report(fmt.Errorf("%d files were left out. The first: %w", n, d.Refused[0]))
	}
	for _, folder := range d.Watched {
		u.Toast(fmt.Sprintf("Looking for songs in the folder “%s”.", printable.Text(filepath.Base(folder))), ui.Green)
	}
	for _, backup := range d.Backups {
		a.ReloadSettings()
		a.Save(func() error { return a.Rig.Change(func(*rig.Settings) {}) }) // applies what came in
		if backup.Added+backup.Merged == 0 {
			u.Toast("The backup holds nothing that is not here already.", ui.Green)
		} else {
			u.Toast(u.Join("The backup brought ", u.Counted(backup.Added+backup.Merged, "file"), " of takes, songs and settings."), ui.Green)
		}
		a.Refresh()
		a.GoRead(func() { a.History.Summaries() }) // so that the takes are indexed before they are wanted
	}
	if len(d.Tracks) > 0 {
		u.Toast(u.Join("Added ", u.Counted(len(d.Tracks), "song"), "."), ui.Green)
	} else if len(d.Refused)+len(d.Watched)+len(d.Backups) == 0 {
		u.Toast("There is no "+formats.Names()+" song in that.", ui.Red)
	}
	if !a.AtTabs() && !pick.Browsing(a) {
		return
	}
	if len(d.Tracks) > 0 {
		songs.Reveal(a, d.Tracks[0])
	} else if len(d.Watched) > 0 {
		songs.ShowOwn(a)
	}
}

// showTrack selects a song that the command line named. A folder or a zip is added.
func showTrack(a *shell.App, track string) {
	if library.IsCollection(track) {
		a.DropFile(track)
		return
	}
	a.OpenSong(track, func(s *song.Song) { songs.Show(a, s) })
}
