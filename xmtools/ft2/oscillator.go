package ft2

import (
	"math"
	"sync"

	"drumhero/xmtools/xm"
)

// halfSine holds the first half of a sine wave of 256 steps, from 0 to 255.
var halfSine = sync.OnceValue(func() *[128]uint8 {
	var wave [128]uint8
	for i := range wave {
		wave[i] = uint8(255 * math.Sin(math.Pi*float64(i)/128))
	}
	return &wave
})

// oscillator drives the vibrato or the tremolo that a pattern asks for. A cycle is 256 steps of phase.
type oscillator struct {
	phase, speed, depth uint8
	// wave is 0 for a sine, 1 for a ramp, and 2 or 3 for a square. With 4 added, a new note keeps the phase.
	wave uint8
}

func (o *oscillator) set(param uint8) {
	remember(&o.speed, param>>4*4)
	remember(&o.depth, param&0xF)
}

func (o *oscillator) restart() {
	if o.wave&4 == 0 {
		o.phase = 0
	}
}

// swing returns the wave times its depth, divided by scale, and moves on. Which way a ramp
// slopes depends on rampPhase, for which the trackers use the vibrato's even in a tremolo.
func (o *oscillator) swing(scale int, rampPhase uint8) int {
	within := o.phase & 0x7C
	height := uint8(255)
	switch o.wave & 3 {
	case 0:
		height = halfSine()[within]
	case 1:
		height = within * 2
		if rampPhase >= 128 {
			height = 255 - height
		}
	}
	swing := int(height) * int(o.depth) / scale
	if o.phase >= 128 {
		swing = -swing
	}
	o.phase += o.speed
	return swing
}

// autoVibrato is the state of an instrument's own vibrato.
type autoVibrato struct {
	phase uint8
	// depth is in 256ths of xm.Vibrato's, and grows by sweep on each tick until it is full.
	depth, sweep, heard int
}

func (a *autoVibrato) restart(v xm.Vibrato) {
	if v.Depth == 0 {
		return
	}
	*a = autoVibrato{depth: int(v.Depth) << 8}
	if v.Sweep > 0 {
		a.depth, a.sweep = 0, a.depth/int(v.Sweep)
	}
}

func (a *autoVibrato) advance(v xm.Vibrato, released bool) {
	a.phase += v.Rate
	if a.sweep > 0 && released {
		// A key-off during the sweep takes FastTracker 2 back to the sweep's first step.
		a.heard = a.sweep
		return
	}
	a.depth += a.sweep
	if a.sweep > 0 && a.depth>>8 > int(v.Depth) {
		a.depth, a.sweep = int(v.Depth)<<8, 0
	}
	a.heard = a.depth
}

// offset returns what the vibrato adds to the period.
func (a *autoVibrato) offset(wave uint8) int {
	var height int // from -64 to 64
	switch wave {
	case 1:
		height = 64
	case 2:
		return (int(int8(a.phase)) >> 1) * a.heard / (64 * 256)
	case 3:
		return (int(int8(-a.phase)) >> 1) * a.heard / (64 * 256)
	default:
		height = (int(halfSine()[a.phase&127]) + 2) / 4
	}
	if a.phase < 128 {
		height = -height
	}
	return height * a.heard / (64 * 256)
}
