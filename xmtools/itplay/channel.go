package itplay

import (
	"math/rand/v2"

	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// channel plays one column of the patterns.
type channel struct {
	*performance
	index  int
	random *rand.Rand
	// note is the one that effects act on. Background holds earlier ones that still sound, and spare those that are over.
	note              note
	background, spare []*note

	// Where the song is. Tick counts within the row, and starts again in each repeat of a row delay.
	cell        it.Cell
	row         int
	now         timeline.Tick
	tick, speed int
	repeating   bool
	// delay is the tick on which the cell's note is played.
	delay int
	// lastParam is Scream Tracker's one memory for most effects.
	lastParam uint8

	keyboardState
	pitchState
	volumeState
	panState
	specialState
	retriggerState
}

func newChannel(p *performance, index int) *channel {
	start := p.Channels[index]
	c := &channel{performance: p, index: index, random: rand.New(rand.NewPCG(1, uint64(index)))}
	c.note = note{
		draft: p.recorder.Draft(), channelVolume: start.Volume, pan: start.Pan, surround: start.Surround,
		cutoff: it.OpenCutoff, fade: it.FullFade,
	}
	c.hasKey = c.impulse()
	return c
}

func (p *performance) impulse() bool { return p.Tracker == it.Impulse }

func (c *channel) playRow(row int) {
	r, last := &c.route.rows[row], c.cell
	c.cell = c.Patterns[r.Pattern].Cell(int(r.Row), c.index)
	// The row after an effect may have a vibrato or a tremolo to end.
	if c.cell == (it.Cell{}) && last.Effect == 0 && last.Column <= it.ColumnPan && c.still(row, r.Start) {
		return
	}
	c.row = row
	c.now = r.Start
	c.tick = 0
	c.speed = int(r.Speed)
	c.repeating = false
	c.recallParam(last)
	ongoing := goesOn(c.cell)
	for end, first := c.route.rowEnd(row), true; c.now < end; first = false {
		if ongoing || first {
			c.playCell()
		}
		c.sound()
		c.now++
		c.tick++
		if c.tick == c.speed {
			c.tick, c.repeating = 0, true
		}
		if !ongoing && c.still(row, c.now) {
			return
		}
	}
}

// goesOn reports whether a cell may do something after its first tick.
func goesOn(cell it.Cell) bool {
	switch cell.Effect {
	case 0, it.SetSpeed, it.Jump, it.Break, it.SetTempo, it.SetChannelVolume, it.SampleOffset, it.SetPan:
		return cell.Column > it.ColumnFineDown
	}
	return true
}

// still reports whether, without an effect, the rest of a row would sound as the last tick did.
func (c *channel) still(row int, now timeline.Tick) bool {
	fading := c.route.fading[row]
	for _, n := range c.background {
		if fading || n.moving || !n.draft.Sounding(now) {
			return false
		}
	}
	return !fading && !c.note.moving || !c.note.draft.Sounding(now)
}

// recallParam fills in the cell's parameter where the memory is not the effect's own, and finds its delay.
func (c *channel) recallParam(last it.Cell) {
	cell := &c.cell
	if c.Tracker == it.ScreamTracker {
		c.slideFromArpeggio(last)
		param := remember(&c.lastParam, cell.Param)
		switch cell.Effect {
		case it.VolumeSlide, it.PitchDown, it.PitchUp, it.Tremor, it.Arpeggio, it.VibratoSlide, it.PortamentoSlide,
			it.Retrigger, it.Tremolo, it.Special:
			cell.Param = param
		}
	}
	c.delay = 0
	if cell.Effect != it.Special {
		return
	}
	cell.Param = remember(&c.lastSpecial, cell.Param)
	if kind, x := digits(cell.Param); kind == it.NoteDelay {
		c.delay = c.ticksOf(x)
	}
}

// ticksOf returns the tick of a note cut or a note delay. Scream Tracker never reaches one of nothing.
func (c *channel) ticksOf(x int) int {
	switch {
	case x > 0:
		return x
	case c.Tracker == it.ScreamTracker:
		return c.speed
	}
	return 1
}

// playCell carries out one tick of the cell.
func (c *channel) playCell() {
	if c.delay >= c.speed {
		if c.impulse() && c.cell.Instrument != 0 {
			c.waiting = c.cell.Instrument
		}
		return
	}
	if c.tick < c.delay && !c.repeating {
		return
	}
	// A delayed note is struck again in each repeat of its row.
	first := c.tick == c.delay
	if first && (!c.repeating || c.delay > 0) {
		c.playNote()
	}
	c.playColumn(first)
	c.playEffect(first)
}

func (c *channel) playColumn(first bool) {
	switch amount := c.cell.Amount; c.cell.Column {
	case it.ColumnFineUp, it.ColumnFineDown, it.ColumnSlideUp, it.ColumnSlideDown:
		c.slideVolumeColumn(first)
	case it.ColumnPitchDown:
		c.slidePitchEvenly(-1, 4*amount, first)
	case it.ColumnPitchUp:
		c.slidePitchEvenly(1, 4*amount, first)
	case it.ColumnPortamento:
		c.portamento([...]uint8{0, 1, 4, 8, 16, 32, 64, 96, 128, 255}[amount], first)
	}
}

func (c *channel) playEffect(first bool) {
	switch param := c.cell.Param; c.cell.Effect {
	case it.VolumeSlide:
		c.slideVolume(param, first)
	case it.PitchDown:
		c.slidePitch(-1, param, first)
	case it.PitchUp:
		c.slidePitch(1, param, first)
	case it.Portamento:
		c.portamento(param, first)
	case it.PitchVibrato:
		c.vibrate(param, 4)
	case it.FineVibrato:
		c.vibrate(param, 1)
	case it.VibratoSlide:
		c.slideVolume(param, first)
		c.vibrate(0, 4)
	case it.PortamentoSlide:
		c.slideVolume(param, first)
		c.portamento(0, first)
	case it.Tremor:
		c.tremor(param)
	case it.Arpeggio:
		remember(&c.arpeggio, param)
	case it.SetChannelVolume:
		c.setChannelVolume(int(param))
	case it.ChannelVolumeSlide:
		c.slideChannelVolume(param, first)
	case it.SampleOffset:
		c.offsetSample(param)
	case it.PanSlide:
		c.slidePan(param, first)
	case it.Retrigger:
		c.retrigger(param)
	case it.Tremolo:
		c.setTremolo(param)
	case it.Special:
		c.special(digits(param))
	case it.SetPan:
		c.setPan(int(param))
	case it.Panbrello:
		c.panbrello.set(param, 1)
	case it.RunMacro, it.SmoothMacro:
		c.runMacro(param, first)
	}
}

// sound records one tick of each of the channel's notes.
func (c *channel) sound() {
	n := &c.note
	bent := bend{period: c.bentPeriod(), volume: c.bentVolume(), pan: c.bentPan()}
	if n.draft.Sounding(c.now) {
		c.record(n, bent)
	}
	if len(c.background) > 0 {
		c.soundBackground()
	}
}

// finish ends every note with the song.
func (c *channel) finish() {
	for _, n := range c.background {
		n.draft.End(c.route.end())
	}
	c.note.draft.End(c.route.end())
}

func digits(b uint8) (high, low int) { return int(b >> 4), int(b & 0xF) }

// remember returns param, or the last one that was not zero.
func remember(memory *uint8, param uint8) uint8 {
	if param != 0 {
		*memory = param
	}
	return *memory
}

// slideStep reads a slide's parameter for one tick. Its first digit goes up and its second down, on all
// but the first tick. An F in the other place makes it a fine slide, which acts on the first tick alone.
func slideStep(param uint8, first bool) int {
	switch up, down := digits(param); {
	case up == 0 || down == 0:
		if !first {
			return up - down
		}
	case down == 0xF && first:
		return up
	case up == 0xF && first:
		return -down
	}
	return 0
}
