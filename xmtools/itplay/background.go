package itplay

import (
	"cmp"
	"slices"

	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// mostInBackground bounds the notes that one channel leaves sounding. Impulse Tracker has 256 for all
// its channels and drops the quietest, and songs rely on that to be rid of notes that never end.
const mostInBackground = 64

// makeWay carries out the duplicate check and the new-note action, before a note is struck.
func (c *channel) makeWay(coming target, key timeline.Key) {
	n := &c.note
	for _, old := range c.background {
		c.checkDuplicate(old, coming, key)
	}
	c.checkDuplicate(n, coming, key)
	if n.instrument == nil || n.onNewNote == it.Cut || n.volume == 0 || !n.draft.Sounding(c.now) {
		n.draft.End(c.now)
		return
	}
	if len(c.background) == mostInBackground {
		quietest := slices.MinFunc(c.background, func(a, b *note) int { return cmp.Compare(a.gain, b.gain) })
		quietest.cut(c.now)
		c.dropFinished()
	}
	old := c.spareNote()
	unused := old.draft
	*old = *n
	n.draft = unused
	old.moving = true
	old.apply(old.onNewNote, c.now)
	c.background = append(c.background, old)
}

func (c *channel) checkDuplicate(n *note, coming target, key timeline.Key) {
	if n.instrument == nil || n.instrument != coming.instrument {
		return
	}
	switch check := n.instrument.DuplicateCheck; {
	case check == it.SameInstrument,
		check == it.SameSample && n.sample == coming.sample,
		check == it.SameKey && n.key == key:
		n.apply(n.instrument.Duplicate, c.now)
	}
}

func (c *channel) spareNote() *note {
	last := len(c.spare) - 1
	if last < 0 {
		return &note{draft: c.recorder.Draft()}
	}
	n := c.spare[last]
	c.spare = c.spare[:last]
	return n
}

func (c *channel) soundBackground() {
	fading := c.route.fading[c.row]
	for _, n := range c.background {
		if (n.moving || fading) && n.draft.Sounding(c.now) {
			c.record(n, bend{period: n.period, volume: float32(n.volume), pan: n.swungPan()})
		}
	}
	c.dropFinished()
}

// dropFinished forgets the notes in the background that are over.
func (c *channel) dropFinished() {
	kept := c.background[:0]
	for _, n := range c.background {
		if n.draft.Sounding(c.now) {
			kept = append(kept, n)
			continue
		}
		// Nothing stops one whose sample has run out, so it may last twice as long when it is played lower.
		n.draft.End(min(2*c.now-n.start, c.route.end()))
		c.spare = append(c.spare, n)
	}
	c.background = kept
}
