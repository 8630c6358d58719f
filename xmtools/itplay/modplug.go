package itplay

import (
	"cmp"

	"drumhero/xmtools/it"
)

// playAsModPlug carries out a note and an instrument number, either of which may be missing.
func (c *channel) playAsModPlug(written it.Note, number uint8) {
	if number != 0 {
		c.waiting = number
	}
	n := &c.note
	switch {
	case written.IsKey():
		c.key, c.hasKey = written.Key(), true
		c.keyAsModPlug(number)
	case written != it.NoNote:
		c.stopNote(written)
		if written == it.NoteCut && (n.instrument != nil || c.S3M) {
			n.volume = 0
		}
	case c.hasKey || len(c.Instruments) == 0:
		c.numberAsModPlug(number)
	}
}

// numberAsModPlug starts the instrument afresh, and goes on from the same place in its sample.
func (c *channel) numberAsModPlug(number uint8) {
	n, t := &c.note, c.lookUp(number, c.key)
	if t.sample == nil {
		return
	}
	n.volume = t.sample.Volume
	if c.S3M {
		return
	}
	c.changeInstrument(t, number, c.cell.Slides())
	if t.sample == n.sample && c.cell.Slides() {
		return
	}
	n.released, n.fading, c.goal = false, false, 0
	n.takeSettings()
	if t.sample != n.sample && n.draft.Sounding(c.now) {
		frame := int(n.draft.Frame(c.now))
		if _, end := firstLoop(t.sample); frame >= end {
			frame = 0
		}
		c.retune(t.sample)
		c.takeSample(t)
		c.startSample(frame, true)
	}
}

func (c *channel) keyAsModPlug(number uint8) {
	n := &c.note
	named := cmp.Or(number, c.waiting)
	if len(c.Instruments) > 0 && int(cmp.Or(named, c.number)) > len(c.Instruments) {
		return
	}
	t := c.lookUp(cmp.Or(named, c.number), c.key)
	slides := c.cell.Slides() && n.draft.Sounding(c.now) && (named == 0 || t.sample == n.sample)
	if !c.cell.Slides() {
		c.makeWay(t, c.key)
	}
	if t.sample == nil {
		n.draft.End(c.now)
		n.instrument, c.number, c.waiting = t.instrument, cmp.Or(named, c.number), 0
		return
	}
	if number != 0 || n.sample == nil {
		n.volume = t.sample.Volume
	}
	if named != 0 {
		c.changeInstrument(t, named, slides)
	}
	if slides {
		n.released = false
		if c.CompatibleGxx && number != 0 {
			n.press()
		}
		c.slideTo(t)
		return
	}
	// A portamento from a sample that has run out plays it again, from the pitch that it had.
	from, resumes := n.period, c.cell.Slides() && t.sample == n.sample
	c.takeSample(t)
	c.strike(t)
	c.goal = n.period
	if resumes && from > 0 {
		n.period = from
	}
}

// changeInstrument takes up an instrument's levels and envelopes. Its pan lasts until another is set.
func (c *channel) changeInstrument(t target, number uint8, slides bool) {
	n := &c.note
	afresh := t.instrument != n.instrument || n.released || n.fading
	n.instrument, c.number, c.waiting = t.instrument, number, 0
	n.level = levelOf(t.instrument, t.sample)
	if pan := panOf(t.instrument, t.sample); pan != it.Unset {
		n.pan = pan
	}
	if t.instrument == nil {
		return
	}
	n.onNewNote = t.instrument.NewNote
	switch {
	case !slides || c.CompatibleGxx:
		n.rewindEnvelopes(afresh)
		n.vibrato = autoVibrato{}
	case !t.instrument.Envelopes[it.VolumeEnvelope].Enabled:
		n.rewindEnvelopes(true)
	}
}
