package kitsetup

import (
	"slices"

	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A Recalibrator offers calibration, once in a run, for a device whose old calibration no longer holds.
type Recalibrator struct{ offered []string }

// Frame makes the offer for the device that the player is at, over a main screen that is at rest.
func (r *Recalibrator) Frame(a *shell.App, _ ui.Rect) {
	if !a.AtTabs() || a.Occupied() {
		return
	}
	device := a.PlayedDevice(a.KitName())
	if !a.Rig.CalibrationOutdated(device) || slices.Contains(r.offered, device) {
		return
	}
	r.offered = append(r.offered, device)
	const why = "The game now times this output correctly, so your old calibration is no longer used. " +
		"It may well feel right with none."
	a.Offer("Calibrate again?", why, "Calibrate", func() { OpenCalibration(a, device) })
}
