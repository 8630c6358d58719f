package ft2

import (
	"drumhero/xmtools/internal/record"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// channel plays one column of the patterns. Its player holds what is heard on this tick.
type channel struct {
	player
	module *xm.Module
	index  int
	// instruments are the module's, in the timeline's terms.
	instruments []timeline.Instrument
	voice       record.Draft
	// mod selects ProTracker's rules, and amiga the limits of its hardware as well.
	mod, amiga bool

	// Where the song is. tick counts within the row, and starts again in each repeat of a pattern delay.
	cell        xm.Cell
	row         int
	now         timeline.Tick
	tick, speed int

	noteState
	pitchState
	volumeState
	retriggerState
	proTrackerState
}

func newChannel(m *xm.Module, instruments []timeline.Instrument, index int, voice record.Draft) *channel {
	c := &channel{player: newPlayer(m), module: m, index: index, instruments: instruments, voice: voice}
	c.mod, c.amiga = m.FromMOD(), m.Tracker == xm.AmigaMOD
	c.samplePan, c.plainArpeggio = xm.MiddlePan, hasPlainArpeggio(m)
	if c.mod {
		c.pan = AmigaPan(index)
	}
	return c
}

func (c *channel) playRow(r *route, row int) {
	cell := CellAt(c.module, &r.rows[row], c.index)
	// An empty cell after one with an effect may still have a vibrato or an arpeggio to end.
	news := cell != (xm.Cell{}) || c.cell != (xm.Cell{})
	if !news && c.resting(r, row) {
		return
	}
	start, end := r.span(row)
	c.row = row
	c.now = start
	c.tick = 0
	c.speed = int(r.rows[row].Speed)
	if news {
		c.firstTick(cell)
	}
	ongoing := goesOn(cell)
	for {
		if c.swapping {
			c.continueSwap(r)
		}
		c.advance()
		if c.voice.Sounding(c.now) {
			control := c.control(int(r.global[c.now]))
			if r.master[row].filtered {
				control.Cutoff = amigaFilterCutoff
			}
			c.voice.Record(c.now, control)
		}
		c.sudden = false
		c.now++
		if c.now == end || !ongoing && c.resting(r, row) {
			return
		}
		if ongoing {
			c.tick++
			if c.tick == c.speed {
				c.repeatRow()
			}
			c.laterTick()
		}
	}
}

// resting reports that nothing but a cell's effect could change the channel's sound in a row.
func (c *channel) resting(r *route, row int) bool {
	return !r.master[row].changes && !c.swapping && c.still()
}

// repeatRow starts a repeat of a pattern delay, in which ProTracker takes its fine slides again.
func (c *channel) repeatRow() {
	c.tick = 0
	kind, x := nibbles(c.cell.Param)
	fine := kind == xm.FineSlideUp || kind == xm.FineSlideDown || kind == xm.FineVolumeUp || kind == xm.FineVolumeDown
	if c.mod && c.cell.Effect == xm.Extended && fine {
		c.startExtended(kind, x)
	}
}

// goesOn reports whether a cell may do something after its first tick.
func goesOn(cell xm.Cell) bool {
	if column := cell.Volume >> 4; column >= xm.ColumnSlideDown && column != xm.ColumnPan {
		return true
	}
	switch cell.Effect {
	case xm.Arpeggio:
		return cell.Param != 0
	case xm.SetVolume, xm.SetPan, xm.SampleOffset, xm.SetSpeed:
		return false
	}
	return true
}

func (c *channel) firstTick(cell xm.Cell) {
	c.endBend(cell)
	c.cell = cell
	if cell.Slurs() {
		c.voice.Slur(timeline.Slur{Row: int32(c.row), Key: keyOf(cell.Note)})
	}
	if !c.startNote() {
		return
	}
	columnResult := c.startColumn()
	param := cell.Param
	switch cell.Effect {
	case xm.SetPan:
		c.setPan(int(param))
	case xm.SetVolume:
		c.setVolume(int(param))
	case xm.SetEnvelopeTick:
		c.seekEnvelopes(int(param))
	case xm.MultiRetrigger:
		c.startMultiRetrigger(param, columnResult)
	case xm.ExtraFineSlide:
		c.extraFineSlide(nibbles(param))
	case xm.Extended:
		c.startExtended(nibbles(param))
	}
}

func (c *channel) startExtended(kind, x int) {
	switch kind {
	case xm.FineSlideUp:
		c.slide(-4 * int(c.recall(&c.fineUp, uint8(x))))
	case xm.FineSlideDown:
		c.slide(4 * int(c.recall(&c.fineDown, uint8(x))))
	case xm.Glissando:
		c.glissando = x != 0
	case xm.VibratoWave:
		c.wobble.wave = uint8(x)
	case xm.TremoloWave:
		c.tremolo.wave = uint8(x)
	case xm.CoarsePan:
		if c.mod {
			c.setPan(x * rightPan / 15)
		}
	case xm.FineVolumeUp:
		c.moveVolume(int(c.recall(&c.fineLouder, uint8(x))))
	case xm.FineVolumeDown:
		c.moveVolume(-int(c.recall(&c.fineSofter, uint8(x))))
	case xm.NoteCut:
		c.cutAt(x)
	case xm.Retrigger:
		if c.mod && c.cell.Note == xm.NoNote {
			c.retriggerEvery(x)
		}
	}
}

func (c *channel) laterTick() {
	c.continueColumn()
	param := c.cell.Param
	switch c.cell.Effect {
	case xm.Arpeggio:
		c.arpeggio(param)
	case xm.SlideUp:
		c.slide(-4 * int(c.recall(&c.slideUp, param)))
	case xm.SlideDown:
		c.slide(4 * int(c.recall(&c.slideDown, param)))
	case xm.Portamento:
		c.glide()
	case xm.PitchVibrato:
		c.wobble.set(param)
		c.vibrate()
	case xm.PortamentoFade:
		c.glide()
		c.slideVolume(param)
	case xm.VibratoFade:
		c.vibrate()
		c.slideVolume(param)
	case xm.Tremolo:
		c.tremble(param)
	case xm.VolumeSlide:
		c.slideVolume(param)
	case xm.KeyOffAt:
		if c.tick == int(param&31) {
			c.keyOff()
		}
	case xm.PanSlide:
		c.movePan(slideStep(remember(&c.panSlide, param)))
	case xm.MultiRetrigger:
		c.multiRetrigger()
	case xm.Tremor:
		c.stutter(param)
	case xm.Extended:
		switch kind, x := nibbles(param); kind {
		case xm.Retrigger:
			c.retriggerEvery(x)
		case xm.NoteCut:
			c.cutAt(x)
		case xm.NoteDelay:
			c.playDelayed(x)
		}
	}
}

func nibbles(b uint8) (high, low int) { return int(b >> 4), int(b & 0xF) }

// remember returns param, or the last one that was not zero.
func remember(memory *uint8, param uint8) uint8 {
	if param != 0 {
		*memory = param
	}
	return *memory
}

// recall is remember for the effects that have no memory in ProTracker.
func (c *channel) recall(memory *uint8, param uint8) uint8 {
	if c.mod {
		return param
	}
	return remember(memory, param)
}
