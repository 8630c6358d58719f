package rig

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/store"
)

func TestAGameKitComesPlaysAndGoesAsAKitDoes(t *testing.T) {
	b := newBench(t, store.Memory(), "")
	at := time.Now()
	hold := func(buttons kit.Buttons) {
		b.UpdateGameKits([]GameKitState{{ID: 3, Name: kit.GuitarHero, Buttons: buttons}}, at)
		b.Scan()
	}
	hold(0)
	hold(kit.Red)
	hold(kit.Red)
	snare := kit.Input{Gesture: kit.Gesture{Lane: chart.Snare, Key: 38}, At: at, Device: kit.GuitarHero, Source: kit.Controller}
	if !slices.Equal(b.inputs, []kit.Input{snare}) {
		t.Errorf("heard %+v", b.inputs)
	}
	if pads := b.Pads(""); b.Active() != kit.GuitarHero || !pads.Has(chart.Crash) || pads.Has(chart.Ride) {
		t.Errorf("%s is active, with pads %08b", b.Active(), pads)
	}
	b.UpdateGameKits(nil, at)
	b.Scan()
	told(t, b.Rig, "Guitar Hero kit is connected", "Guitar Hero kit is disconnected")
	if b.Active() != kit.Keyboard.String() {
		t.Errorf("%s is still active", b.Active())
	}
}
