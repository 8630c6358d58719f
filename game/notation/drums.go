package notation

import "drumhero/game/chart"

// drum is how a lane is written.
type drum struct {
	// tab is its line's name in a text tab.
	tab string
	// step is its place on the staff, in lines and spaces down from the top line.
	step int
	// key is its General MIDI note.
	key uint8
}

var drums = [chart.NumLanes]drum{
	chart.Crash: {"CC", -2, 49},
	chart.HiHat: {"HH", -1, 42},
	chart.Ride:  {"Rd", 0, 51},
	chart.Tom1:  {"T1", 1, 48},
	chart.Tom2:  {"T2", 2, 45},
	chart.Snare: {"SD", 3, 38},
	chart.Tom3:  {"FT", 5, 43},
	chart.Kick:  {"BD", 7, 36},
	chart.Pedal: {"Hf", 9, 44},
}

// topDown lists the lanes as they lie on the staff.
var topDown = [...]chart.Lane{
	chart.Crash, chart.HiHat, chart.Ride, chart.Tom1, chart.Tom2, chart.Snare, chart.Tom3, chart.Kick, chart.Pedal,
}

// crossed reports whether a lane's heads are crosses, and not ovals.
func crossed(lane chart.Lane) bool { return lane.Cymbal() || lane == chart.Pedal }

// openHatKey is the General MIDI note of the open hi-hat.
const openHatKey = 46

// Key returns a drum's General MIDI note.
func Key(lane chart.Lane, open bool) uint8 {
	if lane == chart.HiHat && open {
		return openHatKey
	}
	return drums[lane].key
}

// HeightOf returns where a drum's head is, in spaces down from the staff's top line.
func HeightOf(lane chart.Lane) float32 { return float32(drums[lane].step) / 2 }
