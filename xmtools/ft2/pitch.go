package ft2

import "drumhero/xmtools/xm"

// pitchState is what the pitch effects keep from tick to tick.
type pitchState struct {
	// basePeriod is the pitch around which vibrato and arpeggio move.
	basePeriod int
	wobble     oscillator

	goal, glideStep int
	// heading is the sign of a portamento's change to the period.
	heading   int
	glissando bool

	plainArpeggio bool

	slideUp, slideDown, fineUp, fineDown, extraFineUp, extraFineDown uint8
}

func isVibrato(effect uint8) bool { return effect == xm.PitchVibrato || effect == xm.VibratoFade }

// endBend returns to the plain pitch after a row of arpeggio, or the last row of a vibrato.
func (c *channel) endBend(next xm.Cell) {
	last := c.cell
	delayed := next.Note != xm.NoNote && next.Effect == xm.Extended && next.Param>>4 == xm.NoteDelay
	if c.amiga && delayed {
		return
	}
	if c.amiga || last.Effect == xm.Arpeggio && last.Param != 0 || isVibrato(last.Effect) && !isVibrato(next.Effect) {
		c.period = c.basePeriod
	}
}

func (c *channel) slide(by int) {
	// FastTracker 2 compares in 16 signed bits, so a fast slide down steps over its limit and wraps around.
	switch to := int(int16(c.basePeriod + by)); {
	case c.amiga:
		c.basePeriod = min(max(to, lowestAmigaPeriod), highestAmigaPeriod)
	case by < 0:
		c.basePeriod = max(to, 1)
	default:
		c.basePeriod = int(uint16(min(to, maxPeriod)))
	}
	c.period = c.basePeriod
}

func (c *channel) extraFineSlide(kind, x int) {
	switch kind {
	case xm.FineSlideUp:
		c.slide(-int(remember(&c.extraFineUp, uint8(x))))
	case xm.FineSlideDown:
		c.slide(int(remember(&c.extraFineDown, uint8(x))))
	}
}

// startGlide reports whether the cell has a portamento, and if so aims it at the cell's note.
func (c *channel) startGlide() bool {
	cell, step := c.cell, 0
	switch column, x := nibbles(cell.Volume); {
	case column == xm.ColumnPortamento:
		step = x << 4
	case cell.Effect == xm.Portamento:
		step = int(cell.Param)
	case cell.Effect != xm.PortamentoFade:
		return false
	}
	if step > 0 {
		c.glideStep = 4 * step
	}
	pitch := int(cell.Note) + int(c.transpose)
	if cell.Note == xm.NoNote || cell.Note == xm.KeyOff || pitch < 0 || pitch > highestNote+1 {
		return true
	}
	c.goal = c.tuning.period(pitch, c.finetune)
	c.heading = min(max(c.goal-c.basePeriod, -1), 1)
	return true
}

func (c *channel) glide() {
	if c.heading == 0 {
		return
	}
	c.basePeriod += c.heading * c.glideStep
	if (c.basePeriod-c.goal)*c.heading >= 0 {
		// ProTracker forgets a goal that it has reached. FastTracker 2 keeps it, and takes it to be lower from then on.
		c.basePeriod, c.heading = c.goal, 1
		if c.mod {
			c.heading = 0
		}
	}
	c.period = c.basePeriod
	if c.glissando {
		c.period = c.tuning.semitoneAbove(c.basePeriod, 0, c.finetune)
	}
}

func (c *channel) vibrate() {
	c.period = c.basePeriod + c.wobble.swing(32, c.wobble.phase)
}

func (c *channel) arpeggio(param uint8) {
	if param == 0 {
		return
	}
	turn := c.tick % 3
	if !c.plainArpeggio {
		// FastTracker 2 counts the ticks that are left, and reads past the end of a table of 16.
		switch left := (c.speed - c.tick) & 31; {
		case left < 16:
			turn = left % 3
		case left == 16:
			turn = 0
		default:
			turn = 2
		}
	}
	first, second := nibbles(param)
	switch semitones := [...]int{0, first, second}[turn]; {
	case turn == 0:
		c.period = c.basePeriod
	case c.amiga:
		c.period = c.amigaArpeggio(semitones)
	default:
		c.period = c.tuning.semitoneAbove(c.basePeriod, semitones, c.finetune)
	}
}
