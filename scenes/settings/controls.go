package settings

import (
	"errors"

	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/scenes/kitsetup"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// ControlsPage is the label of the page for kits, keys and controllers.
const ControlsPage = "Controls"

// kitSettings is the page that leads to set-up, the test screen, calibration and rebinding.
type kitSettings struct{ device string }

func (p *kitSettings) rows(a *shell.App, area *ui.Rect) {
	u := a.UI
	device := a.ChosenKit(p.device)
	if err := a.Rig.NoKit(); errors.Is(err, rig.ErrNoKit) {
		u.Banner(area, "No kit is connected. Plug one in and switch it on, or play by keys.", ui.Blue)
	} else if err != nil {
		u.Banner(area, err.Error(), ui.Red)
	} else {
		for _, k := range a.Rig.Kits() {
			if k.Err != nil {
				u.Banner(area, u.Join(k.Name, ": ", k.Err.Error()), ui.Red)
			}
		}
	}
	if device != "" {
		if a.KitChoice(area, &device) {
			p.device = device
		}
		piano := a.Rig.Piano(device)
		if !piano && u.Action(ui.SettingRow(area), u.Join("Set up the kit\n", device),
			wording.Preset(a.Rig.Profile(device).Preset)) {
			kitsetup.OpenWizard(a, device)
		}
		const isKeyboard = "It is a keyboard\nIts keys play melodies, and never steer the menus"
		if chosen := piano; u.Toggle(ui.SettingRow(area), isKeyboard, &chosen) {
			a.SetPiano(device, chosen)
		}
		if !piano && u.Action(ui.SettingRow(area), "Test the pads\nVelocities, filters and floors", "") {
			kitsetup.OpenPadTest(a, device)
		}
		if u.Action(ui.SettingRow(area), u.Join("Where you listen\n", a.RigSettings().Listening.Label()), "") {
			kitsetup.OpenListening(a, device)
		}
	}
	played, offset := a.PlayedDevice(device), "Not done"
	if a.Rig.Calibrated(played) {
		offset = u.SignedMillis(a.Rig.Offsets(played).Input)
	} else if a.Rig.CalibrationOutdated(played) {
		offset = "Out of date"
	}
	if u.Action(ui.SettingRow(area), "Calibrate\nLines up your strokes, the sound and the picture", offset) {
		kitsetup.OpenCalibration(a, played)
	}
	if u.Action(ui.SettingRow(area), "Keys\nWhich keys play each drum", "") {
		kitsetup.OpenBindings(a, kit.Keyboard)
	}
	if u.Action(ui.SettingRow(area), "Game controller\nWhich buttons play each drum", "") {
		kitsetup.OpenBindings(a, kit.Controller)
	}
}
