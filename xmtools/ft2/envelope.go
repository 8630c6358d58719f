package ft2

import "drumhero/xmtools/xm"

// envelopeUnit is how much finer an envelope's level is than its points' values.
const envelopeUnit = 256

// envelope is a place in an xm.Envelope. Like FastTracker 2 it acts only on the very tick of the point
// that it is heading for, and songs depend on what follows from that.
type envelope struct {
	shape *xm.Envelope // nil if it is off
	// tick is the last one played, and next is the point ahead.
	tick, next   int
	level, slope int
}

// use changes the shape and keeps the place.
func (e *envelope) use(shape *xm.Envelope) {
	e.shape = nil
	if shape.On && len(shape.Points) > 0 {
		e.shape = shape
	}
}

func (e *envelope) restart() {
	if e.shape != nil {
		e.tick, e.next = e.shape.Points[0].Tick-1, 0
		e.level, e.slope = e.shape.Points[0].Value*envelopeUnit, 0
	}
}

// waiting reports whether the point ahead has gone by: the envelope is sustained, or over.
func (e *envelope) waiting() bool {
	return e.next >= len(e.shape.Points) || e.tick >= e.shape.Points[e.next].Tick
}

// still reports whether advancing would change nothing.
func (e *envelope) still() bool { return e.shape == nil || e.slope == 0 && e.waiting() }

// resume lets a sustained envelope go on.
func (e *envelope) resume() {
	if e.next < len(e.shape.Points) {
		e.tick = min(e.tick, e.shape.Points[e.next].Tick-1)
	}
}

func (e *envelope) advance(released bool) {
	e.tick++
	if e.next < len(e.shape.Points) && e.tick == e.shape.Points[e.next].Tick {
		// Other trackers draw a step as two points on one tick. A loop of them must not go on for ever.
		for range e.shape.Points {
			if !e.reach(released) || !e.waiting() {
				break
			}
		}
		return
	}
	e.level += e.slope
	if e.level < 0 || e.level > xm.FullVolume*envelopeUnit {
		e.level, e.slope = min(max(e.level, 0), xm.FullVolume*envelopeUnit), 0
	}
}

// reach arrives at the point ahead, and reports whether it has set off for another.
func (e *envelope) reach(released bool) bool {
	s, at := e.shape, e.next
	// A loop that ends on the sustain point lasts only while the key is down.
	escaped := s.Sustained && at == s.Sustain && released
	if s.Looped && at == s.LoopEnd && !escaped && s.LoopStart < len(s.Points) {
		at = s.LoopStart
		e.tick = s.Points[at].Tick
	}
	e.level, e.slope = s.Points[at].Value*envelopeUnit, 0
	if held := s.Sustained && at == s.Sustain && !released; held || at+1 == len(s.Points) {
		return false
	}
	e.head(at)
	return true
}

// head sets off from a point toward the one after it.
func (e *envelope) head(from int) {
	a, b := e.shape.Points[from], e.shape.Points[from+1]
	e.next, e.slope = from+1, 0
	if b.Tick > a.Tick {
		e.slope = (b.Value - a.Value) * envelopeUnit / (b.Tick - a.Tick)
	}
}

// seek makes tick the next to be played.
func (e *envelope) seek(tick int) {
	if e.shape == nil {
		return
	}
	points, at := e.shape.Points, 0
	for at+1 < len(points) && points[at+1].Tick <= tick {
		at++
	}
	e.tick, e.next = tick-1, at
	e.level, e.slope = points[at].Value*envelopeUnit, 0
	if past := tick - points[at].Tick; past > 0 && at+1 < len(points) {
		e.head(at)
		e.level += e.slope * (past - 1)
	}
}
