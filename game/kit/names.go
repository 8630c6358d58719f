package kit

import (
	"drumhero/internal/enum"
)

var (
	sourceNames = []string{"midi", "keyboard", "controller", "touch"}
	actionNames = []string{"press", "release", "pedal", "choke", "withdraw", "sustain-on", "sustain-off", "pause"}
	doubtNames  = []string{"none", "crosstalk", "bounce", "below-floor", "with-pedal", "grab"}
	padNames    = []string{
		"unmapped", "kick", "snare", "hihat", "openhat", "eitherhat", "pedal",
		"tom1", "tom2", "tom3", "crash", "ride", "spare",
	}

	padLabels = [numPads]string{
		"Not mapped", "Kick", "Snare", "Closed hi-hat", "Open hi-hat", "Hi-hat", "Hi-hat pedal",
		"High tom", "Mid tom", "Floor tom", "Crash", "Ride", "Pause pad",
	}
	doubtReasons = [...]string{
		Crosstalk:  "crosstalk from a hard stroke on another pad",
		Bounce:     "a bounce after a harder stroke",
		BelowFloor: "softer than the pad's floor",
		WithPedal:  "sent by stamping the hi-hat pedal",
		Grab:       "sent by grabbing the cymbal",
	}
)

func (s Source) String() string { return sourceNames[s] }
func (a Action) String() string { return actionNames[a] }
func (d Doubt) String() string  { return doubtNames[d] }
func (p Pad) String() string    { return padNames[p] }

// Label names the pad for a player.
func (p Pad) Label() string { return padLabels[p] }

// Reason says why a stroke was filtered. It is empty for None.
func (d Doubt) Reason() string { return doubtReasons[d] }

// MarshalText writes the pad's name.
func (p Pad) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a pad's name.
func (p *Pad) UnmarshalText(name []byte) error { return enum.Parse(p, "pad", padNames, name) }
