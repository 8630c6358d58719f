package session

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/round"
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

// A Request is a part to play, as a command line asks for it.
type Request struct {
	Part  chart.Part
	Level chart.Level
	// Keyed, if it is not nil, says whether a melodic Part is played by key, whatever the device.
	Keyed    *bool
	Autoplay bool
}

// Seat returns the seat that is asked for.
func (q Request) Seat(r *rig.Rig) round.Seat {
	seat := Seat(r, q.Part, q.Level)
	if q.Keyed != nil && q.Part != chart.Drums {
		seat = PartSeat(r, q.Part, q.Level, *q.Keyed)
	}
	seat.Autoplay = q.Autoplay
	return seat
}

// unplugged returns the name of a MIDI device that one of the seats names and that is not heard, if there is one.
func unplugged(r *rig.Rig, seats []round.Seat) (device string, found bool) {
	alwaysThere := []string{"", kit.Keyboard.String(), kit.Controller.String(), kit.Touch.String()}
	for _, seat := range seats {
		heard := func(k rig.Kit) bool { return k.Name == seat.Device && k.Err == nil }
		if !slices.Contains(alwaysThere, seat.Device) && !slices.ContainsFunc(r.Kits(), heard) {
			return seat.Device, true
		}
	}
	return "", false
}
