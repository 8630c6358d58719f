package itplay

import "drumhero/xmtools/it"

// playAsScreamTracker carries out a note and a sample's number, either of which may be missing.
func (c *channel) playAsScreamTracker(written it.Note, number uint8) {
	n := &c.note
	if number != 0 {
		c.number, c.lastOffset = number, 0
	}
	if written == it.NoteCut {
		n.cut(c.now)
		n.volume = 0
		return
	}
	if written.IsKey() {
		c.key, c.hasKey = written.Key(), true
	}
	t, sounding := c.lookUp(c.number, c.key), n.draft.Sounding(c.now)
	if t.sample == nil {
		return
	}
	if number != 0 && len(t.sample.PCM) > 0 {
		n.volume = t.sample.Volume
	}
	switch {
	case written.IsKey() && !c.cell.Slides():
		c.takeSample(t)
		c.strike(t)
		c.goal = n.period
		if _, end := firstLoop(t.sample); c.lastOffset > 0 && end > 0 {
			c.startSample(min(c.lastOffset, end-1), false)
		}
	case sounding:
		c.swapSample(t)
		if written.IsKey() {
			c.slideTo(t)
		}
	case written.IsKey():
		c.takeSample(t)
		c.slideTo(t)
		if number != 0 {
			n.press()
			c.startSample(0, false)
		}
	}
}

// swapSample takes a sample's tuning for the notes that are slid to. On a Sound Blaster its sound
// also takes over, from the same place.
func (c *channel) swapSample(t target) {
	n := &c.note
	if t.sample == n.sample || len(t.sample.PCM) == 0 {
		return
	}
	n.rate = t.sample.Rate
	if !c.SoundBlaster {
		return
	}
	frame := int(n.draft.Frame(c.now))
	if _, end := firstLoop(t.sample); frame >= end {
		frame = len(t.sample.PCM)
	}
	c.takeSample(t)
	c.startSample(frame, true)
}

// slideFromArpeggio makes a pitch slide that directly follows an arpeggio start from its last note.
func (c *channel) slideFromArpeggio(last it.Cell) {
	slides := c.cell.Effect == it.PitchUp || c.cell.Effect == it.PitchDown
	if slides && last.Effect == it.Arpeggio && c.cell.Note == it.NoNote && c.note.period > 0 {
		c.note.period = c.arpeggioPeriod
	}
}
