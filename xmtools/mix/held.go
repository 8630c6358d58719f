package mix

import (
	"time"

	"drumhero/xmtools/timeline"
)

const (
	// A looped note that would still sound longestRelease ticks after its release relies, in its song,
	// on the next note to stop it. Played live it would hang, so it is damped over dampingTime.
	longestRelease = 500
	dampingTime    = 250 * time.Millisecond
)

// heldNote drives a voice from an instrument, a tick at a time, in place of a song's controls.
// The zero heldNote drives nothing.
type heldNote struct {
	player timeline.Player
	// tick is the length of a tick, and next is the voice's frame on which the next tick is due.
	tick, next Frame
	released   bool
	damper     fader
}

// heldStream returns a note whose ticks are as long as the song's are on average.
func (b *Bank) heldStream(instrument int, note timeline.Key, p pace) Stream {
	var s Stream
	sound, ok := s.held.player.NoteOn(b.song, instrument, note)
	if !ok {
		return Stream{}
	}
	const usualTick = 20 * time.Millisecond
	tick := usualTick
	if ticks := len(b.song.Times) - 1; ticks > 0 {
		tick = b.song.Duration() / time.Duration(ticks)
	}
	s.held.tick = max(p.rate.Frames(tick, p.speed), 1)
	s.held.next, s.held.damper.to = s.held.tick, 1
	s.voice = voice{pace: p, due: forever, cut: forever}
	s.voice.begin(b.wave(sound), 0, s.held.player.Next())
	return s
}

// release takes effect at once, rather than on the next tick.
func (k *heldNote) release(v *voice) {
	if k.tick == 0 || k.released {
		return
	}
	k.player.Release()
	k.released, k.next = true, v.now
	v.leaveSustain()
	if v.wave.loop > 0 && hangs(k.player) {
		k.damper.move(0, v.rate.Frames(dampingTime, 1))
	}
}

// hangs plays a copy of a released note to see whether it ends.
func hangs(p timeline.Player) bool {
	for range longestRelease {
		p.Next()
		if p.Done() {
			return false
		}
	}
	return true
}

// add mixes the voice into out at a volume and returns the number of frames before it was over.
func (k *heldNote) add(v *voice, out []float32, volume float32) Frame {
	first, end := v.now, v.now+framesIn(out)
	for !v.over && v.now < end {
		if v.now >= k.next {
			k.advance(v)
		}
		v.add(out[2*(v.now-first):2*(min(end, k.next)-first)], volume)
	}
	return v.now - first
}

func (k *heldNote) advance(v *voice) {
	c, damping := k.player.Next(), k.damper.value()
	k.damper.skip(k.tick)
	k.next += k.tick
	if k.player.Done() || damping == 0 {
		v.cutBy(v.now, v.fall)
		k.next = forever
		return
	}
	c.Left, c.Right = c.Left*damping, c.Right*damping
	if damping < 1 {
		c.Glide = 1
	}
	v.obey(c, k.tick)
}
