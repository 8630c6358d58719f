package ft2

import (
	"math"

	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

const (
	fullFade = 32768
	rightPan = 255
	// highestNote is the last that has a period, once a sample's transposition is added.
	highestNote = 119
)

// player plays one note of an instrument through its envelopes, fadeout and vibrato, a tick at a time.
type player struct {
	tuning     tuning
	instrument *xm.Instrument
	// period, volume and pan are as the pattern's effects leave them on this tick.
	period, volume, pan int
	// linearPan is the other law from constantPower.
	linearPan bool
	// sudden reports that the volume or pan was set outright on this tick.
	sudden bool

	released           bool
	fade, fadeStep     int
	loudness, position envelope
	vibrato            autoVibrato
}

// release lifts the key. With no volume envelope, that silences the note.
func (p *player) release() {
	p.released = true
	// FastTracker 2 never lets go of the pan envelope's sustain.
	if p.loudness.shape != nil {
		p.loudness.resume()
	} else {
		p.volume, p.sudden = 0, true
	}
}

// noInstrument stands in for one that the module lacks.
var noInstrument xm.Instrument

func instrumentOf(m *xm.Module, index int) *xm.Instrument {
	if index < 0 || index >= len(m.Instruments) {
		return &noInstrument
	}
	return &m.Instruments[index]
}

// sampleOf returns nil if the instrument has no sample for the note.
func sampleOf(in *xm.Instrument, note xm.Note) (int, *xm.Sample) {
	if note == xm.NoNote || note >= xm.KeyOff || int(in.Keymap[note-1]) >= len(in.Samples) {
		return 0, nil
	}
	index := int(in.Keymap[note-1])
	return index, &in.Samples[index]
}

func newPlayer(m *xm.Module) player {
	return player{
		tuning: tuningOf(m), instrument: &noInstrument, pan: xm.MiddlePan, linearPan: !constantPower(m), fade: fullFade,
	}
}

// use changes the instrument. The new envelopes carry on from the positions that the old ones had reached.
func (p *player) use(in *xm.Instrument) {
	p.instrument = in
	p.loudness.use(&in.Volume)
	p.position.use(&in.Pan)
}

// restart puts the key down again.
func (p *player) restart() {
	p.released, p.fade, p.fadeStep = false, fullFade, p.instrument.Fadeout
	p.loudness.restart()
	p.position.restart()
	p.vibrato.restart(p.instrument.Vibrato)
}

// still reports whether the ticks to come all sound as the last one did.
func (p *player) still() bool {
	fading := p.released && p.fade > 0 && p.fadeStep > 0
	return !fading && p.instrument.Vibrato.Depth == 0 && p.loudness.still() && p.position.still()
}

func (p *player) advance() {
	if p.released {
		p.fade = max(p.fade-p.fadeStep, 0)
	}
	if p.loudness.shape != nil {
		p.loudness.advance(p.released)
	}
	if p.position.shape != nil {
		p.position.advance(p.released)
	}
	if p.instrument.Vibrato.Depth > 0 {
		p.vibrato.advance(p.instrument.Vibrato, p.released)
	}
}

func (p *player) control(globalVolume int) timeline.Control {
	const fullLevel = xm.FullVolume * envelopeUnit
	period, pan, level := p.period, p.pan, fullLevel
	if p.instrument.Vibrato.Depth > 0 {
		period += p.vibrato.offset(p.instrument.Vibrato.Wave)
	}
	if p.loudness.shape != nil {
		level = p.loudness.level
	}
	if p.position.shape != nil {
		room := min(pan, 2*xm.MiddlePan-pan)
		pan = min(max(pan+(p.position.level-fullLevel/2)*room/(fullLevel/2), 0), rightPan)
	}
	const fullGain = xm.FullVolume * xm.FullVolume * fullLevel * fullFade
	gain := float32(p.volume*globalVolume*level) * float32(p.fade) * (1.0 / fullGain)
	right := float32(pan) / (2 * xm.MiddlePan)
	left := 1 - right
	if !p.linearPan {
		left, right = float32(math.Sqrt(float64(left))), float32(math.Sqrt(float64(right)))
	}
	c := timeline.Control{Rate: p.tuning.rate(period), Left: gain * left, Right: gain * right}
	if !p.sudden && gain > 0 {
		c.Glide = 1
	}
	return c
}
