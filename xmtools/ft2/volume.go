package ft2

import "drumhero/xmtools/xm"

// columnFull is the last of the volume column's values that set the volume.
const columnFull = xm.ColumnSilent + xm.FullVolume

// volumeState is what the volume and pan effects keep from tick to tick.
type volumeState struct {
	// baseVolume is the volume around which tremolo and tremor move.
	baseVolume int
	tremolo    oscillator
	tremorOn   bool
	tremorLeft int

	volumeSlide, fineLouder, fineSofter, panSlide, tremor uint8
}

func clampVolume(v int) int { return min(max(v, 0), xm.FullVolume) }

// slideStep reads a slide's parameter: up by its first digit, or else down by its second.
func slideStep(param uint8) int {
	up, down := nibbles(param)
	if up > 0 {
		return up
	}
	return -down
}

func (c *channel) setVolume(v int) {
	c.baseVolume = clampVolume(v)
	c.volume, c.sudden = c.baseVolume, true
}

func (c *channel) moveVolume(by int) {
	c.baseVolume = clampVolume(c.baseVolume + by)
	c.volume, c.sudden = c.baseVolume, c.sudden || c.mod
}

func (c *channel) setPan(pan int) { c.pan, c.sudden = pan, true }

func (c *channel) slideVolume(param uint8) {
	c.moveVolume(slideStep(c.recall(&c.volumeSlide, param)))
}

func (c *channel) cutAt(tick int) {
	if c.tick == tick {
		c.setVolume(0)
	}
}

func (c *channel) tremble(param uint8) {
	c.tremolo.set(param)
	c.volume = clampVolume(c.baseVolume + c.tremolo.swing(64, c.wobble.phase))
}

func (c *channel) stutter(param uint8) {
	on, off := nibbles(remember(&c.tremor, param))
	c.tremorLeft--
	if c.tremorLeft < 0 {
		c.tremorOn, c.tremorLeft = !c.tremorOn, off
		if c.tremorOn {
			c.tremorLeft = on
		}
	}
	c.volume, c.sudden = 0, true
	if c.tremorOn {
		c.volume = c.baseVolume
	}
}

func (c *channel) movePan(by int) { c.pan = min(max(c.pan+by, 0), rightPan) }

// startColumn carries out the volume column's first tick.
// It returns the value that FastTracker 2 is left holding, on which a multi-retrigger depends.
func (c *channel) startColumn() int {
	switch kind, x := nibbles(c.cell.Volume); {
	case kind > 0 && kind < xm.ColumnSlideDown:
		c.setVolume(int(c.cell.Volume) - xm.ColumnSilent)
	case kind == xm.ColumnFineDown:
		c.moveVolume(-x)
	case kind == xm.ColumnFineUp:
		c.moveVolume(x)
	case kind == xm.ColumnVibratoSpeed:
		c.wobble.set(uint8(x << 4))
		return x
	case kind == xm.ColumnPan:
		c.setPan(x << 4)
		return x
	default:
		return int(c.cell.Volume)
	}
	return c.baseVolume
}

// repeatColumn sets the column's volume or pan again, for a note that starts within the row.
func (c *channel) repeatColumn() {
	if v := c.cell.Volume; v >= xm.ColumnSilent && v <= columnFull || v>>4 == xm.ColumnPan {
		c.startColumn()
	}
}

func (c *channel) continueColumn() {
	switch kind, x := nibbles(c.cell.Volume); kind {
	case xm.ColumnSlideDown:
		c.moveVolume(-x)
	case xm.ColumnSlideUp:
		c.moveVolume(x)
	case xm.ColumnVibrato:
		c.wobble.set(uint8(x))
		c.vibrate()
	case xm.ColumnPanLeft:
		if x == 0 {
			// FastTracker 2 mistakes a slide of nothing for one past the left edge.
			x = rightPan
		}
		c.movePan(-x)
	case xm.ColumnPanRight:
		c.movePan(x)
	case xm.ColumnPortamento:
		c.glide()
	}
}
