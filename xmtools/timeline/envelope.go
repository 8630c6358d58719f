package timeline

// Envelope shapes a value over a note's ticks, in straight lines between points. With no points it is off.
type Envelope struct {
	// Points are in order of their ticks.
	Points []Point
	// Sustain repeats until the note is released, and Loop from then on.
	Loop, Sustain Span
}

// Point is a corner of an envelope.
type Point struct {
	Tick  Tick
	Value float32
}

// Span is a stretch of an envelope that repeats: tick From is played in place of tick To.
// A span of one tick holds the envelope still. The zero Span is off.
type Span struct {
	From, To Tick
}

// On reports whether there is anything to repeat.
func (s Span) On() bool { return s.To > s.From }

// On reports whether the envelope has any effect.
func (e *Envelope) On() bool { return len(e.Points) > 0 }

// End returns the tick of the last point, whose value holds from then on. The envelope must be on.
func (e *Envelope) End() Tick { return e.Points[len(e.Points)-1].Tick }

// At returns the value on a tick. The envelope must be on.
func (e *Envelope) At(tick Tick) float32 {
	before := e.Points[0]
	for _, next := range e.Points {
		if next.Tick > tick {
			if next.Tick == before.Tick {
				break
			}
			return before.Value + (next.Value-before.Value)*float32(tick-before.Tick)/float32(next.Tick-before.Tick)
		}
		before = next
	}
	return before.Value
}

// Repeating returns the span that is in force, which may be off.
func (e *Envelope) Repeating(released bool) Span {
	if e.Sustain.On() && !released {
		return e.Sustain
	}
	return e.Loop
}

// After returns the tick that is played after another.
func (e *Envelope) After(tick Tick, released bool) Tick {
	span := e.Repeating(released)
	if span.On() && tick+1 >= span.To {
		return span.From
	}
	return tick + 1
}
