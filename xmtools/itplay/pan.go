package itplay

import "drumhero/xmtools/it"

// panState is what the pan effects keep from tick to tick.
type panState struct {
	// An instrument's pan lasts for its own notes in Impulse Tracker. While it does, the channel's is set aside.
	setAside      bool
	ownPan        int
	ownSurround   bool
	panbrello     oscillator
	panSlideParam uint8
	// panbrelloHeight stays as the effect left it until the next note or pan.
	panbrelloHeight int
}

func clampPan(pan int) int { return min(max(pan, 0), it.RightPan) }

// panOf returns a sample's own pan or else its instrument's, or it.Unset. The instrument may be nil.
func panOf(in *it.Instrument, s *it.Sample) int {
	if s.Pan == it.Unset && in != nil {
		return in.Pan
	}
	return s.Pan
}

// separation returns how far an instrument, which may be nil, moves a key to the right.
func separation(in *it.Instrument, key int) int {
	if in == nil {
		return 0
	}
	return (key - in.PanCenter) * in.PanSeparation / 2
}

// panForNote places a note as Impulse Tracker does.
func (c *channel) panForNote(t target) {
	n := &c.note
	if c.setAside {
		n.pan, n.surround = c.ownPan, c.ownSurround
	}
	c.setAside, c.ownPan, c.ownSurround = true, n.pan, n.surround
	if pan := panOf(t.instrument, t.sample); pan != it.Unset {
		n.pan, n.surround = pan, false
	}
	n.pan = clampPan(n.pan + separation(t.instrument, int(c.key)))
}

func (c *channel) setPan(pan int) {
	n := &c.note
	n.pan, n.sudden, c.setAside = pan, true, false
	if c.impulse() || c.cell.Effect == it.SetPan {
		n.surround = false
	}
	if c.impulse() {
		n.panSwing, c.panbrelloHeight = 0, 0
	}
}

func (c *channel) slidePan(param uint8, first bool) {
	if step := slideStep(remember(&c.panSlideParam, param), first); step != 0 {
		c.note.pan, c.setAside = clampPan(c.note.pan-4*step), false
	}
}

func (n *note) swungPan() int { return clampPan(n.pan + n.panSwing) }

// bentPan plays a tick of the cell's panbrello. A random one holds each value for as many ticks as its speed.
func (c *channel) bentPan() int {
	o := &c.panbrello
	switch {
	case c.cell.Effect != it.Panbrello:
		if c.panbrelloHeight == 0 || !c.impulse() {
			return c.note.swungPan()
		}
	case o.wave != randomWave:
		c.panbrelloHeight = c.height(o)
		o.phase += o.speed
	default:
		if o.phase == 0 || o.phase >= o.speed {
			c.panbrelloHeight, o.phase = c.height(o), 0
		}
		o.phase++
	}
	return clampPan(c.note.swungPan() + (c.panbrelloHeight*o.depth+2)/8)
}

// sides returns the gains for a pan. Impulse Tracker keeps a note in surround in the middle.
func (p *performance) sides(n *note, pan int) (left, right float32) {
	switch {
	case !p.impulse():
		pan = clampPan(pan + separation(n.instrument, int(n.key)))
	case n.surround:
		pan = it.MiddlePan
	}
	toLeft, toRight := it.RightPan-pan, pan
	if p.SoftPan {
		toLeft, toRight = min(toLeft, it.MiddlePan), min(toRight, it.MiddlePan)
	}
	return float32(toLeft) / it.RightPan, float32(toRight) / it.RightPan
}
