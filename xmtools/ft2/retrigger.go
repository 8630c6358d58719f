package ft2

import "drumhero/xmtools/xm"

// retriggerState is what the multi-retrigger keeps from tick to tick, and from row to row.
type retriggerState struct {
	retriggerCount, retriggerTicks, retriggerChange uint8
}

func (c *channel) playDelayed(tick int) {
	if c.tick != tick || c.mod && c.cell.Note == xm.NoNote {
		return
	}
	c.strike(c.cell.Note, false)
	if c.cell.Instrument != 0 {
		c.resetVolume()
	}
	c.restartInstrument()
	if c.cell.Note != xm.KeyOff || c.cell.Volume>>4 != xm.ColumnPan {
		c.repeatColumn()
	}
}

func (c *channel) retriggerEvery(ticks int) {
	if ticks > 0 && c.tick%ticks == 0 {
		c.strike(xm.NoNote, false)
		c.restartInstrument()
	}
}

// startMultiRetrigger counts the row's first tick only if the volume column came to nothing.
func (c *channel) startMultiRetrigger(param uint8, columnResult int) {
	remember(&c.retriggerChange, param>>4)
	remember(&c.retriggerTicks, param&0xF)
	if columnResult == 0 {
		c.multiRetrigger()
	}
}

func (c *channel) multiRetrigger() {
	c.retriggerCount++
	if c.retriggerCount < c.retriggerTicks {
		return
	}
	c.retriggerCount = 0
	c.setVolume(retriggerVolume(c.baseVolume, c.retriggerChange))
	c.repeatColumn()
	// A note in the same cell is still a written one, though it starts afresh.
	note := xm.NoNote
	if c.voice.BegunAt(c.now) {
		note = c.note
	}
	c.strike(note, false)
}

func retriggerVolume(v int, change uint8) int {
	switch change {
	case 1, 2, 3, 4, 5:
		return v - 1<<(change-1)
	case 6:
		return v/2 + v/8 + v/16
	case 7:
		return v / 2
	case 9, 10, 11, 12, 13:
		return v + 1<<(change-9)
	case 14:
		return v + v/2
	case 15:
		return 2 * v
	}
	return v
}
