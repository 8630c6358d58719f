package chart

import (
	"iter"
	"math/bits"

	"drumhero/internal/enum"
)

// Lane is one piece of the kit, and the path on the highway that leads to it.
type Lane uint8

// The lanes.
const (
	Kick Lane = iota
	Snare
	HiHat
	Tom1
	Tom2
	Tom3
	Crash
	Ride
	// Pedal is the hi-hat closed by foot. Only lessons and MIDI songs ask for it.
	Pedal
	NumLanes
)

// LaneOrder is an order of the lanes that the hands play.
type LaneOrder [7]Lane

// LeftToRight is the lanes that the hands play, as a right-handed drummer sees them. A melody climbs them.
var LeftToRight = LaneOrder{HiHat, Snare, Tom1, Tom2, Tom3, Crash, Ride}

var (
	laneNames  = []string{"kick", "snare", "hihat", "tom1", "tom2", "tom3", "crash", "ride", "pedal", "none"}
	laneLabels = []string{"Kick", "Snare", "Hi-hat", "High tom", "Mid tom", "Floor tom", "Crash", "Ride", "Pedal", "None"}
)

// String returns the lane's name in files and on the command line. NumLanes, which is no lane, is "none".
func (l Lane) String() string { return laneNames[min(l, NumLanes)] }

// Label returns the lane's name on a screen.
func (l Lane) Label() string { return laneLabels[min(l, NumLanes)] }

// Cymbal reports whether the lane is the hi-hat, crash or ride.
func (l Lane) Cymbal() bool { return l == HiHat || l == Crash || l == Ride }

// KeepsTime reports whether the lane is the hi-hat or the ride.
func (l Lane) KeepsTime() bool { return l == HiHat || l == Ride }

// Foot reports whether the lane is the kick or the hi-hat's pedal.
func (l Lane) Foot() bool { return l == Kick || l == Pedal }

// Tom reports whether the lane is one of the toms.
func (l Lane) Tom() bool { return l >= Tom1 && l <= Tom3 }

// MarshalText returns the lane's name.
func (l Lane) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a lane's name.
func (l *Lane) UnmarshalText(name []byte) error { return enum.Parse(l, "lane", laneNames, name) }

// Lanes is a set of lanes.
type Lanes uint16

// AllLanes is a full kit.
const AllLanes Lanes = 1<<NumLanes - 1

// Has reports whether lane is in the set.
func (s Lanes) Has(lane Lane) bool { return s&(1<<lane) != 0 }

// With returns the set with lane added.
func (s Lanes) With(lane Lane) Lanes { return s | 1<<lane }

// Without returns the set with lane taken out.
func (s Lanes) Without(lane Lane) Lanes { return s &^ (1 << lane) }

// Count returns the number of lanes in the set.
func (s Lanes) Count() int { return bits.OnesCount16(uint16(s)) }

// All yields the set's lanes in order.
func (s Lanes) All() iter.Seq[Lane] {
	return func(yield func(Lane) bool) {
		for lane := range NumLanes {
			if s.Has(lane) && !yield(lane) {
				return
			}
		}
	}
}
