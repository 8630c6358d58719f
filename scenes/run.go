package scenes

import (
	"drumhero/scenes/jam"
	"drumhero/scenes/jukebox"
	"drumhero/scenes/kitsetup"
	"drumhero/scenes/progress"
	"drumhero/scenes/settings"
	"drumhero/scenes/shell"
	"drumhero/scenes/songs"
	"drumhero/scenes/today"
)

// config joins the groups of screens into one game.
func config(o Options) shell.Config {
	return shell.Config{
		Store: o.Store, Rig: o.Rig, Player: o.Player, TrialCommand: o.TrialCommand,
		Tabs:         []*shell.Tab{today.Tab, songs.Tab, songs.LessonsTab, progress.Tab, jam.Tab, jukebox.Tab, settings.Tab},
		Overlays:     []shell.Screen{new(kitsetup.Greeter), new(kitsetup.Recalibrator)},
		ShowControls: func(a *shell.App) { settings.Show(a, settings.ControlsPage) },
		Imported:     tellDropped,
	}
}

// Run opens the window and runs the game until it is closed. Call it from the main goroutine.
// It saves what is being played before it returns, and leaves the rig open.
func Run(o Options) error {
	return shell.Run(config(o), o.Quit, func(a *shell.App) { start(a, o) })
}
