package rig

import (
	"testing"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/internal/check"
)

func TestAKeyWrittenInAnotherCasePlays(t *testing.T) {
	if g, ok := (Bindings{kit.Kick: {"space"}}).Gesture("Space"); !ok || g.Lane != chart.Kick {
		t.Errorf("it plays %+v: %v", g, ok)
	}
}

func TestAControllerPlaysEveryLane(t *testing.T) {
	check.Same(t, DefaultButtons().Pads(), chart.AllLanes)
}
