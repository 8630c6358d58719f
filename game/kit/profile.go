package kit

import (
	"slices"

	"drumhero/game/chart"
)

// Profile is all that is known of one kit and its player. It is a plain value: copies share nothing.
type Profile struct {
	// Preset names the preset that the profile is, and is empty once the wizard has learned the notes.
	Preset   string   `json:"preset"`
	Notes    Notes    `json:"notes"`
	Travel   Travel   `json:"travel"`
	Dynamics Dynamics `json:"touch"`
	// Floors holds, for each lane, the lowest velocity as sent that counts as a stroke.
	Floors [chart.NumLanes]uint8 `json:"floors"`
	// KeepFaint turns off the filters for crosstalk and bounces, for a module that has good ones.
	KeepFaint bool `json:"keep_faint"`
	// Piano marks a MIDI keyboard. It plays melodic parts by key,
	// and its chords are neither filtered nor a signal to pause.
	Piano bool `json:"keyboard"`
}

// Pads returns the lanes that the kit can play.
func (p Profile) Pads() (lanes chart.Lanes) {
	for _, pad := range p.Notes {
		if lane := pad.Plays(); lane != NoLane {
			lanes = lanes.With(lane)
		}
	}
	return lanes
}

// CanPause reports whether the kit has a spare pad, or the cymbals for the pause signal.
func (p Profile) CanPause() bool {
	pads := p.Pads()
	canSignal := pads.Has(chart.Crash) && (pads.Has(chart.HiHat) || pads.Has(chart.Ride))
	return !p.Piano && (slices.Contains(p.Notes[:], Spare) || canSignal)
}

// Travel is the range of CC4 from the hi-hat pedal. The zero value is not yet learned.
type Travel struct {
	Open   uint8 `json:"open"`
	Closed uint8 `json:"closed"`
}

// Share returns how far down the pedal is at a position, from 0 for open to 1 for closed.
func (t Travel) Share(position uint8) float64 {
	if t.Open == t.Closed {
		t = Travel{Closed: shortTravel}
	}
	return min(1, max(0, (float64(position)-float64(t.Open))/(float64(t.Closed)-float64(t.Open))))
}

// closedAt reports whether the pedal is in the last third of its travel, whichever way that runs.
func (t Travel) closedAt(position uint8) bool {
	open, closed, at := int(t.Open), int(t.Closed), int(position)
	return (3*(at-open)-2*(closed-open))*(closed-open) >= 0
}

// Dynamics holds the velocities, as sent, of a player's ghost notes, usual strokes and accents.
// The zero value is not yet learned.
type Dynamics struct {
	Soft  uint8 `json:"soft"`
	Usual uint8 `json:"usual"`
	Loud  uint8 `json:"loud"`
}

// The velocities on the chart's scale of a soft, a usual and a loud stroke.
const (
	softVelocity  = 40
	usualVelocity = chart.PlainVelocity
	loudVelocity  = 127
)

// Scale turns a velocity as sent into one on the chart's scale. Until it is learned, they are the same.
func (d Dynamics) Scale(sent uint8) uint8 {
	if d == (Dynamics{}) {
		return sent
	}
	var from, fromScaled int
	points := [...][2]int{{int(d.Soft), softVelocity}, {int(d.Usual), usualVelocity}, {int(d.Loud), loudVelocity}}
	for _, point := range points {
		to, toScaled := point[0], point[1]
		if int(sent) <= to && to > from {
			return uint8(max(1, fromScaled+(int(sent)-from)*(toScaled-fromScaled)/(to-from)))
		}
		from, fromScaled = to, toScaled
	}
	return loudVelocity
}
