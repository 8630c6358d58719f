package shell

import (
	"io/fs"

	"drumhero/game/backup"
	"drumhero/game/library"
	"drumhero/internal/work"
)

// Drop takes the songs, folders, zips and backups that were dropped on the window or picked.
func (a *App) Drop(files fs.FS) {
	a.Import(func(progress work.Progress) library.Dropped {
		return a.Library.Drop(files, backup.Rules(a.Store), progress)
	})
}

// DropFile is Drop for a path on this computer.
func (a *App) DropFile(name string) {
	a.Import(func(progress work.Progress) library.Dropped {
		return a.Library.DropFile(name, backup.Rules(a.Store), progress)
	})
}

// Import runs a drop in the background, so that the game goes on, and then says what came of it.
func (a *App) Import(drop func(work.Progress) library.Dropped) {
	a.Tasks.imports++
	a.Tasks.Importing.show(0, 0)
	a.Go(func() {
		arrivals := a.Players.Expect()
		dropped := drop(a.Tasks.Importing.Until(a.running))
		var inDoubt []string
		if len(dropped.Backups) > 0 {
			inDoubt = arrivals.InDoubt()
		}
		a.Later(func() {
			a.Tasks.imports--
			if len(dropped.Refused) > 0 {
				a.quitting = false // so that the reason can be read
			}
			a.config.Imported(a, dropped)
			a.askWhose(inDoubt)
		})
	})
}
