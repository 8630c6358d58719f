package measure

import (
	"slices"
	"time"
)

// Shape is how a sound's loudness moves.
type Shape struct {
	// Attack is the time that it takes to come within 3 dB of its peak.
	Attack time.Duration
	// Decay is the time from its start until it stays 20 dB below its peak, at most a second.
	Decay time.Duration
	// Peak is its greatest power, on a scale that a song's sounds share.
	Peak float64
	// Strokes counts the sharp rises heard before the song cuts it, the first included.
	Strokes int
	// CutShort reports that the sample goes on to further strokes, which the song cuts off.
	CutShort bool
	// Swell reports that it grows slowly from next to nothing, like a reversed cymbal.
	Swell bool
}

// Loudness is followed in steps of 5 ms.
const (
	step       = 5 * time.Millisecond
	stepFrames = Rate / 200
)

// shape describes a wave's loudness, and returns the part of the wave that the
// song lets be heard as one sound. It removes any constant offset in place.
func shape(f *Features, wave []float32, written time.Duration) (Shape, []float32) {
	whole, treble := follow(wave)
	heard := min(len(whole), int(written/step)+1)
	var s Shape
	s.Strokes = 1
	// A stroke that lands just as the song cuts the sound is not heard.
	for _, at := range strokes(whole, treble) {
		if at >= heard-4 {
			s.CutShort, heard = true, min(heard, at-2)
			whole, treble, wave = whole[:heard], treble[:heard], wave[:min(len(wave), heard*stepFrames)]
			break
		}
		s.Strokes++
	}
	peak := slices.Max(whole)
	s.Peak = peak
	rise := slices.IndexFunc(whole, func(p float64) bool { return p >= peak/2 })
	s.Attack, s.Decay = time.Duration(rise)*step, time.Duration(lastAbove(whole, peak/100))*step
	s.Swell = s.Attack >= 150*time.Millisecond && mean(whole, 0, rise/2) < peak/8 && s.Strokes <= 2

	f.add(octaves(float64(rise+1), 1), octaves(float64(s.Strokes), 1), flag(s.CutShort), octaves(float64(heard), 1))
	f.add(share(mean(whole, 0, heard)*float64(heard), mean(whole, 0, len(whole))*float64(len(whole))))
	contour(f, whole)
	contour(f, treble)
	f.add(bels(slices.Max(treble), peak))
	return s, wave
}

// follow returns the power at each step of a wave and of its treble, smoothed over a bass note's cycle.
func follow(wave []float32) (whole, treble []float64) {
	steps := len(wave)/stepFrames + 1
	whole, treble = make([]float64, steps), make([]float64, steps)
	var offset, last float32
	for s := range steps {
		var power, edge float32
		part := wave[s*stepFrames : min(len(wave), (s+1)*stepFrames)]
		for i, x := range part {
			x -= offset
			offset += x * (1.0 / 256) // a high-pass at 20 Hz
			part[i] = x
			power += x * x
			edge += (x - last) * (x - last)
			last = x
		}
		whole[s], treble[s] = float64(power), float64(edge)
	}
	for s := range steps {
		whole[s], treble[s] = mean(whole, s, s+3), mean(treble, s, s+2)
	}
	return whole, treble
}

// strokes returns the steps, after the first stroke, at which loudness leaps.
func strokes(whole, treble []float64) []int {
	const apart = 14 // 70 ms, which is longer than a clap's flutter
	leaps := func(power []float64, at int, peak float64) bool {
		return power[at] > peak/16 && power[at] > 4*slices.Max(power[at-9:at-3])
	}
	var found []int
	wholePeak, treblePeak := slices.Max(whole), slices.Max(treble)
	for at := apart; at < len(whole); at++ {
		if leaps(whole, at, wholePeak) || leaps(treble, at, treblePeak) {
			found = append(found, at)
			at += apart
		}
	}
	return found
}

// contour describes how a power falls away.
func contour(f *Features, power []float64) {
	peak := slices.Max(power)
	for _, fall := range [...]float64{4, 16, 100, 1000} {
		f.add(octaves(float64(lastAbove(power, peak/fall)), 1))
	}
	from := 0
	for _, to := range [...]int{2, 6, 12, 24, 48, 100, 200} {
		f.add(bels(mean(power, from, to), peak))
		from = to
	}
	var sum, moment, climb float64
	for i, p := range power {
		sum, moment = sum+p, moment+p*float64(i+1)
		if i > 4 {
			climb += max(0, p-power[i-1])
		}
	}
	f.add(octaves(share(moment, sum), 1), octaves(share(climb, peak), 0.02))
}

// lastAbove returns the number of steps until power stays at or below a level.
func lastAbove(power []float64, level float64) int {
	n := len(power)
	for n > 0 && power[n-1] <= level {
		n--
	}
	return n
}

// mean averages values[from:to], taking those past the end as zero.
func mean(values []float64, from, to int) float64 {
	return share(sum(values[min(from, len(values)):min(to, len(values))]), float64(to-from))
}
