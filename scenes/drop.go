package scenes

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"drumhero/game/library"
	"drumhero/game/rig"
	"drumhero/game/song"
	"drumhero/scenes/ui"
)

// drop takes the songs, folders, zips and backups that were dropped on the window or picked.
func (a *App) drop(files fs.FS) {
	a.takeIn(func(progress library.DropProgress) library.Dropped { return a.Library.Drop(files, progress) })
}

func (a *App) dropFile(name string) {
	a.takeIn(func(progress library.DropProgress) library.Dropped { return a.Library.DropFile(name, progress) })
}

// takeIn runs a drop in the background, so that the game goes on, and then says what came of it.
func (a *App) takeIn(drop func(library.DropProgress) library.Dropped) {
	a.importing++
	a.adding.reach(0, 0)
	a.Go(func() {
		dropped := drop(a.adding.reach)
		a.Later(func() {
			a.importing--
			a.tellDropped(dropped)
		})
	})
}

func (a *App) tellDropped(d library.Dropped) {
	u := a.UI
	if len(d.Refused) > 0 {
		a.quitting = false // so that it can be read
	}
	if n := len(d.Refused); n == 1 {
		a.Report(d.Refused[0])
	} else if n > 1 {
		a.Report(fmt.Errorf("%d files were left out. The first: %w", n, d.Refused[0]))
	}
	for _, folder := range d.Watched {
		u.Toast(fmt.Sprintf("Looking for songs in the folder “%s”.", song.Printable(filepath.Base(folder))), ui.Green)
	}
	for _, backup := range d.Backups {
		a.ReloadSettings()
		a.Save(func() error { return a.Rig.Change(func(*rig.Settings) {}) }) // applies what came in
		if backup.Added+backup.Merged == 0 {
			u.Toast("The backup holds nothing that is not here already.", ui.Green)
		} else {
			u.Toast(u.Join("The backup brought ", counted(u, backup.Added+backup.Merged, "file"), " of takes, songs and settings."), ui.Green)
		}
		switch s := a.Top().(type) {
		case *songsScreen, *progressScreen, *jamTab:
			s.(enterer).Enter(a)
		default:
			a.Go(func() { a.History.Summaries() }) // so that the takes are indexed before they are wanted
		}
	}
	if len(d.Tracks) > 0 {
		u.Toast(u.Join("Added ", counted(u, len(d.Tracks), "song"), "."), ui.Green)
	} else if len(d.Refused)+len(d.Watched)+len(d.Backups) == 0 {
		u.Toast("There is no XM or MOD song in that.", ui.Red)
	}
	if _, picking := a.Top().(*foldersScreen); len(d.Tracks)+len(d.Watched) > 0 && (picking || len(a.stack) == 0) {
		if s := a.songsTab(); len(d.Tracks) > 0 {
			s.reveal(d.Tracks[0])
		} else {
			s.query = library.Query{Filter: library.Own}
		}
	}
}

func (a *App) songsTab() *songsScreen { return a.ShowTab("Songs").(*songsScreen) }

// showTrack selects a song that the command line named. A folder or a zip is added.
func (a *App) showTrack(track string) {
	if library.IsCollection(track) {
		a.dropFile(track)
		return
	}
	a.OpenSong(track, func(s *song.Song) { a.songsTab().invite(s.Track, s.Title) })
}
