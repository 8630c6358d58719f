// Package patterns is the screens in which players paint their own patterns for the cube and the lights.
package patterns

import (
	"fmt"

	"drumhero/game/lights"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

type listScreen struct {
	scroll ui.Scroll
}

// Show opens the list of the player's patterns.
func Show(a *shell.App) { a.Push(new(listScreen)) }

func (s *listScreen) Frame(a *shell.App, area ui.Rect) {
	u, all := a.UI, a.Visuals.Animations.Get()
	u.Header(&area, "Light patterns", "For the Cube stage and your own lights")
	u.Scrolled(&s.scroll, area, func(area *ui.Rect) {
		full := len(all.ByID) >= lights.MaxAnimations
		if full {
			u.Banner(area, u.Join("There is room for ", u.Int(lights.MaxAnimations), " patterns. Delete one to make another."), ui.Blue)
		} else if u.Primary(area.NextRow(ui.RowHeight), "New pattern") {
			name := fmt.Sprint("Pattern ", len(all.ByID)+1)
			a.Push(newEditor(a.Now().UTC().Format("20060102-150405.000"),
				lights.Animation{Name: name, Rate: 10, Frames: make([]lights.Frame, 1)}))
		}
		for _, id := range all.IDs() {
			one := all.ByID[id]
			if u.Action(ui.SettingRow(area), one.Name, u.Facts(u.Counted(len(one.Frames), "frame"), playsOn(one))) {
				a.Push(newEditor(id, one))
			}
		}
	})
}

func playsOn(a lights.Animation) string {
	if a.Trigger != lights.NoTrigger {
		return lights.TriggerLabels[a.Trigger]
	}
	return ""
}
