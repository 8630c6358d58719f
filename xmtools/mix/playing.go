package mix

import "math"

// playing is a sound that a mixer has started.
type playing struct {
	Stream
	id     ID
	bus    Bus
	volume fader
	// fresh is true until its first frame.
	fresh bool
	// A choked sound is over once its volume has stopped moving.
	choked, over bool
}

// choke fades the sound out, unless an earlier choke will end it sooner. A sound that has not yet been rendered is
// silenced at once.
func (s *playing) choke(fade Frame) {
	if s.fresh {
		s.volume = fader{}
	} else if !s.choked || fade < s.volume.length-s.volume.done {
		s.volume.move(0, fade)
	}
	s.choked = true
}

// mix adds the sound to out. Scratch must be as long.
func (s *playing) mix(out, scratch []float32) {
	s.fresh = false
	if s.volume.moving() {
		n := min(framesIn(out), s.volume.length-s.volume.done)
		faded := scratch[:2*n]
		s.over = s.Render(faded) < n
		s.volume.scale(faded)
		addTo(out[:2*n], faded)
		out = out[2*n:]
	}
	if s.choked && !s.volume.moving() || s.add(out, s.volume.to) < framesIn(out) {
		s.over = true
	}
}

// loudness ranks sounds when one must make way. A passage never does.
func (s *playing) loudness() float32 {
	switch {
	case s.passage != nil && !s.choked:
		return math.MaxFloat32
	case s.voice.wave == nil:
		return 0
	default:
		return s.voice.loudness() * s.volume.to
	}
}
