package session

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/skill"
	"drumhero/game/song"
)

// Seat returns a seat for the player's own kit or keys. A melody is played by key if there is a MIDI keyboard.
func Seat(r *rig.Rig, part chart.Part, level chart.Level) round.Seat {
	return round.Seat{Options: r.ChartOptions(r.DeviceFor(part), part, level)}
}

// PartSeat returns a seat for a melodic part, which is played by key or folded onto the player's pads.
func PartSeat(r *rig.Rig, part chart.Part, level chart.Level, keyed bool) round.Seat {
	options := chart.Options{Part: part, Level: level, Keyed: keyed}
	if !keyed {
		options.Pads = r.Pads(PadsDevice(r))
	}
	return round.Seat{Options: options}
}

// PadsDevice names what the player has for pads, which is never a MIDI keyboard.
func PadsDevice(r *rig.Rig) string {
	device := r.DeviceFor(chart.Drums)
	if r.Piano(device) {
		return kit.Keyboard.String()
	}
	return device
}

// Device returns what the player would play a lesson on.
func Device(r *rig.Rig) skill.Device {
	name := r.DeviceFor(chart.Drums)
	device := skill.Device{Source: kit.MIDI, Pads: r.Pads(name)}
	for _, source := range [...]kit.Source{kit.Keyboard, kit.Controller, kit.Touch} {
		if name == source.String() {
			device.Source = source
		}
	}
	if kit.IsGameKit(name) {
		device.Source = kit.Controller
	}
	return device
}

// A Request is a part to play, as a command line asks for it.
type Request struct {
	Part  chart.Part
	Level chart.Level
	// Keyed, if it is not nil, says whether a melodic Part is played by key, whatever the device.
	Keyed    *bool
	Autoplay bool
	// AsWritten leaves out added notes, whatever the settings.
	AsWritten bool
}

// Seat returns the seat that is asked for.
func (q Request) Seat(r *rig.Rig) round.Seat {
	seat := Seat(r, q.Part, q.Level)
	if q.Keyed != nil && q.Part != chart.Drums {
		seat = PartSeat(r, q.Part, q.Level, *q.Keyed)
	}
	seat.Autoplay, seat.Options.AsWritten = q.Autoplay, q.AsWritten
	return seat
}

// MayPlayKeys reports whether a device is a MIDI keyboard, or might be one:
// neither its name nor its set-up shows it to be a kit.
func MayPlayKeys(r *rig.Rig, device string) bool {
	return slices.ContainsFunc(r.Kits(), func(k rig.Kit) bool {
		if k.Name != device || k.Err != nil {
			return false
		}
		return k.Piano || !r.Known(device) && kit.PresetFor(k.Port).Preset == kit.Presets[0]
	})
}

// Connected reports whether a seat's device can be heard. Only a kit or a MIDI keyboard can be missing.
func Connected(r *rig.Rig, device string) bool {
	switch device {
	case "", kit.Keyboard.String(), kit.Controller.String(), kit.Touch.String():
		return true
	}
	return slices.ContainsFunc(r.Kits(), func(k rig.Kit) bool { return k.Name == device && k.Err == nil })
}

// PartFor returns the index, among the parts on offer, of the one that suits a player who joins another:
// a melody for a keyboard and the drums for pads, but not the part at index taken.
func PartFor(s *song.Song, offered []song.Instrument, keyed bool, taken int) int {
	var wanted []chart.Part
	for _, melody := range s.Parts() {
		wanted = append(wanted, melody.Part)
	}
	if keyed {
		wanted = append(wanted, chart.Drums)
	} else {
		wanted = slices.Insert(wanted, 0, chart.Drums)
	}
	for _, part := range wanted {
		i := slices.IndexFunc(offered, func(i song.Instrument) bool { return i.Part == part })
		if i >= 0 && i != taken {
			return i
		}
	}
	return 0
}
