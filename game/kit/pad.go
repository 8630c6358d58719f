package kit

import (
	"encoding/json"

	"drumhero/game/chart"
)

// Pad is what a MIDI note means on a kit. Several notes, such as a head and its rim, may mean one pad.
type Pad uint8

// The pads.
const (
	Unmapped Pad = iota
	Kick
	Snare
	ClosedHat
	OpenHat
	// EitherHat is a hi-hat with one note, open or closed by the pedal's latest position.
	EitherHat
	HatPedal
	Tom1
	Tom2
	Tom3
	Crash
	Ride
	// Spare is a pad that pauses the song.
	Spare
	numPads
)

var padLanes = [numPads]chart.Lane{
	Unmapped: NoLane, Kick: chart.Kick, Snare: chart.Snare,
	ClosedHat: chart.HiHat, OpenHat: chart.HiHat, EitherHat: chart.HiHat, HatPedal: NoLane,
	Tom1: chart.Tom1, Tom2: chart.Tom2, Tom3: chart.Tom3, Crash: chart.Crash, Ride: chart.Ride, Spare: NoLane,
}

// Lane returns the lane that strokes on the pad play, or NoLane.
func (p Pad) Lane() chart.Lane { return padLanes[p] }

// Plays returns the lane whose notes the pad can take, or NoLane. Unlike Lane, it counts the hi-hat's pedal.
func (p Pad) Plays() chart.Lane {
	if p == HatPedal {
		return chart.Pedal
	}
	return p.Lane()
}

// cymbal reports whether the pad can be choked.
func (p Pad) cymbal() bool { return p == Crash || p == Ride || p.Lane() == chart.HiHat }

// Notes says what each MIDI note means. In JSON it is a list of notes for each pad.
type Notes [128]Pad

// Of returns the notes that mean a pad.
func (n Notes) Of(pad Pad) (keys []uint8) {
	for key, p := range n {
		if p == pad {
			keys = append(keys, uint8(key))
		}
	}
	return keys
}

// MarshalJSON lists even the pads that have no notes, so that merging a backup gives them none.
func (n Notes) MarshalJSON() ([]byte, error) {
	lists := map[Pad][]int8{}
	for pad := Kick; pad < numPads; pad++ {
		lists[pad] = []int8{}
		for _, key := range n.Of(pad) {
			lists[pad] = append(lists[pad], int8(key))
		}
	}
	return json.Marshal(lists)
}

// UnmarshalJSON reads what MarshalJSON writes. A note that is listed twice stays with the first pad.
func (n *Notes) UnmarshalJSON(data []byte) error {
	var lists map[Pad][]int8
	err := json.Unmarshal(data, &lists)
	*n = Notes{}
	for pad := Kick; pad < numPads; pad++ {
		for _, key := range lists[pad] {
			if key >= 0 && n[key] == Unmapped {
				n[key] = pad
			}
		}
	}
	return err
}
