// Package kitsetup is the screens that fit the game to a player's devices: the greeting of a new kit, the wizard
// that learns its pads, the test of the pads, calibration, and the binding of keys and buttons.
package kitsetup

import (
	"drumhero/game/kit"
	"drumhero/scenes/shell"
)

// OpenWizard asks for each pad of a kit in turn.
func OpenWizard(a *shell.App, device string) { a.Push(&wizardScreen{device: device}) }

// OpenPadTest shows what a kit sends, and lets its filters be adjusted.
func OpenPadTest(a *shell.App, device string) { a.Push(&kitTestScreen{device: device}) }

// OpenListening asks where the player hears the game and their kit.
func OpenListening(a *shell.App, device string) { a.Push(&listeningScreen{device: device}) }

// OpenCalibration lines up a device's strokes with the sound and the picture.
func OpenCalibration(a *shell.App, device string) { a.Push(&calibrationScreen{device: device}) }

// OpenBindings shows which keys, or which buttons of a controller, play each drum.
func OpenBindings(a *shell.App, source kit.Source) { a.Push(&bindingsScreen{source: source}) }
