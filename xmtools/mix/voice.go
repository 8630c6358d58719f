package mix

import (
	"time"

	"drumhero/xmtools/timeline"
)

// voice is a head under the controls of a song's voice, or of a held note.
type voice struct {
	head
	pace
	song *timeline.Song
	// now is the frame about to be played and due that of the next change, on pace.frame's count.
	now, due Frame
	// The voice starts to fade out on the frame cut. It is then dying for fade frames, and afterwards over. settling is
	// true once it has played to the end of its sample.
	cut, fade             Frame
	settling, dying, over bool
	surround              bool
	// release is the frame on which it leaves a sustain loop.
	release Frame
	// controls are those still to come, timed from start.
	controls []timeline.Control
	start    timeline.Tick
}

// writtenVoice returns a song's voice, ready to play its first frame.
func (b *Bank) writtenVoice(id timeline.VoiceID, p pace) voice {
	written := &b.song.Voices[id]
	at, cut := position(written.Offset)*oneFrame, p.frame(b.song, written.Cut)
	v := b.voiceFrom(written, written.Controls, written.Start, at, cut, p)
	if int(written.Cut) == len(b.song.Times)-1 {
		v.fade = p.rate.Frames(SongTail, 1)
	}
	return v
}

// voiceFrom returns a voice that begins on a tick at a position, under the first of controls.
func (b *Bank) voiceFrom(
	written *timeline.Voice, controls []timeline.Control, tick timeline.Tick, at position, cut Frame, p pace,
) voice {
	v := voice{pace: p, song: b.song, now: p.frame(b.song, tick), cut: cut, fade: p.fall}
	v.controls, v.start, v.surround = controls[1:], written.Start, written.Surround
	v.begin(b.wave(written.Sound), at, controls[0])
	if v.wave.released != nil && written.Released < written.End {
		v.release = p.frame(b.song, written.Released)
	}
	v.schedule()
	return v
}

// uncutVoice returns a voice that, unless its sample loops, is not stopped by what stops it in the song.
func (b *Bank) uncutVoice(id timeline.VoiceID, p pace) voice {
	const standstill = 100 // frames a second, at which a sample would all but never run out
	written := &b.song.Voices[id]
	if b.wave(written.Sound).loop > 0 || written.Controls[len(written.Controls)-1].Rate < standstill {
		return b.writtenVoice(id, p)
	}
	return b.voiceFrom(written, written.Controls, written.Start, position(written.Offset)*oneFrame, forever, p)
}

// begin starts a wave. A drum that starts from its beginning does not ramp in, and so stays sharp.
func (v *voice) begin(w *wave, at position, first timeline.Control) {
	v.wave, v.at, v.release = w, w.wrap(at), forever
	first.Glide = 0
	v.obey(first, 0)
	if at == 0 && w.struck {
		v.length = 0
	}
	v.over = v.ranOut()
}

// obey takes up a control. If it glides, it does so for the given frames.
func (v *voice) obey(c timeline.Control, glide Frame) {
	if v.settling {
		return
	}
	v.tune(float64(c.Rate) * v.pitch / float64(v.rate))
	v.filter.tune(c, v.rate)
	ramp := glide
	if c.Glide == 0 {
		ramp = v.fall
		if now := v.gain(); c.Left > now.left || c.Right > max(now.right, -now.right) {
			ramp = v.rise
		}
	}
	to := stereo{c.Left, c.Right}
	if v.surround {
		to.right = -to.right
	}
	if to != v.to {
		v.glide(to, ramp)
	}
}

// moved accounts for frames that the head has passed.
func (v *voice) moved(frames Frame) {
	v.now += frames
	if !v.ranOut() {
		return
	}
	last := v.last()
	v.over = last == stereo{}
	if !v.over {
		v.wave = settlingWave()
		v.at = 0
		v.filter = filter{}
		v.settling = true
		v.from, v.to = v.from.scaled(last), v.to.scaled(last)
		v.tune(settlingRate / float64(v.rate))
	}
}

func (v *voice) schedule() {
	v.due = min(v.cut, v.release)
	if len(v.controls) > 0 {
		v.due = min(v.due, v.frame(v.song, v.start+v.controls[0].After))
	}
}

// change carries out what is due now.
func (v *voice) change() {
	switch {
	case v.dying:
		v.over = true
	case v.now >= v.cut:
		v.glide(stereo{}, v.fade)
		v.dying, v.due = true, v.now+v.fade
	case v.now >= v.release:
		v.leaveSustain()
		v.release = forever
		v.schedule()
	default:
		c := v.controls[0]
		arrival := min(v.start+c.After+timeline.Tick(c.Glide), timeline.Tick(len(v.song.Times)-1))
		v.obey(c, v.frame(v.song, arrival)-v.now)
		v.controls = v.controls[1:]
		v.schedule()
	}
}

// cutBy brings the cut forward to a frame, with a fade of its own, if it would be later.
func (v *voice) cutBy(frame, fade Frame) {
	if frame < v.cut {
		v.cut, v.fade, v.due = frame, fade, min(v.due, frame)
	}
}

// keepTo confines a voice that has not begun to a stretch of song time from its start. Zero is no bound.
func (v *voice) keepTo(from, to time.Duration) {
	start := v.song.Times[v.start]
	if to > 0 {
		v.cutBy(v.rate.Frames(start+to, v.speed), v.seam())
	}
	if from > 0 {
		v.seek(v.rate.Frames(start+from, v.speed))
		for !v.over && v.now >= v.due {
			v.change()
		}
		gain := v.to
		v.to, v.length = stereo{}, 0
		v.glide(gain, v.seam())
	}
}

// seek moves on to a frame, leaving the voice just as playing would have.
func (v *voice) seek(to Frame) {
	for !v.over && v.now < to {
		if v.now >= v.due {
			v.change()
			continue
		}
		until := min(to, v.due)
		if v.filter.on() {
			audibleFrom := to - v.rate.Frames(filterMemory, 1)
			if v.now >= audibleFrom {
				v.playUnheard(until)
				continue
			}
			until = min(until, audibleFrom)
		}
		v.moved(v.skip(until - v.now))
	}
}

// playUnheard plays some of the way to a frame, for the sake of the filter's memory.
func (v *voice) playUnheard(until Frame) {
	var scratch [2 * 256]float32
	v.moved(v.head.add(scratch[:2*min(until-v.now, framesIn(scratch[:]))], 1))
}

// add mixes into out at a volume and returns the number of frames before the voice was over.
func (v *voice) add(out []float32, volume float32) Frame {
	first, end := v.now, v.now+framesIn(out)
	for !v.over && v.now < end {
		if v.now >= v.due {
			v.change()
			continue
		}
		v.moved(v.head.add(out[2*(v.now-first):2*(min(end, v.due)-first)], volume))
	}
	return v.now - first
}

// loudness is a rough measure of what would be lost with the voice, for which a one-shot is taken to decay.
func (v *voice) loudness() float32 {
	if v.over {
		return 0
	}
	gain := max(v.to.left, -v.to.left) + max(v.to.right, -v.to.right)
	if v.wave.loop == 0 {
		gain *= 1 - float32(v.at)/float32(v.wave.end)
	}
	return gain
}
