package mix

import (
	"math"
	"time"

	"drumhero/xmtools/timeline"
)

// filterMemory is how long the slowest filter takes to forget what it has heard. A voice that is
// taken up midway is played unheard for this long first, and so is all but exact.
const filterMemory = 400 * time.Millisecond

const (
	// filterOffset is far too small to hear. It keeps a filter on silence from decaying into denormal numbers, which are slow.
	filterOffset = 1e-3
	// filterCeiling clips what feeds back at twice full scale, which songs use as distortion.
	filterCeiling = 2 / unitGain
)

// filter is Impulse Tracker's resonant two-pole low-pass filter. The zero filter is off.
type filter struct {
	// Each output is input times the frame, plus first and second times the last two outputs.
	input, first, second float32
	// past holds the last two outputs, the later first, for a mono wave or each side of a stereo one.
	past [2][2]float32

	cutoff    uint16
	resonance int8
}

func (f *filter) on() bool { return f.cutoff != 0 }

// tune takes up a control's cutoff and resonance.
func (f *filter) tune(c timeline.Control, rate Rate) {
	switch {
	case c.Cutoff == f.cutoff && c.Resonance == f.resonance:
		return
	case c.Cutoff == 0:
		*f = filter{}
		return
	}
	// Closer to half the rate than this, the filter would ring for ever.
	const leastFramesInRadian = 0.55
	frames := max(float64(rate)/(2*math.Pi*float64(c.Cutoff)), leastFramesInRadian)
	damping := math.Exp(-float64(c.Resonance) * timeline.ResonanceStep * math.Ln10 / 20)
	d, e := damping*frames+damping-1, frames*frames
	scale := 1 / (1 + d + e)
	f.input, f.first, f.second = float32(scale), float32((d+2*e)*scale), float32(-e*scale)
	f.cutoff, f.resonance = c.Cutoff, c.Resonance
}

// addPortable is the kernel of that name with the filter between the wave and the gain.
func (f *filter) addPortable(past *[2]float32, out []float32, pcm []int16, at, step position, gain *slope, done int) {
	frames := asFrames(out)
	from, base, by, along := origin(pcm, at, step, len(frames)), gain.base, gain.step, float32(done)
	input, first, second := f.input, f.first, f.second
	last, earlier := past[0], past[1]
	for i := range frames {
		known := float32(input*interpolate(from, at)) + filterOffset + float32(second*earlier)
		last, earlier = known+float32(first*last), last
		frames[i] = frames[i].plus(last, base.along(by, along))
		if last*last > filterCeiling*filterCeiling {
			last = float32(math.Copysign(filterCeiling, float64(last)))
		}
		at += step
		along++
	}
	*past = [2]float32{last, earlier}
}
