package rig

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// Active names the device that the player is most likely at: the one last played,
// or else the first kit, or else the keyboard.
func (r *Rig) Active() string {
	r.lastPlayed.Lock()
	last, isKit := r.lastPlayed.device, r.lastPlayed.isKit
	r.lastPlayed.Unlock()
	if last != "" && !isKit {
		return last
	}
	active := kit.Keyboard.String()
	for _, k := range slices.Backward(r.Kits()) {
		if k.Err == nil && k.Name == last {
			return last
		} else if k.Err == nil {
			active = k.Name
		}
	}
	return active
}

// Piano reports whether a device is a MIDI keyboard that is plugged in. It is cheap enough for every frame.
func (r *Rig) Piano(device string) bool {
	return slices.ContainsFunc(r.Kits(), func(k Kit) bool { return k.Name == device && k.Piano })
}

// PlaysKeys reports whether a device should play a melody by key: it is a keyboard, or a MIDI device
// that neither its name nor the player has called a kit.
func (r *Rig) PlaysKeys(device string) bool {
	return slices.ContainsFunc(r.Kits(), func(k Kit) bool {
		return k.Name == device && (k.Piano || r.IsNewKit(device) && kit.PresetFor(k.Port).Preset == kit.Presets[0])
	})
}

// ChartOptions returns a part at a level as a device plays it: by key on a MIDI keyboard, and else on its pads.
func (r *Rig) ChartOptions(device string, part chart.Part, level chart.Level) chart.Options {
	if part != chart.Drums && r.PlaysKeys(device) {
		return chart.Options{Part: part, Level: level, Keyed: true}
	}
	return chart.Options{Part: part, Level: level, Pads: r.Pads(device)}
}

// DeviceFor names the device that a part is most likely to be played on: a MIDI keyboard, if there is one, for a melody.
func (r *Rig) DeviceFor(part chart.Part) string {
	active, melodic := r.Active(), part != chart.Drums
	if r.Piano(active) != melodic {
		for _, k := range r.Kits() {
			if k.Err == nil && k.Piano == melodic {
				return k.Name
			}
		}
	}
	return active
}

// Pads returns the lanes that a device can play. An empty name is the Active device.
func (r *Rig) Pads(device string) chart.Lanes {
	if device == "" {
		device = r.Active()
	}
	switch device {
	case kit.Keyboard.String():
		return r.Settings().Keys.Pads()
	case kit.Controller.String():
		return r.Settings().Buttons.Pads()
	}
	if r.Known(device) || kit.IsGameKit(device) {
		return r.Profile(device).Pads()
	}
	return chart.AllLanes
}
