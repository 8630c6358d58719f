package itplay

import "drumhero/xmtools/it"

// specialState is what the S effects keep from row to row.
type specialState struct {
	lastSpecial uint8
	// macro is the selectable one that is in use.
	macro int
}

// special plays a tick of one of the S effects. The conductor has those that concern the whole song.
func (c *channel) special(kind, x int) {
	n := &c.note
	if kind == it.CutAfter && c.tick == c.ticksOf(x) && !c.repeating {
		if c.Tracker == it.ModPlug && !c.S3M {
			c.setVolume(0)
		} else {
			n.cut(c.now)
		}
	}
	if c.tick != 0 {
		return
	}
	switch kind {
	case it.Glissando:
		c.glissando = x != 0
	case it.SetFinetune:
		c.setFinetune(x)
	case it.VibratoWave:
		c.setWave(&c.vibrato, x)
	case it.TremoloWave:
		c.setWave(&c.tremolo, x)
	case it.PanbrelloWave:
		c.setWave(&c.panbrello, x)
		c.panbrello.phase = 0
	case it.NoteControl:
		c.controlNotes(x)
	case it.CoarsePan:
		c.setPan(it.PanOfDigit(x))
	case it.SoundControl:
		c.controlSound(x)
	case it.HighOffset:
		c.highOffset = uint8(x)
	case it.SelectMacro:
		if !c.S3M {
			c.macro = x
		}
	}
}

// setFinetune retunes the sample to the Amiga's rate, and some eighths of a semitone either way.
func (c *channel) setFinetune(x int) {
	n := &c.note
	n.rate = int(amigaRate * ratio((x-8)*stepsInSemitone/8))
	if n.period > 0 {
		n.period = c.periodOf(n.key)
	}
}

// controlNotes acts on the notes in the background, sets the new-note action, or switches an envelope.
func (c *channel) controlNotes(x int) {
	const firstNewNote, firstEnvelope, lastEnvelope = 3, 7, 12
	switch {
	case x < firstNewNote:
		for _, n := range c.background {
			n.apply([...]it.Action{it.Cut, it.Release, it.Fade}[x], c.now)
		}
	case x < firstEnvelope:
		c.note.onNewNote = it.Action(x - firstNewNote)
	case x <= lastEnvelope:
		c.note.envelopes[(x-firstEnvelope)/2].running = (x-firstEnvelope)%2 == 1
	}
}

func (c *channel) controlSound(x int) {
	const surroundOff, surroundOn = 0, 1
	switch x {
	case surroundOff:
		c.note.surround = false
	case surroundOn:
		c.note.pan, c.note.surround, c.setAside = it.MiddlePan, true, false
	}
}
