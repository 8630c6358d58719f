package listen

import (
	"iter"
	"math"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
)

// hopFrames is how often the bands are measured: about every 10 ms.
const hopFrames = 512

// A band is the part of the spectrum whose sudden rise stands for a drum.
type band struct {
	lane      chart.Lane
	low, high float64 // in hertz
	// least is the share of the music's level that the band must reach.
	least float32
}

var bands = [...]band{
	{chart.Kick, 35, 110, 0.3},
	{chart.Snare, 900, 3500, 0.14},
	{chart.HiHat, 9000, 20000, 0.02},
}

// A detector finds drum strokes in any music, well enough for lights: a bass note may pass for a kick.
type detector struct {
	meters [len(bands)]meter
	frames int
}

// A meter follows one band.
type meter struct {
	// above holds two one-pole filters that take out what is above the band, and below two for what is below it.
	above, below [2]float32
	// power is summed over this hop. last is the height of the one before, in which a stroke may have just begun,
	// and recent the height of those before that, falling away.
	power, last, recent float32
	// rest counts the hops in which a stroke is still rising, and so no new one.
	rest int
}

// strokes takes in at most hopFrames of music at a level, and yields each stroke's drum and velocity.
func (d *detector) strokes(block []float32, level float32) iter.Seq2[chart.Lane, uint8] {
	for i := range bands {
		d.meters[i].filter(block, bands[i])
	}
	d.frames += len(block)
	return func(yield func(chart.Lane, uint8) bool) {
		if d.frames < hopFrames*3/4 {
			return
		}
		frames := d.frames
		d.frames = 0
		for i, b := range bands {
			velocity := d.meters[i].measure(frames, b.least*level)
			if velocity > 0 && !yield(b.lane, velocity) {
				return
			}
		}
	}
}

func (m *meter) filter(block []float32, b band) {
	pole := func(hertz float64) float32 { return float32(1 - math.Exp(-2*math.Pi*hertz/float64(audio.MonitorRate))) }
	low, high := pole(b.low), pole(b.high)
	for _, v := range block {
		v += 1e-9 // Filters that fall to zero through ever smaller numbers are slow.
		for i := range 2 {
			m.above[i] += (v - m.above[i]) * high
			m.below[i] += (m.above[i] - m.below[i]) * low
			v = m.above[i] - m.below[i]
		}
		m.power += v * v
	}
}

// measure ends a hop, and returns the velocity of the stroke that began in it, or 0.
func (m *meter) measure(frames int, least float32) (velocity uint8) {
	const rise, fall, restHops = 1.6, 0.93, 8
	height := float32(math.Sqrt(float64(m.power) / float64(frames)))
	m.rest--
	if m.rest < 0 && height > least && height > rise*m.recent {
		m.rest, velocity = restHops, uint8(min(50+25*height/least, 127))
	}
	m.power, m.last, m.recent = 0, height, max(m.last, m.recent*fall)
	return velocity
}

// A beat counts beats from the kicks and snares, at a tempo from 85 to 170 a minute.
type beat struct {
	// count is the number of beats at the instant marked, and length the time of one, in seconds.
	count, length float64
	marked        time.Time
}

func (b *beat) at(now time.Time) float64 {
	if b.marked.IsZero() {
		return 0
	}
	return b.count + now.Sub(b.marked).Seconds()/b.length
}

// mark draws the count and the tempo toward a stroke, which most likely lies on an eighth.
func (b *beat) mark(lane chart.Lane, now time.Time) {
	const shortest, longest, together = 60.0 / 170, 60.0 / 85, 0.1
	gap := now.Sub(b.marked).Seconds()
	switch {
	case lane == chart.HiHat || gap < together:
		return
	case b.marked.IsZero() || gap > 4*longest:
		b.count, b.length, b.marked = 0, 0.5, now
		return
	}
	b.count, b.marked = b.at(now), now
	b.count += (math.Round(2*b.count)/2 - b.count) / 2
	// Half or twice a gap is the same tempo.
	gap *= math.Exp2(math.Ceil(math.Log2(shortest / gap)))
	b.length += (gap - b.length) / 8
}
