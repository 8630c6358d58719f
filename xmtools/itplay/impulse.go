package itplay

import (
	"cmp"

	"drumhero/xmtools/it"
)

// playAsImpulse carries out a note and an instrument number, either of which may be missing.
func (c *channel) playAsImpulse(written it.Note, number uint8) {
	if number != 0 {
		c.waiting = number
	}
	stops := written != it.NoNote && !written.IsKey()
	if !stops && len(c.Instruments) > 0 && int(cmp.Or(number, c.written)) > len(c.Instruments) {
		return // An instrument that is missing plays nothing, and nor do the notes that follow it.
	}
	n := &c.note
	if number != 0 && !written.IsKey() && len(c.Instruments) > 0 && c.numberRewinds() {
		n.rewindEnvelopes(true)
		n.fade, n.sudden = it.FullFade, true
	}
	switch {
	case stops:
		c.stopAsImpulse(written, number)
	case written.IsKey():
		c.key, c.hasKey = written.Key(), true
		c.keyAsImpulse(number)
	default:
		c.numberAsImpulse(number)
	}
}

// numberRewinds reports whether an instrument number with no key starts the envelopes again.
func (c *channel) numberRewinds() bool {
	if c.cell.Slides() {
		return c.CompatibleGxx
	}
	return c.OldEffects
}

func (c *channel) stopAsImpulse(written it.Note, number uint8) {
	n, t := &c.note, c.lookUp(number, c.key)
	// With old effects, a number beside a note-off gives the old sample the instrument's envelopes, with the key down.
	presses := number != 0 && c.OldEffects
	if t.sample != nil {
		n.volume = t.sample.Volume
		if presses && c.hasKey {
			n.instrument, c.number = t.instrument, number
			n.takeSettings()
			c.panForNote(t)
		}
	}
	c.stopNote(written)
	if presses && written == it.NoteOff && !c.cell.Slides() {
		n.released, n.fading = false, false
	}
	c.hasKey = false
}

// numberAsImpulse plays the last key again if the instrument is another or has stopped, and otherwise resets its volume.
func (c *channel) numberAsImpulse(number uint8) {
	n, t := &c.note, c.lookUp(number, c.key)
	switch {
	case !c.hasKey:
		if t.instrument != nil {
			t.sample = n.sample
		}
		if t.sample != nil {
			n.volume = t.sample.Volume
		}
	case number != c.number || !n.draft.Sounding(c.now):
		c.keyAsImpulse(number)
	case t.sample != nil:
		n.volume = t.sample.Volume
		c.waiting = 0
		if t.sample == n.sample && !c.cell.Slides() {
			n.released = false
			n.fading = false
			n.vibrato = autoVibrato{}
			c.goal = 0
			n.takeSettings()
		}
	}
}

func (c *channel) keyAsImpulse(number uint8) {
	n := &c.note
	named := cmp.Or(number, c.waiting)
	t := c.lookUp(cmp.Or(named, c.number), c.key)
	if t.sample == nil {
		// A key with no sample leaves the old one playing, though under the new instrument.
		if t.instrument != nil {
			n.instrument, c.number, c.waiting = t.instrument, cmp.Or(named, c.number), 0
		}
		return
	}
	sounding := n.draft.Sounding(c.now)
	slides := c.cell.Slides() && sounding
	if !slides {
		c.makeWay(t, c.key)
	}
	if slides && (named == 0 || c.CompatibleGxx) {
		t.sample, t.sound = n.sample, n.sound
	}
	if number != 0 || n.sample == nil {
		n.volume = t.sample.Volume
	}
	changed := t.instrument != n.instrument
	n.instrument, c.number, c.waiting = t.instrument, cmp.Or(named, c.number), 0
	if named != 0 && (!slides || c.CompatibleGxx) {
		n.rewindEnvelopes(changed || !sounding || n.released || n.fade == 0)
	}
	c.panForNote(t)
	if slides {
		c.slideAsImpulse(t, named != 0, changed)
		return
	}
	if n.fading && n.fade == 0 {
		n.rewindEnvelopes(true)
	}
	c.takeSample(t)
	c.strike(t)
	c.goal = 0
}

// slideAsImpulse starts a portamento. Another sample starts from its beginning, at the pitch reached so far.
func (c *channel) slideAsImpulse(t target, named, changed bool) {
	n := &c.note
	if named {
		n.level = levelOf(t.instrument, t.sample)
	}
	if changed {
		n.onNewNote = t.instrument.NewNote
	}
	if t.sample != n.sample {
		n.released, n.fading, n.key = false, false, c.key
		n.takeSettings()
		c.takeSample(t)
		if t.instrument == nil {
			n.struck = true
			c.tuneFilter(n, 1)
		}
		c.startSample(0, false)
	}
	if c.CompatibleGxx && c.cell.Instrument != 0 {
		n.press()
	}
	c.slideTo(t)
}
