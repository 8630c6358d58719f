package itplay

import "drumhero/xmtools/it"

// retriggerState is what a retrigger keeps from tick to tick, and from row to row.
type retriggerState struct {
	// Impulse Tracker counts down to the next strike, and the others count up from the note.
	retriggerCount int
	retriggerParam uint8
}

func (c *channel) retrigger(param uint8) {
	n := &c.note
	change, ticks := digits(remember(&c.retriggerParam, param))
	switch {
	case !c.retriggerDue(ticks):
		return
	case c.impulse() && !n.draft.Sounding(c.now):
		return // A sample that ends between two strikes is not struck again.
	case n.sample == nil || c.Tracker == it.ScreamTracker && n.fade == 0:
		return
	}
	if !c.impulse() {
		n.press()
		c.vibrato.phase = 0
		if c.Tracker == it.ModPlug && (c.S3M || c.cell.Note != it.NoNote) {
			n.period = c.periodOf(c.lookUp(c.number, n.key).key)
		}
	}
	c.setVolume(retriggerVolume(n.volume, change))
	c.startSample(0, true)
}

func (c *channel) retriggerDue(ticks int) bool {
	if !c.impulse() {
		c.retriggerCount++
		return c.retriggerCount > 1 && (c.retriggerCount-1)%max(ticks, 1) == 0
	}
	written := c.tick == 0 && !c.repeating && c.cell.Note != it.NoNote
	c.retriggerCount--
	if !written && c.retriggerCount > 0 {
		return false
	}
	c.retriggerCount = ticks
	return !written
}

func retriggerVolume(v, change int) int {
	switch change {
	case 1, 2, 3, 4, 5:
		return v - 1<<(change-1)
	case 6:
		return v * 2 / 3
	case 7:
		return v / 2
	case 9, 10, 11, 12, 13:
		return v + 1<<(change-9)
	case 14:
		return v * 3 / 2
	case 15:
		return 2 * v
	}
	return v
}
