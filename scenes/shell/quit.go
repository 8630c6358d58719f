package shell

import (
	"drumhero/scenes/ui"
)

// ShouldQuit reports, before each frame, whether the game should end. If the player closes the window while files are
// being added, it stays to show them coming in, and then goes by itself. To close it again ends the game at once.
func (a *App) ShouldQuit(closed bool) bool {
	if closed && !a.quitting && a.Tasks.imports > 0 {
		a.quitting = true
		a.cancelJob()
		a.Home() // a song would hold the drop up
		return false
	}
	return closed || a.quitting && a.Tasks.imports == 0
}

// Quit ends the game as closing its window does.
func (a *App) Quit() { a.quitting = true }

func (a *App) showQuitting() {
	if !a.quitting {
		return
	}
	u := a.UI
	area := u.Dialog(a.Tasks.Importing.caption(u, "Adding files"),
		"The game will close when they are in. To stop now, close it again: adding the same files later brings in the rest.", 440, 36)
	u.Progress(area.Centered(area.W, 8), a.Tasks.Importing.Share(), ui.Accent)
	u.Hint(ui.Back, "stay")
	a.quitting = !u.Pressed(ui.Back)
}

// Close ends every screen, and waits for what is being saved, but not for long reads or a restore.
func (a *App) Close() {
	a.Rig.Listen(nil)
	a.cancelJob()
	a.stopRunning()
	a.Home()
	for _, p := range a.tabPages {
		if p != nil {
			a.closing = append(a.closing, p)
		}
	}
	a.hide()
	a.saveSettings()
	a.closeVisuals()
	a.loops.Wait()
	a.Library.Close()
	a.background.Wait()
}
