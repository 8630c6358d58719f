package itplay

import (
	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// The trackers differ most in what a note and an instrument number do to what is sounding. This file
// has the steps, and impulse.go, modplug.go and screamtracker.go put them together in each one's way.

// keyboardState is what a channel keeps of its last note and instrument number.
type keyboardState struct {
	// key is the last one written. hasKey reports whether an instrument number alone may strike it again.
	key    timeline.Key
	hasKey bool
	// These are instrument numbers: the one in use, the last one written, and one that waits for the next note.
	number, written, waiting uint8
	// offset is the last sample offset, and highOffset the digit above it.
	offset, highOffset uint8
	// lastOffset is the frame from which Scream Tracker plays a note that has no instrument number.
	lastOffset int
}

// target is what a key of an instrument plays. Its sample is nil if that is nothing.
type target struct {
	instrument *it.Instrument
	sample     *it.Sample
	sound      timeline.SoundID
	// key is the one that gives the pitch.
	key timeline.Key
}

// noSample stands in for one that the module lacks.
var noSample = it.Sample{Rate: amigaRate, Pan: it.Unset}

// lookUp takes the number of an instrument, or in sample mode that of a sample.
func (p *performance) lookUp(number uint8, key timeline.Key) target {
	index := int(number) - 1
	t := target{key: key, sound: timeline.SoundID{Instrument: index}}
	sample := int(number)
	if len(p.Instruments) > 0 {
		if index < 0 || index >= len(p.Instruments) {
			return t
		}
		t.instrument = &p.Instruments[index]
		t.key, sample = t.instrument.Keys[key].Key, int(t.instrument.Keys[key].Sample)
	}
	switch {
	case sample > len(p.Samples):
		t.sample = &noSample
	case sample > 0:
		t.sample = &p.Samples[sample-1]
		zone, _ := p.instruments[index].Zone(key)
		t.sound.Sample = int(zone.Sample)
	}
	return t
}

// playNote carries out the cell's note and instrument number, and the volume or pan that goes with them.
func (c *channel) playNote() {
	cell := c.cell
	if cell.Note != it.NoNote || cell.Instrument != 0 {
		switch c.Tracker {
		case it.Impulse:
			c.playAsImpulse(cell.Note, cell.Instrument)
		case it.ModPlug:
			c.playAsModPlug(cell.Note, cell.Instrument)
		default:
			c.playAsScreamTracker(cell.Note, cell.Instrument)
		}
	}
	if cell.Instrument != 0 {
		c.written = cell.Instrument
	}
	switch cell.Column {
	case it.ColumnVolume:
		c.setVolume(int(cell.Amount))
	case it.ColumnPan:
		c.setPan(4 * int(cell.Amount))
	}
}

// stopNote carries out a note that is not a key.
func (c *channel) stopNote(written it.Note) {
	switch written {
	case it.NoteOff:
		c.note.release(c.now)
	case it.NoteCut:
		c.note.cut(c.now)
	default:
		c.note.startFade(c.now)
	}
}

// takeSample makes a target's sample the note's. It does not start it.
func (c *channel) takeSample(t target) {
	n := &c.note
	n.sample = t.sample
	n.sound = t.sound
	n.rate = t.sample.Rate
	n.vibrato = autoVibrato{}
	n.level = levelOf(t.instrument, t.sample)
}

// takeSettings switches the envelopes and sets the filter as the note's instrument has them.
func (n *note) takeSettings() {
	in := n.instrument
	if in == nil {
		return
	}
	for which := range n.envelopes {
		n.envelopes[which].running = in.Envelopes[which].Enabled
	}
	if in.Cutoff != it.Unset {
		n.cutoff = in.Cutoff
	}
	if in.Resonance != it.Unset {
		n.resonance = in.Resonance
	}
}

// strike starts a target's sample at its pitch, with the key down.
func (c *channel) strike(t target) {
	n := &c.note
	n.key, n.period, n.struck = c.key, c.periodOf(t.key), true
	n.press()
	n.vibrato, n.panSwing, n.filter = autoVibrato{}, 0, filterSetting{}
	c.restartOscillators()
	if in := n.instrument; in != nil {
		n.onNewNote = in.NewNote
		n.rewindEnvelopes(false)
		n.takeSettings()
		c.swing(in)
	}
	if c.impulse() || n.cutoff < it.OpenCutoff {
		c.tuneFilter(n, 1)
	}
	c.startSample(0, !c.cell.Note.IsKey())
}

// swing varies a new note's volume and pan at random.
func (c *channel) swing(in *it.Instrument) {
	n := &c.note
	n.level = levelOf(in, n.sample)
	if in.VolumeSwing > 0 {
		n.level = min(n.level*(1+float32(in.VolumeSwing)/100*(2*c.random.Float32()-1)), 1)
	}
	if in.PanSwing > 0 {
		n.panSwing = c.random.IntN(2*in.PanSwing+1) - in.PanSwing
	}
}

// slideTo aims the portamento at a key, which the chart hears as a slur.
func (c *channel) slideTo(t target) {
	n := &c.note
	n.key, c.goal = c.key, c.periodOf(t.key)
	if n.period == 0 {
		n.period = c.goal
	}
	n.draft.Slur(timeline.Slur{Row: int32(c.row), Key: c.key})
}

// startSample ends the note's voice, and begins another from a frame of its sample if there is one.
func (c *channel) startSample(frame int, retriggered bool) {
	n := &c.note
	n.draft.End(c.now)
	if n.sample == nil || frame >= len(n.sample.PCM) || n.period == 0 {
		return
	}
	n.start, n.sudden = c.now, true
	n.draft.Begin(timeline.Voice{
		Start: c.now, Row: int32(c.row), Channel: c.index, Sound: n.sound,
		Key: n.key, Offset: int32(frame), Retriggered: retriggered,
	}, &n.sample.Sample)
	if n.released && n.sample.Sustain.On() {
		n.draft.Release(c.now)
	}
}

// firstLoop returns the loop that a sample plays while its key is down, which may be off,
// and where that or the sample ends.
func firstLoop(s *it.Sample) (loop timeline.Loop, end int) {
	switch {
	case s.Sustain.On():
		return s.Sustain, s.Sustain.End
	case s.Loop.On():
		return s.Loop, s.Loop.End
	}
	return loop, len(s.PCM)
}

// offsetSample starts the cell's note further into its sample.
func (c *channel) offsetSample(param uint8) {
	if c.tick != 0 || c.repeating {
		return
	}
	frame := int(c.highOffset)<<16 | int(remember(&c.offset, param))<<8
	c.lastOffset = frame
	if !c.cell.Note.IsKey() || !c.note.draft.Sounding(c.now) || c.lookUp(c.number, c.key).sample == nil {
		return
	}
	loop, end := firstLoop(c.note.sample)
	switch {
	case frame < end:
	case c.S3M && loop.On():
		frame = int(loop.Fold(float64(frame)))
	case c.Tracker == it.ScreamTracker:
	case c.OldEffects && !loop.On():
		frame = end
	case c.OldEffects || !c.impulse():
		frame = loop.Start
	default:
		frame = 0
	}
	c.startSample(frame, false)
}
