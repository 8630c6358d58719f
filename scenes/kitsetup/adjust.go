package kitsetup

import (
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

func (s *kitTestScreen) adjustments(a *shell.App, area *ui.Rect) {
	// A floor is never so high that a firm stroke could not steer it back down.
	const floorStep, highestFloor = 4, 60
	u, was := a.UI, s.profile
	area.CutTop(4)
	if s.entering {
		s.entering = false
		u.FocusNext()
	}
	if u.Primary(area.NextRow(ui.RowHeight).Inset(4, 2), "Play the pads") {
		s.adjusting, s.heard = false, u.Now
	}
	if device := s.device; a.KitChoice(area, &device) {
		s.show(a, device)
		return
	}
	if on := !s.profile.KeepFaint; u.Toggle(ui.SettingRow(area), "Filters\nDrop crosstalk and bounces", &on) {
		s.profile.KeepFaint = !on
	}
	u.Group(area, "Floors: the softest velocity that counts")
	for lane := range chart.AllLanes.Without(chart.Pedal).All() {
		floor, text := int(s.profile.Floors[lane]), "None"
		if floor > 0 {
			text = u.Int(floor)
		}
		if s.profile.Pads().Has(lane) &&
			u.Number(area.NextRow(40), lane.Label(), &floor, 0, highestFloor, floorStep, text) {
			s.profile.Floors[lane] = uint8(floor)
		}
	}
	if s.profile != was {
		a.SaveProfile(s.device, s.profile)
	}
	if u.Action(ui.SettingRow(area), "Forget this kit\nIts set-up, floors and calibration", "") {
		s.asking = true
	}
}

func (s *kitTestScreen) askToForget(a *shell.App) {
	if !s.asking {
		return
	}
	u := a.UI
	consequence := u.Join(s.device, " goes back to its preset, with no calibration. Your scores stay.")
	answer := u.Ask("Forget this kit?", consequence, "Forget it", "Keep it")
	s.asking = answer < 0
	if answer == 0 {
		device := s.device
		a.Save(func() error { return a.Rig.Forget(device) })
		s.profile = kit.PresetFor(device)
	}
}
