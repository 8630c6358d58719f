package itplay

import (
	"math"

	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// pitchState is what the pitch effects keep from tick to tick.
type pitchState struct {
	// goal is the period that a portamento slides to, or zero.
	goal      float64
	glissando bool
	vibrato   oscillator
	// arpeggioPeriod is the one on an arpeggio's last tick.
	arpeggioPeriod float64

	pitchSlide, portamentoSpeed, arpeggio uint8
}

// slidePitch takes 1 for up and -1 for down. A first digit of F makes it fine, and one of E finer still.
func (c *channel) slidePitch(direction int, param uint8, first bool) {
	switch kind, x := digits(remember(&c.pitchSlide, param)); {
	case kind < 0xE:
		c.slidePitchEvenly(direction, param, first)
	case kind == 0xF && first:
		c.raise(direction * 4 * x)
	case first:
		c.raise(direction * x)
	}
}

func (c *channel) slidePitchEvenly(direction int, param uint8, first bool) {
	speed := int(remember(&c.pitchSlide, param))
	if !first {
		c.raise(direction * 4 * speed)
	}
}

// raise slides the note. One that passes the highest pitch stops.
func (c *channel) raise(steps int) {
	n := &c.note
	if n.period == 0 {
		return
	}
	n.period = c.raised(n.period, steps)
	if n.period < 1 {
		n.period = 1
		if !c.Linear && (c.impulse() || c.S3M) {
			n.cut(c.now)
		}
	}
}

func (c *channel) portamento(param uint8, first bool) {
	memory, n := &c.portamentoSpeed, &c.note
	if c.impulse() && !c.CompatibleGxx {
		memory = &c.pitchSlide
	}
	steps := 4 * int(remember(memory, param))
	switch {
	case first || c.goal == 0 || n.period == 0:
	case n.period > c.goal:
		n.period = max(c.raised(n.period, steps), c.goal)
	default:
		n.period = min(c.raised(n.period, -steps), c.goal)
	}
	if n.period == c.goal && c.impulse() {
		c.goal = 0
	}
}

// vibrate sets the vibrato, whose depth counts so many steps.
func (c *channel) vibrate(param uint8, unit int) {
	if c.Tracker == it.ScreamTracker {
		unit = 4 // It keeps the digit, and the effect of the moment says what that counts.
	}
	c.vibrato.set(param, unit)
}

// bentPeriod plays a tick of the cell's glissando, arpeggio and vibrato.
func (c *channel) bentPeriod() float64 {
	n, effect := &c.note, c.cell.Effect
	if c.Tracker == it.ScreamTracker && n.period > longestS3MPeriod {
		n.period = longestS3MPeriod
	}
	period := n.period
	if period == 0 {
		return 0
	}
	if c.glissando && c.cell.Slides() {
		semitones := math.Ceil(12*math.Log2(c.periodOf(0)/period) - 0.01)
		period = c.periodOf(timeline.Key(min(max(semitones, 0), it.NumKeys-1)))
	}
	if effect == it.Arpeggio {
		period = c.arpeggiated(period)
		c.arpeggioPeriod = period
	}
	if c.AmigaLimits {
		n.period = min(max(n.period, shortestAmigaPeriod), longestAmigaPeriod)
		period = min(max(period, shortestAmigaPeriod), longestAmigaPeriod)
	}
	// With a vibrato in both columns each moves the pitch, by the depth in the volume column.
	if c.cell.Column == it.ColumnVibrato && (c.tick >= c.delay || c.repeating) {
		c.vibrate(c.cell.Amount, 4)
		period = c.raised(period, c.vibratoSteps())
	}
	if effect == it.PitchVibrato || effect == it.FineVibrato || effect == it.VibratoSlide {
		period = c.raised(period, c.vibratoSteps())
	}
	return period
}

func (c *channel) arpeggiated(period float64) float64 {
	second, third := digits(c.arpeggio)
	semitones := [...]int{0, second, third}[c.tick%3]
	if c.impulse() || semitones == 0 {
		return period * ratio(-semitones*stepsInSemitone)
	}
	// The others start from the note as written, whatever slides have done since.
	key := c.lookUp(c.number, c.note.key).key
	return c.periodOf(min(key+timeline.Key(semitones), it.NumKeys-1))
}

// vibratoSteps plays a tick of the vibrato.
// With old effects it is twice as deep, starts downwards and rests on the first tick.
func (c *channel) vibratoSteps() int {
	v := &c.vibrato
	moves := c.tick > 0 || !c.OldEffects
	if moves && c.impulse() {
		v.advance()
	}
	steps := c.height(v) * v.depth
	if moves && !c.impulse() {
		v.advance()
	}
	switch {
	case c.Tracker == it.ScreamTracker && c.cell.Effect == it.FineVibrato:
		return -steps / 128
	case c.OldEffects:
		return -steps / 32
	case c.impulse():
		return steps / 64
	}
	return -steps / 64
}
