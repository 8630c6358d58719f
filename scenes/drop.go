package scenes

import (
	"fmt"
	"path/filepath"

	"drumhero/game/library"
	"drumhero/game/rig"
	"drumhero/game/song"
	"drumhero/game/source"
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
		u.Toast(u.Join(u.Int(n), " files were left out. Each is under Bad files, with the reason."), ui.Red)
	}
	for _, folder := range d.Watched {
		u.Toast(fmt.Sprintf("Looking for songs in the folder “%s”.", printable.Text(filepath.Base(folder))), ui.Green)
	}
	for _, backup := range d.Backups {
		a.ReloadSettings()
		a.Save(func() error { return a.Rig.Change(func(*rig.Settings) {}) }) // This applies what came in.
		if files := backup.Added + backup.Merged; files > 0 {
			u.Toast(u.Join("The backup brought ", u.Counted(files, "file"), " of takes, songs and settings."), ui.Green)
		} else if len(backup.Skipped) == 0 {
			u.Toast("The backup holds nothing that is not here already.", ui.Green)
		}
		a.Refresh()
		a.GoRead(func() { a.History.Summaries() }) // This indexes the takes before they are wanted.
	}
	for _, shared := range d.Shared {
		tellShared(a, shared)
	}
	if d.SoundFont != "" {
		u.Toast(u.Join("MIDI songs now play on “", printable.Text(d.SoundFont), "”."), ui.Green)
	}
	if d.Unsaved > 0 {
		u.Toast(u.Join(u.Counted(d.Unsaved, "song"), " could not be saved, and may be gone when you quit."), ui.Red)
	}
	switch {
	case d.Added > 0 && d.Present > 0:
		u.Toast(u.Join("Added ", u.Counted(d.Added, "song"), ". Already here: ", u.Int(d.Present), "."), ui.Green)
	case d.Added > 0:
		u.Toast(u.Join("Added ", u.Counted(d.Added, "song"), "."), ui.Green)
	case d.Present > 0:
		u.Toast(u.Join("Already here: ", u.Counted(d.Present, "song"), "."), ui.Green)
	case len(d.Tracks)+len(d.Refused)+len(d.Watched)+len(d.Backups) == 0 && d.SoundFont == "":
		u.Toast("There is no "+formats.Names()+" song in that.", ui.Red)
	}
	if !a.AtTabs() && !pick.Browsing(a) {
		return
	}
	switch {
	case len(d.Tracks) > 0:
		songs.Reveal(a, d.Tracks[0])
	case len(d.Watched) > 0:
		songs.ShowOwn(a)
	case len(d.Refused) > 1:
		songs.ShowBad(a)
	}
}

// showTrack selects a song that the command line named. A folder or a zip is added.
func showTrack(a *shell.App, track string) {
	if source.IsCollection(track) {
		a.DropFile(track)
		return
	}
	a.OpenSong(track, func(s *song.Song) { songs.Show(a, s) })
}
