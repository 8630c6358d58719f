// Package kit turns what a drum kit, keyboard or controller sends into inputs:
// which pad was struck, how hard, and whether the stroke looks real.
package kit

import (
	"time"

	"drumhero/game/chart"
)

// Source is the kind of thing that an input came from, which decides how exact its time is.
type Source uint8

// The sources.
const (
	MIDI Source = iota
	Keyboard
	Controller
	Touch
)

// Action is what the player did.
type Action uint8

// The actions.
const (
	// Press is a stroke on a pad, or a key going down.
	Press Action = iota
	// Release is a key coming up. It never cuts a drum.
	Release
	// Pedal is the hi-hat closed by foot, with a sound.
	Pedal
	// Choke stops the sound of Lane: a grabbed cymbal, or a hi-hat closed quietly.
	Choke
	// Withdraw says that the latest Press on Lane, moments ago, was caused by the gesture that followed it.
	Withdraw
	// SustainOn and SustainOff are a keyboard's sustain pedal.
	SustainOn
	SustainOff
	// Pause is the spare pad or the gesture that pauses a song.
	Pause
)

// Doubt is the reason to think that a Press was not meant.
// A doubted stroke is dropped, unless the chart has an untaken note for it.
type Doubt uint8

// The doubts.
const (
	None Doubt = iota
	// Crosstalk is a pad shaken by a hard stroke on another.
	Crosstalk
	// Bounce is a second, faint note from one stroke.
	Bounce
	// BelowFloor is a stroke softer than the pad's floor.
	BelowFloor
	// WithPedal is a hi-hat note sent by stamping the pedal.
	WithPedal
	// Grab is a faint stroke sent by choking a cymbal.
	Grab
)

// NoLane is the lane of a MIDI note that no pad is mapped to. It still plays a keyboard part.
const NoLane = chart.NumLanes

// Gesture is one thing that a player did, apart from when and on what.
type Gesture struct {
	Action Action
	Lane   chart.Lane
	// Open marks a stroke on an open hi-hat.
	Open bool
	// Key is the MIDI note number that was sent, if any.
	Key uint8
	// Velocity runs from 1 to 127, on the chart's scale. It is zero from a source that cannot sense it.
	Velocity uint8
	Doubt    Doubt
}

// Strike returns the gesture that plays a lane.
func Strike(lane chart.Lane, open bool) Gesture {
	if lane == chart.Pedal {
		return Gesture{Action: Pedal, Lane: chart.HiHat}
	}
	return Gesture{Action: Press, Lane: lane, Open: open}
}

// Plays returns the lane whose notes the gesture can take. It is Lane, except that a Pedal moves the hi-hat
// and plays chart.Pedal.
func (g Gesture) Plays() chart.Lane {
	if g.Action == Pedal {
		return chart.Pedal
	}
	return g.Lane
}

// Input is a gesture as it arrives.
type Input struct {
	Gesture
	// At is the driver's timestamp, on the monotonic clock.
	At time.Time
	// Device is the kit's name without its port numbers, or the name of the Source.
	Device string
	Source Source
	// Piano reports that the device is a MIDI keyboard.
	Piano bool
	// DrumsOff reports that the player hears the module's own drums, so the game is not to sound one for this.
	DrumsOff bool
}

// FromKit reports whether the input came as a note, from a MIDI device or a game's drum kit.
func (in Input) FromKit() bool { return in.Source == MIDI || in.Key != 0 }
