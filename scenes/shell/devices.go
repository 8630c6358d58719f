package shell

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/skill"
	"drumhero/scenes/ui"
)

// ChosenKit returns a kit's name if it is heard, and else that of the kit that the player is at, if any.
func (a *App) ChosenKit(name string) string {
	if slices.ContainsFunc(a.Rig.Kits(), func(k rig.Kit) bool { return k.Name == name && k.Err == nil }) {
		return name
	}
	return a.KitName()
}

// PlayedDevice returns the kit, or without one whatever the player drums on.
func (a *App) PlayedDevice(kitName string) string {
	switch {
	case kitName != "":
		return kitName
	case a.UI.Touching():
		return kit.Touch.String()
	}
	return a.Rig.Active()
}

// Device returns what the player would drum on now.
func (a *App) Device() skill.Device {
	if a.UI.Touching() && a.PadsName() == "" {
		return skill.Device{Source: kit.Touch, Pads: chart.AllLanes}
	}
	return session.Device(a.Rig)
}

// AppendKitNames appends the name of each kit that is heard.
func (a *App) AppendKitNames(names []string) []string {
	for _, k := range a.Rig.Kits() {
		if k.Err == nil {
			names = append(names, k.Name)
		}
	}
	return names
}

// SetPiano remembers whether a MIDI device is a keyboard.
func (a *App) SetPiano(device string, piano bool) {
	a.Save(func() error { return a.Rig.SetPiano(device, piano) })
}

// SaveProfile stores what a kit's notes mean, off the frame.
func (a *App) SaveProfile(device string, p kit.Profile) {
	a.Save(func() error { return a.Rig.SetProfile(device, p) })
}

// KitName names the kit that the player is at, or else any that is heard. It is empty if there is none.
func (a *App) KitName() (name string) {
	active := a.Rig.Active()
	for _, k := range a.Rig.Kits() {
		if k.Err == nil && (name == "" || k.Name == active) {
			name = k.Name
		}
	}
	return name
}

// PadsName is kitName for a device with pads, which a keyboard has not.
func (a *App) PadsName() string {
	if name := a.KitName(); !a.Rig.Piano(name) {
		return name
	}
	for _, k := range a.Rig.Kits() {
		if k.Err == nil && !k.Piano {
			return k.Name
		}
	}
	return ""
}

// KitChoice cuts a row to choose among the kits, if there is another. It reports a change.
func (a *App) KitChoice(area *ui.Rect, device *string) bool {
	names := a.AppendKitNames(make([]string, 0, 8))
	if len(names) == 0 || len(names) == 1 && names[0] == *device {
		return false
	}
	return ui.StepThrough(a.UI, area.NextRow(ui.RowHeight), "Kit", *device, device, names)
}

// Seat returns a seat for the player's own kit or keys. A melody is played by key if there is a MIDI keyboard.
func (a *App) Seat(part chart.Part, level chart.Level) round.Seat {
	return session.Seat(a.Rig, part, level)
}
