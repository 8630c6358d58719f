package kitsetup

import (
	"slices"
	"testing"

	"drumhero/game/kit"
	"drumhero/scenes/ui"
)

func TestKeysAndButtonsAreRebound(t *testing.T) {
	d := newDriver(t)
	press := func(source kit.Source, names ...string) {
		for _, name := range names {
			d.SendBound(source, name, kit.Press, d.Now())
			d.SendBound(source, name, kit.Release, d.Now())
			d.Settle()
		}
	}
	OpenBindings(d.App, kit.Keyboard)
	d.Settle()
	d.Shots("keys")
	d.Choose("Rebind all")
	press(kit.Keyboard, "Enter", "AudioVolumeUp", "Z", "F")
	d.Shots("keys-asking")
	d.UI.SendKey(-1, ui.Choose) // as Space does, once it plays no drum
	press(kit.Keyboard, "Space", "Space")
	d.Press(ui.Choose, ui.Back)
	if keys := d.Rig.Settings().Keys; !slices.Equal(keys[kit.Kick], []string{"Z", "F"}) || !slices.Equal(keys[kit.Snare], []string{"Space"}) || len(keys[kit.ClosedHat]) != 2 {
		t.Errorf("keys are %v", keys)
	}
	if d.Choose("Use the defaults"); !slices.Equal(d.Rig.Settings().Keys[kit.Snare], []string{"F", "J"}) {
		t.Error("the defaults did not return")
	}
	d.Press(ui.Back)
	OpenBindings(d.App, kit.Controller)
	d.Settle()
	d.Choose("Ride")
	press(kit.Keyboard, "Q")
	press(kit.Controller, "Start", "LS", "RS", "A")
	if buttons := d.Rig.Settings().Buttons; !slices.Equal(buttons[kit.Ride], []string{"LS", "RS"}) || len(buttons[kit.Snare]) != 2 {
		t.Errorf("buttons are %v", buttons)
	}
}
