package settings

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/rig"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// lanesScreen puts the lanes in the order in which the kit stands.
type lanesScreen struct {
	scroll ui.Scroll
}

func (s *lanesScreen) Frame(a *shell.App, area ui.Rect) {
	u, settings := a.UI, a.RigSettings()
	u.Header(&area, "Lane order", "From left to right, as your kit stands")
	shown := settings.LaneOrder
	if settings.LeftHanded {
		slices.Reverse(shown[:])
	}
	strip := area.NextRow(ui.RowHeight)
	for i, lane := range shown {
		cell, style := strip.Column(i, len(shown), ui.RowGap), ui.Small.In(ui.White).Centered()
		u.Pill(cell.CutTop(14), ui.LaneColor(lane))
		u.Text(cell, u.LaneName(lane, style, cell.W), style)
	}
	u.Scrolled(&s.scroll, area, func(area *ui.Rect) {
		for _, lane := range chart.LeftToRight {
			from := slices.Index(shown[:], lane)
			step := u.Stepper(area.NextRow(ui.RowHeight), lane.Label(), u.Join("Place ", u.Int(from+1)))
			if step == 0 {
				continue
			}
			// A step past one end comes in at the other, so that one pad can reach every place.
			rest := slices.Delete(slices.Clone(shown[:]), from, from+1)
			order := slices.Insert(rest, (from+step+len(shown))%len(shown), lane)
			if settings.LeftHanded {
				slices.Reverse(order)
			}
			shell.ChangeRig(a, chart.LaneOrder(order), func(s *rig.Settings, o chart.LaneOrder) { s.LaneOrder = o })
		}
	})
}
