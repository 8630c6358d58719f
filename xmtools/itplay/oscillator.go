package itplay

import (
	"math"
	"sync"

	"drumhero/xmtools/it"
)

// The waves of an oscillator.
const (
	sineWave = iota
	rampWave
	squareWave
	randomWave
	// keepPhase, added to a wave, makes ModPlug Tracker leave the phase alone at a new note.
	keepPhase
)

// crest is a wave's greatest height.
const crest = 64

var sine = sync.OnceValue(func() *[256]int8 {
	var wave [256]int8
	for i := range wave {
		wave[i] = int8(math.Round(crest * math.Sin(2*math.Pi*float64(i)/256)))
	}
	return &wave
})

// oscillator drives a vibrato, a tremolo or a panbrello. A cycle is 256 steps of phase.
type oscillator struct {
	phase, speed, wave uint8
	depth              int
}

// set takes a speed and a depth, either of which may be zero for no change. The depth counts in units.
func (o *oscillator) set(param uint8, unit int) {
	remember(&o.speed, param>>4)
	if depth := int(param & 0xF); depth > 0 {
		o.depth = depth * unit
	}
}

func (o *oscillator) advance() { o.phase += 4 * o.speed }

// height returns an oscillator's wave at its phase. Only Impulse Tracker's square stays above zero.
func (c *channel) height(o *oscillator) int {
	switch wave := o.wave &^ keepPhase; {
	case wave == sineWave:
		return int(sine()[o.phase])
	case wave == randomWave:
		return c.random.IntN(2*crest) - crest
	case wave == rampWave && c.impulse():
		return crest - (int(o.phase)+1)/2
	case wave == rampWave:
		return -int(int8(o.phase)) / 2
	case o.phase < 128:
		return crest
	case c.impulse():
		return 0
	}
	return -crest
}

func (c *channel) setWave(o *oscillator, wave int) {
	switch {
	case c.S3M:
		wave &= randomWave
	case c.impulse() && wave > randomWave:
		wave = sineWave
	}
	o.wave = uint8(wave) & (keepPhase | randomWave)
}

// restartOscillators is part of striking a note.
func (c *channel) restartOscillators() {
	c.panbrelloHeight = 0
	if c.vibrato.wave&keepPhase == 0 {
		c.vibrato.phase = 0
		if c.Tracker == it.ModPlug && !c.OldEffects {
			c.vibrato.phase = 64
		}
	}
	if c.impulse() {
		return
	}
	c.retriggerCount, c.tremorCount = 0, 0
	if c.tremolo.wave&keepPhase == 0 {
		c.tremolo.phase = 0
	}
}

// autoVibrato is the state of a sample's own vibrato.
type autoVibrato struct {
	phase uint8
	// depth is in 256ths of the sample's.
	depth int
}

// autoVibrate plays a tick of a note's own vibrato, and returns the linear steps by which it raises the pitch.
func (c *channel) autoVibrate(n *note) int {
	v, state := n.sample.Vibrato, &n.vibrato
	o := oscillator{phase: state.phase, wave: v.Wave}
	state.phase += v.Speed
	if c.impulse() {
		state.depth = min(state.depth+int(v.Sweep), int(v.Depth)<<8)
		return c.height(&o) * (state.depth >> 8) / crest
	}
	o.phase, state.depth = state.phase, min(state.depth+2*int(v.Sweep), int(v.Depth)<<8)
	if v.Wave == sineWave {
		o.phase += 128 // ModPlug Tracker's starts downwards.
	}
	return c.height(&o) * state.depth / (crest << 8)
}
