package itplay

import "drumhero/xmtools/it"

// volumeState is what the volume effects keep from tick to tick.
type volumeState struct {
	tremolo oscillator
	// tremorCount is the ticks played of a tremor's cycle, and muted reports that it is in its silent part.
	tremorCount int
	muted       bool

	volumeSlide, columnSlide, channelSlide, tremorTimes uint8
}

func clampVolume(v int) int { return min(max(v, 0), it.FullVolume) }

// levelOf returns the gain that a sample's and its instrument's global volumes come to. The instrument may be nil.
func levelOf(in *it.Instrument, s *it.Sample) float32 {
	level := float32(s.GlobalVolume) / it.FullVolume
	if in != nil {
		level *= float32(in.GlobalVolume) / it.FullGlobalVolume
	}
	return level
}

func (c *channel) setVolume(v int) { c.note.volume, c.note.sudden = clampVolume(v), true }

func (c *channel) moveVolume(by int) { c.note.volume = clampVolume(c.note.volume + by) }

func (c *channel) slideVolume(param uint8, first bool) {
	param = remember(&c.volumeSlide, param)
	up, down := digits(param)
	even := up == 0 || down == 0
	if !c.impulse() && !even && up != 0xF && down != 0xF {
		// Told to go both ways, the other trackers go down.
		param, up, even = param&0xF, 0, true
	}
	// The fastest slides act on the first tick too.
	if even && (c.FastSlides || up+down == 0xF) {
		first = false
	}
	c.moveVolume(slideStep(param, first))
}

func (c *channel) slideVolumeColumn(first bool) {
	amount, kind := int(remember(&c.columnSlide, c.cell.Amount)), c.cell.Column
	if kind == it.ColumnFineDown || kind == it.ColumnSlideDown {
		amount = -amount
	}
	fine := kind == it.ColumnFineDown || kind == it.ColumnFineUp
	if !fine && c.Tracker == it.ModPlug {
		c.volumeSlide = uint8(max(amount<<4, -amount)) // It leaves the slide in the effect's memory.
	}
	if fine && first && !c.repeating || !fine && !first {
		c.moveVolume(amount)
	}
}

func (c *channel) setChannelVolume(v int) {
	if v <= it.FullVolume {
		c.note.channelVolume, c.note.sudden = v, true
	}
}

func (c *channel) slideChannelVolume(param uint8, first bool) {
	c.note.channelVolume = clampVolume(c.note.channelVolume + slideStep(remember(&c.channelSlide, param), first))
}

func (c *channel) setTremolo(param uint8) {
	if c.Tracker == it.ScreamTracker {
		c.tremolo.speed, c.tremolo.depth = 0, 0 // It remembers only whole parameters.
	}
	c.tremolo.set(param, 4)
}

// tremor plays a tick of a cycle of so many ticks on and so many off. With old effects each is one longer.
func (c *channel) tremor(param uint8) {
	on, off := digits(remember(&c.tremorTimes, param))
	if c.OldEffects {
		on, off = on+1, off+1
	}
	on, off = max(on, 1), max(off, 1)
	if c.tremorCount >= on+off {
		c.tremorCount = 0
	}
	c.muted, c.note.sudden = c.tremorCount >= on, true
	if c.note.draft.Sounding(c.now) {
		c.tremorCount++
	}
}

// bentVolume plays a tick of the cell's tremolo or tremor.
func (c *channel) bentVolume() float32 {
	volume := float32(c.note.volume)
	switch c.cell.Effect {
	case it.Tremor:
		if c.muted {
			return 0
		}
	case it.Tremolo:
		if volume > 0 || c.impulse() {
			volume += float32(c.height(&c.tremolo)*c.tremolo.depth) / (2 * crest)
		}
		if c.tick > 0 || !c.OldEffects {
			c.tremolo.advance()
		}
		return min(max(volume, 0), it.FullVolume)
	}
	return volume
}
