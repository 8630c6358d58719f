package gm

import (
	"time"

	"drumhero/xmtools/smf"
)

// The controllers that are followed.
const (
	bankSelect       = 0
	modulationWheel  = 1
	dataEntry        = 6
	volume           = 7
	pan              = 10
	expression       = 11
	dataEntryFine    = 38
	sustainPedal     = 64
	unregisteredFine = 98
	unregistered     = 99
	registeredFine   = 100
	registered       = 101
	allSoundOff      = 120
	resetControllers = 121
	allNotesOff      = 123
)

// The registered parameters.
const (
	bendRange = iota
	fineTuning
	coarseTuning
	noParameter = 127
)

const centered = 8192

// channel is the state of one MIDI channel.
type channel struct {
	preset Preset
	// drumsByBank says that it plays drums only for as long as its bank says so.
	drumsByBank bool
	// bank takes effect with the next program change.
	bank                           uint8
	volume, expression, pan, wheel uint8
	bend                           int
	// parameter is the registered parameter that data entry sets, as its two bytes, and parameters holds their values.
	parameter  [2]uint8
	parameters [coarseTuning + 1][2]uint8
	sustained  bool
	// sounding holds the notes that have not been released.
	sounding []*note
	// changes says how the channel's controllers stood over time. The first is at the start.
	changes []controllers
}

// controllers is what a channel does to all of its notes from some time on.
type controllers struct {
	time time.Duration
	// pan runs from -1 to 1. pitch is the bend, and vibrato the wheel's depth, both in cents.
	gain, pan, pitch, vibrato float64
}

func newChannel(drums bool) *channel {
	c := &channel{preset: Preset{Drums: drums}, volume: 100, pan: 64}
	c.parameters = [...][2]uint8{bendRange: {2, 0}, fineTuning: {64, 0}, coarseTuning: {64, 0}}
	c.reset(0)
	c.record(0)
	return c
}

// reset follows Reset All Controllers, which leaves the volume, the pan and the parameters' values alone.
func (c *channel) reset(now time.Duration) {
	c.expression = 127
	c.wheel = 0
	c.bend = centered
	c.parameter = [2]uint8{noParameter, noParameter}
	c.setSustain(false, now)
}

// obey carries out a message that is no note and no program change.
func (c *channel) obey(m smf.Message, now time.Duration) {
	switch m.Kind() {
	case smf.PitchBend:
		c.bend = int(m.Data2)<<7 | int(m.Data1)
	case smf.Control:
		c.control(m.Data1, m.Data2, now)
	default:
		return
	}
	c.record(now)
}

func (c *channel) control(number, value uint8, now time.Duration) {
	switch number {
	case bankSelect:
		c.bank = value
	case modulationWheel:
		c.wheel = value
	case volume:
		c.volume = value
	case pan:
		c.pan = value
	case expression:
		c.expression = value
	case sustainPedal:
		c.setSustain(value >= 64, now)
	case registered:
		c.parameter[0] = value
	case registeredFine:
		c.parameter[1] = value
		if c.parameter[0] == noParameter && value != noParameter {
			c.parameter[0] = 0 // Some files send only this half.
		}
	case unregistered, unregisteredFine:
		c.parameter = [2]uint8{noParameter, noParameter}
	case dataEntry, dataEntryFine:
		c.enter(number == dataEntryFine, value)
	case resetControllers:
		c.reset(now)
	case allNotesOff:
		c.liftKeys(now, func(*note) bool { return true })
	case allSoundOff:
		c.release(now, func(*note) bool { return true })
	}
}

func (c *channel) enter(fine bool, value uint8) {
	if c.parameter[0] != 0 || c.parameter[1] > coarseTuning {
		return
	}
	stored := &c.parameters[c.parameter[1]]
	if fine {
		stored[1] = value
	} else {
		*stored = [2]uint8{value, 0}
	}
}

// record notes how the controllers stand, if that has changed.
func (c *channel) record(now time.Duration) {
	const wheelDepth = 50 // cents
	reach, fine, coarse := c.parameters[bendRange], c.parameters[fineTuning], c.parameters[coarseTuning]
	next := controllers{
		gain:    Loudness(c.volume) * Loudness(c.expression),
		pan:     max(float64(c.pan)-64, -63) / 63,
		pitch:   float64(c.bend-centered) / centered * (100*float64(reach[0]) + float64(reach[1])),
		vibrato: wheelDepth * float64(c.wheel) / 127,
	}
	if !c.preset.Drums {
		next.pitch += float64(int(fine[0])<<7+int(fine[1])-centered)/centered*100 + 100*(float64(coarse[0])-64)
	}
	if n := len(c.changes); n > 0 {
		last := &c.changes[n-1]
		next.time = last.time
		if next == *last || last.time == now {
			*last = next
			return
		}
	}
	next.time = now
	c.changes = append(c.changes, next)
}

func (c *channel) setSustain(down bool, now time.Duration) {
	c.sustained = down
	if !down {
		c.release(now, func(n *note) bool { return n.lifted })
	}
}

// liftKeys lets some keys up. Their notes go on while the sustain pedal is down.
func (c *channel) liftKeys(now time.Duration, chosen func(*note) bool) {
	for _, n := range c.sounding {
		n.lifted = n.lifted || chosen(n)
	}
	c.setSustain(c.sustained, now)
}

func (c *channel) release(now time.Duration, chosen func(*note) bool) {
	kept := c.sounding[:0]
	for _, n := range c.sounding {
		if chosen(n) {
			n.released = now
		} else {
			kept = append(kept, n)
		}
	}
	c.sounding = kept
}
