package itplay

import (
	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// envelope is a place in one of an instrument's envelopes.
type envelope struct {
	// next is one more than the tick last played, and so zero before the first.
	next timeline.Tick
	// One that is not running stays where it is.
	running bool
}

// advance plays a tick. It reports whether the next may differ, and whether it has gone past the last point.
func (e *envelope) advance(shape *it.Envelope, released bool) (moving, over bool) {
	tick, span := shape.After(e.next-1, released), shape.Repeating(released)
	if !span.On() && tick > shape.End() {
		e.next = shape.End() + 1
		return false, true
	}
	e.next = tick + 1
	return span.To-span.From != 1 || tick != span.From, false
}

// rewindEnvelopes goes back to their start. Unless all is set, it leaves those that carry on from note to note.
func (n *note) rewindEnvelopes(all bool) {
	for which := range n.envelopes {
		if all || n.instrument != nil && !n.instrument.Envelopes[which].Carry {
			n.envelopes[which].next = 0
		}
	}
}

// applyEnvelopes plays a tick of the instrument's envelopes and fadeout.
func (c *channel) applyEnvelopes(n *note, b *bend) {
	in := n.instrument
	for which := range n.envelopes {
		e, shape := &n.envelopes[which], &in.Envelopes[which]
		if !e.running && (!shape.Enabled || e.next == 0 || !c.impulse()) || !shape.On() {
			continue
		}
		over := false
		if e.running {
			var moving bool
			moving, over = e.advance(shape, n.wasReleased)
			n.moving = n.moving || moving || n.released != n.wasReleased
		}
		value := shape.At(e.next - 1)
		switch {
		case which == it.VolumeEnvelope:
			b.volume *= value
			n.fading = n.fading || over
			if over && value == 0 {
				n.fade = 0
			}
		case which == it.PanEnvelope:
			b.pan += int(value * float32(min(b.pan, it.RightPan-b.pan)))
		case in.FilterEnvelope:
			c.tuneFilter(n, value)
		default:
			b.period *= ratio(-int(value * pitchEnvelopeRange * stepsInSemitone))
		}
	}
	n.wasReleased = n.released
	if n.fading {
		n.fade = max(n.fade-in.Fadeout, 0)
		b.volume *= float32(n.fade) / it.FullFade
		n.moving = n.moving || in.Fadeout > 0
	}
}

// pitchEnvelopeRange is the semitones by which a pitch envelope can move a note either way.
const pitchEnvelopeRange = 16
