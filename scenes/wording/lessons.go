package wording

import (
	"drumhero/game/kit"
	"drumhero/game/skill"
	"drumhero/scenes/ui"
)

// Lack says why a device cannot show a skill.
func Lack(u *ui.UI, device skill.Device, lack skill.Lack) string {
	name := [...]string{
		kit.MIDI: "This kit", kit.Keyboard: "Keys", kit.Controller: "A controller", kit.Touch: "Touch",
	}[device.Source]
	switch lack {
	case skill.NoDynamics:
		return u.Join(name, " cannot show soft and loud")
	case skill.NoOpenHat:
		return u.Join(name, " cannot open the hi-hat")
	default:
		return u.Join(name, " cannot play that drum")
	}
}
