package ft2

import (
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// noteState is what a channel keeps of its last note.
type noteState struct {
	// selected is the last instrument number, which takes effect with the next note that is struck.
	selected            uint8
	note                xm.Note
	transpose, finetune int8
	// An instrument number brings back the volume and pan of the last sample struck.
	sampleVolume, samplePan int
	offset                  uint8
}

// startNote carries out a cell's note and instrument. It reports false if the whole cell is delayed.
func (c *channel) startNote() bool {
	cell := c.cell
	if cell.Instrument != 0 {
		c.selected, c.startFrame = cell.Instrument, 0
		if c.mod || c.note == xm.NoNote {
			c.preselectSample()
		}
	}
	if cell.Effect == xm.SampleOffset && c.mod {
		remember(&c.offset, cell.Param)
		c.addOffset()
	}
	kind, x := nibbles(cell.Param)
	extended := cell.Effect == xm.Extended
	keyOff := cell.Note == xm.KeyOff
	switch {
	case extended && kind == xm.NoteDelay && x > 0:
		if c.mod && cell.Instrument != 0 {
			c.resetVolume()
		}
		if c.amiga && cell.Note != xm.NoNote && x >= c.speed {
			// The note is never struck, but the next row finds its pitch.
			c.basePeriod = c.tuning.period(int(cell.Note), c.finetune)
		}
		return false
	case extended && kind == xm.Retrigger && x == 0 && !c.mod:
		c.strike(cell.Note, true)
	case c.startGlide():
		if keyOff {
			c.keyOff()
		}
	case cell.Effect == xm.KeyOffAt && cell.Param == 0:
		keyOff = true
		c.keyOff()
	case cell.Note != xm.NoNote:
		c.strike(cell.Note, true)
		c.addOffset()
	}
	if cell.Instrument != 0 {
		c.resetVolume()
		if c.amiga {
			c.startSwap()
		} else if !keyOff && !c.mod {
			c.restartInstrument()
		}
	}
	return true
}

// preselectSample takes a sample's volume from an instrument number alone: always in a MOD,
// and in an XM only until the channel's first note.
func (c *channel) preselectSample() {
	if _, sample := sampleOf(instrumentOf(c.module, int(c.selected)-1), xm.C4); sample != nil {
		c.sampleVolume, c.finetune = int(sample.Volume), sample.Finetune
	}
}

// strike starts a sample: the last note's again if note is NoNote.
// The cell's offset and finetune apply only if withEffect is set.
func (c *channel) strike(note xm.Note, withEffect bool) {
	if note == xm.KeyOff {
		c.keyOff()
		return
	}
	retriggered := note == xm.NoNote
	if !retriggered {
		c.note = note
	}
	if c.note == xm.NoNote {
		return
	}
	c.use(instrumentOf(c.module, int(c.selected)-1))
	c.swapping = false
	index, sample := sampleOf(c.instrument, c.note)
	if sample == nil {
		sample = &noSample
	}
	c.transpose = sample.Transpose
	pitch := int(c.note) + int(c.transpose)
	if pitch < 0 || pitch > highestNote {
		return
	}
	c.sampleVolume, c.samplePan, c.finetune = int(sample.Volume), int(sample.Pan), sample.Finetune
	offset := 0
	if withEffect {
		offset = c.applyNoteEffect()
	}
	if c.amiga {
		offset = c.startFrame
	}
	if pitch > 0 && (!c.mod || !retriggered) {
		c.basePeriod = c.tuning.period(pitch, c.finetune)
		c.period = c.basePeriod
	}
	if c.module.Tracker == xm.ModPlug {
		c.heading = 0 // It forgets a portamento's goal at the next note.
	}
	if c.mod {
		c.wobble.restart()
		c.tremolo.restart()
	}
	c.startVoice(timeline.SoundID{Instrument: int(c.selected) - 1, Sample: index}, sample, offset, retriggered)
}

var noSample = xm.Sample{Pan: xm.MiddlePan}

// applyNoteEffect carries out the effects that are part of striking a note, and returns the frame to start from.
func (c *channel) applyNoteEffect() int {
	if kind, x := nibbles(c.cell.Param); c.cell.Effect == xm.Extended && kind == xm.SetFinetune {
		c.finetune = int8(x << 4)
		if !c.mod {
			c.finetune ^= -128
		}
	}
	if c.cell.Effect == xm.SampleOffset {
		return int(remember(&c.offset, c.cell.Param)) << 8
	}
	return 0
}

func (c *channel) startVoice(id timeline.SoundID, sample *xm.Sample, offset int, retriggered bool) {
	c.voice.End(c.now)
	c.sudden = true
	length := playedLength(sample)
	if sample.Loop != xm.NoLoop && c.mod && offset >= length {
		offset = sample.LoopStart
	}
	if offset < length {
		c.voice.Begin(timeline.Voice{
			Start: c.now, Row: int32(c.row), Channel: c.index, Sound: id,
			Key: keyOf(c.note), Offset: int32(offset), Retriggered: retriggered,
		}, &c.instruments[id.Instrument].Samples[id.Sample])
	}
}

// playedLength returns the frame at which a sample ends, or first turns back.
func playedLength(sample *xm.Sample) int {
	if sample.Loop != xm.NoLoop {
		return sample.LoopEnd
	}
	return len(sample.PCM)
}

func (c *channel) resetVolume() {
	c.setVolume(c.sampleVolume)
	if !c.mod {
		c.pan = c.samplePan
	}
}

func (c *channel) restartInstrument() {
	c.wobble.restart()
	c.tremolo.restart()
	c.retriggerCount, c.tremorLeft, c.tremorOn = 0, 0, false
	c.restart()
}

func (c *channel) keyOff() {
	c.release()
	if c.loudness.shape == nil {
		c.baseVolume = 0
	}
	c.voice.Release(c.now)
}

func (c *channel) seekEnvelopes(tick int) {
	c.loudness.seek(tick)
	// FastTracker 2 tests the wrong flag here.
	if c.instrument.Volume.Sustained {
		c.position.seek(tick)
	}
}
