package synth

import (
	"math"

	"drumhero/xmtools/xm"
)

// Patch is a pitched instrument: an onset whose tone settles into a seamless loop.
type Patch struct {
	name string
	// Volume, from 0 to 64, sits it in a mix. Middle is the MIDI key that its accompaniment lies around.
	Volume, Middle int
	// Rings reports that a note sounds on under the next.
	Rings bool
	// period is the frames in a cycle, a power of two. onset is the cycles before the loop.
	period, onset int
	// spectrum is the height of harmonic h, as fresh falls from 1 to 0 over the onset.
	spectrum  func(h, fresh float64) float64
	harmonics int
	// chorus is the height of two copies, detuned to either side.
	chorus  float64
	contour contour
	vibrato xm.Vibrato
}

// contour is a note's loudness: times in seconds, and the level from 0 to 1 that it decays to.
type contour struct {
	attack, decay, sustain, release float64
}

// chorusCycles is the length of a loop with chorus. A copy that gains a cycle on each turn is 13 cents sharp.
const chorusCycles = 128

// Instrument builds the patch for a song of the given tempo, with middle C at C-4.
func (p Patch) Instrument(tempo int) xm.Instrument {
	return xm.Instrument{
		Name:    p.name,
		Samples: []xm.Sample{p.sample()},
		Volume:  p.contour.envelope(tempo),
		Vibrato: p.vibrato,
		Fadeout: min(4095, 32768/ticks(p.contour.release, tempo)),
	}
}

// Echo is the patch as it comes back from a far wall: duller, and with no edge to its onset.
func (p Patch) Echo() Patch {
	near := p.spectrum
	p.name += " echo"
	p.onset, p.chorus = 0, 0
	p.spectrum = func(h, _ float64) float64 { return near(h, 0.2) * lowpass(h, 4, 0.7) }
	p.contour.attack = max(p.contour.attack, 0.02)
	return p
}

func (p Patch) sample() xm.Sample {
	w, start := p.wave()
	s := w.sample(p.chorus > 0)
	s.Loop, s.LoopStart, s.LoopEnd = xm.Forward, start, len(w.frames)
	return s
}

// wave returns the patch's sound, and the frame from which it loops.
func (p Patch) wave() (w wave, start int) {
	cycles := 2
	if p.chorus > 0 {
		cycles = chorusCycles
	}
	start, loop := p.onset*p.period, cycles*p.period
	sine := make([]float64, loop)
	for i := range sine {
		sine[i] = math.Sin(2 * math.Pi * float64(i) / float64(loop))
	}
	// 32 frames a cycle at 8,363 Hz is middle C.
	w = wave{rate(math.Round(12 * math.Log2(float64(p.period)/32))), make([]float64, start+loop)}
	random := seeded(float64(p.harmonics))
	fresh := make([]float64, start)
	for i := range fresh {
		fresh[i] = math.Pow(1-float64(i)/float64(start), 2.5)
	}
	wrap := loop - 1 // The loop's length is a power of two.
	for h := 1; h <= p.harmonics; h++ {
		// Phases that grow with the square of the harmonic spread the energy over the cycle.
		phase := loop * h * (h - 1) / (4 * p.harmonics)
		flat, sharp, detune := random.IntN(loop), random.IntN(loop), (3*h+2)/4
		settled := p.spectrum(float64(h), 0)
		for i := range w.frames {
			gain := settled
			if i < start {
				gain = p.spectrum(float64(h), fresh[i])
			}
			v := sine[(i*h*cycles+phase)&wrap]
			if p.chorus > 0 {
				v += p.chorus * (sine[(i*(h*cycles-detune)+flat)&wrap] + sine[(i*(h*cycles+detune)+sharp)&wrap])
			}
			w.frames[i] += gain * v
		}
	}
	for i := range min(start, p.period/4) {
		w.frames[i] *= float64(i) / float64(p.period/4)
	}
	return w, start
}

func ticks(seconds float64, tempo int) int {
	return max(1, int(math.Round(seconds*float64(tempo)/2.5)))
}

func (c contour) envelope(tempo int) xm.Envelope {
	e := xm.Envelope{On: true, Sustained: true, Points: []xm.Point{{Value: 64}}}
	then := func(seconds, level float64) {
		tick := e.Points[len(e.Points)-1].Tick + ticks(seconds, tempo)
		e.Points = append(e.Points, xm.Point{Tick: tick, Value: int(math.Round(64 * level))})
	}
	if c.attack > 0 {
		e.Points[0].Value = 12
		then(c.attack, 1)
	}
	// A key-off does not skip ahead in an envelope. Notes that stop short therefore have no decay,
	// and those that decay are released by the fade-out.
	if c.decay > 0 {
		fall := 1 - c.sustain
		then(0.2*c.decay, c.sustain+0.55*fall)
		then(0.3*c.decay, c.sustain+0.22*fall)
		then(0.5*c.decay, c.sustain)
	}
	e.Sustain = len(e.Points) - 1
	then(c.release, 0)
	return e
}
