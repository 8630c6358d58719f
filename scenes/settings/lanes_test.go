package settings

import (
	"testing"

	"drumhero/game/chart"
	"drumhero/game/rig"
	"drumhero/internal/check"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

func TestALaneMovesTheWayItIsPushedForEitherHand(t *testing.T) {
	d := shelltest.New(t)
	d.Open(new(lanesScreen))
	d.Focus("Crash")
	for range 4 {
		d.Press(ui.Left)
	}
	d.Shots("lane-order")
	want := chart.LaneOrder{chart.HiHat, chart.Crash, chart.Snare, chart.Tom1, chart.Tom2, chart.Tom3, chart.Ride}
	check.Same(t, d.HighwayLook().Order, want)

	check.OK(t, d.Rig.Change(func(s *rig.Settings) { s.LeftHanded = true }))
	d.Press(ui.Right)
	d.Settle()
	want[0], want[1] = chart.Crash, chart.HiHat
	check.Same(t, d.HighwayLook().Order, want)

	check.OK(t, d.Rig.Change(func(s *rig.Settings) { s.LaneOrder[0] = chart.Ride }))
	check.Same(t, d.HighwayLook().Order, chart.LeftToRight)
}
