package shell

import (
	"drumhero/game/rig"
	"drumhero/scenes/ui"
)

// ScrollSpeedRow is the setting of the scroll speed, which the pause menu has too.
func ScrollSpeedRow(a *App, r ui.Rect, label string) {
	u, speed := a.UI, &a.Settings.ScrollSpeed
	u.Slider(r, label, speed, ScrollSpeeds, u.Join(u.Fixed(*speed, 1), "×"))
}

// VolumeRows cuts a row of that height for each volume from the top of area.
func VolumeRows(a *App, area *ui.Rect, height float32) {
	u, v := a.UI, a.RigSettings().Volumes
	slider := func(label string, volume *float64) bool {
		return u.Slider(area.NextRow(height), label, volume, ui.Range{High: 1, Step: 0.05}, u.Percent(*volume, 0))
	}
	if slider("Music volume", &v.Music) {
		ChangeRig(a, v.Music, func(s *rig.Settings, v float64) { s.Volumes.Music = v })
	}
	if slider("Drums volume", &v.Drums) {
		ChangeRig(a, v.Drums, func(s *rig.Settings, v float64) { s.Volumes.Drums = v })
	}
	if slider("Click volume", &v.Click) {
		ChangeRig(a, v.Click, func(s *rig.Settings, v float64) { s.Volumes.Click = v })
	}
}
