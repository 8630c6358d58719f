package mix

import (
	"math"
	"time"
)

const (
	// roomDecay is the time that the room takes to fall by 60 dB at low pitches.
	roomDecay = 550 * time.Millisecond
	// roomTail is how long the room is kept running after its last input: down by 120 dB.
	roomTail = 2 * roomDecay
	// roomTreble and roomBass bound the room's sound, in hertz. Without its bass a kick stays tight.
	roomTreble, roomBass = 7000, 120
	// roomReturn puts the room 7 dB under a hiss at a full send, and a little closer to a drum.
	roomReturn = 0.35
	diffusion  = 0.6
	// hum is far too small to hear, and keeps decaying values from becoming slow denormals.
	hum = 1e-18

	roomLines = 8
)

// room is a small reverberator: all-pass filters that smear a stroke, feeding a network
// of delay lines that a Hadamard matrix mixes. The dry sound passes through untouched.
type room struct {
	send      fader
	diffusers [3]delay
	lines     [roomLines]delay
	// loss is each line's gain for one trip, and dull the state of its low-pass filter.
	loss, dull [roomLines]float32
	// treble and bass are coefficients of one-pole filters, and rumble the state of the second.
	treble, bass, rumble float32
	// ringing counts down from tail after the last input.
	ringing, tail Frame
}

type delay struct {
	past []float32
	at   int
}

func (d *delay) oldest() float32 { return d.past[d.at] }

func (d *delay) push(v float32) {
	d.past[d.at] = v
	d.at++
	if d.at == len(d.past) {
		d.at = 0
	}
}

func newRoom(rate Rate) room {
	line := func(ms float64) delay { return delay{past: make([]float32, int(ms*float64(rate)/1000)|1)} }
	pole := func(hertz float64) float32 { return float32(1 - math.Exp(-2*math.Pi*hertz/float64(rate))) }
	r := room{treble: pole(roomTreble), bass: pole(roomBass), tail: rate.Frames(roomTail, 1)}
	for i, ms := range [...]float64{1.3, 3.1, 4.9} {
		r.diffusers[i] = line(ms)
	}
	// The lengths share no small ratio, so that echoes do not pile up into a pitch.
	for i, ms := range [roomLines]float64{9.7, 12.7, 16.3, 19.9, 24.1, 28.3, 33.7, 39.7} {
		r.lines[i] = line(ms)
		r.loss[i] = float32(math.Pow(1000, -ms/float64(roomDecay.Milliseconds())) / math.Sqrt(roomLines))
	}
	return r
}

// awake reports whether process has anything to do when the bus is silent.
func (r *room) awake() bool { return r.ringing > 0 || r.send.moving() }

// process adds the room to interleaved frames.
func (r *room) process(frames []float32) {
	for ; len(frames) >= 2 && (r.send.to > 0 || r.awake()); frames = frames[2:] {
		in := (frames[0] + frames[1]) * r.send.next()
		if in != 0 {
			r.ringing = r.tail
		}
		if r.ringing > 0 {
			r.ringing--
			wet := r.reflect(r.diffuse(in))
			frames[0] += wet.left
			frames[1] += wet.right
		}
	}
}

func (r *room) diffuse(in float32) float32 {
	r.rumble += r.bass * (in + hum - r.rumble)
	in = in - r.rumble + hum
	for i := range r.diffusers {
		d := &r.diffusers[i]
		old := d.oldest()
		fed := in + diffusion*old
		d.push(fed)
		in = old - diffusion*fed
	}
	return in
}

func (r *room) reflect(in float32) stereo {
	var v [roomLines]float32
	for i := range v {
		r.dull[i] += r.treble * (r.lines[i].oldest()*r.loss[i] - r.dull[i])
		v[i] = r.dull[i]
	}
	for span := 1; span < roomLines; span *= 2 {
		for i := range v {
			if i&span == 0 {
				v[i], v[i|span] = v[i]+v[i|span], v[i]-v[i|span]
			}
		}
	}
	for i := range v {
		r.lines[i].push(v[i] + in)
	}
	// Rows of the matrix are orthogonal, so the two sides are uncorrelated.
	return stereo{v[1], v[2]}.times(roomReturn)
}

// RoomResponse returns the room's impulse response at a full send, as interleaved stereo for a convolver.
func RoomResponse(rate Rate) []float32 {
	r, frames := newRoom(rate), make([]float32, 2*rate.Frames(roomDecay, 1))
	r.send.to, frames[0], frames[1] = 1, 1, 1
	r.process(frames)
	frames[0], frames[1] = frames[0]-1, frames[1]-1
	return frames
}
