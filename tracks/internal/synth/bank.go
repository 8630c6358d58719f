package synth

import (
	"math"
	"sync"

	"drumhero/xmtools/gm"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// Bank is a General MIDI bank. It makes a sound when a song first needs it, and keeps it.
type Bank struct{}

// Layers returns what a note plays. Every variation of a program is the program itself.
func (Bank) Layers(p gm.Preset, key, velocity uint8) []gm.Layer {
	if p.Drums {
		return drumLayers(p.Program, key, velocity)
	}
	return programLayers(p.Program, key, velocity)
}

// fallen is the fall, in decibels, that the times of decays and releases here are given for.
// A gm.Envelope's are for 96.
const fallen = 60

func programLayers(number, key, velocity uint8) []gm.Layer {
	const middleC, concertA = 60, 69
	p := programs[number]
	above := float64(key) - middleC
	layer := gm.Layer{
		Gain:    gain(p.level) * gm.Loudness(velocity),
		Volume:  gm.Envelope{Attack: p.attack, Decay: 1, Release: p.release * 96 / fallen},
		Vibrato: gm.LFO{Delay: 0.35, Hertz: 5.5, Pitch: p.vibrato},
	}
	if p.decay > 0 { // A high string dies sooner.
		layer.Volume.Decay, layer.Volume.Drop = p.decay*96/fallen*math.Exp2(-above/24), 1
	}
	if effect, ok := effects()[p.sound]; ok {
		layer.Recording, layer.Rate = effectRecording(p.sound), effect.rate.hertz()*math.Exp2(effect.tracking*above/12)
		return []gm.Layer{layer}
	}
	r := patchRecording{p.sound, max(int(key)/12-5, 0)}
	layer.Recording, layer.Rate = r, 440*math.Exp2((float64(key)-concertA)/12)*float64(bankPatches()[p.sound].period)
	const fifthsLead = 86
	if number != fifthsLead {
		return []gm.Layer{layer}
	}
	fifth := layer
	fifth.Rate *= 1.5
	return []gm.Layer{layer, fifth}
}

func gain(decibels float64) float64 { return math.Pow(10, decibels/20) }

// made holds each recording that has been asked for.
var made = struct {
	sync.Mutex
	samples map[gm.Recording]func() timeline.Sample
}{samples: map[gm.Recording]func() timeline.Sample{}}

// once returns a recording, which build makes if nothing has yet.
func once(r gm.Recording, build func() timeline.Sample) (timeline.Sample, error) {
	made.Lock()
	if made.samples[r] == nil {
		made.samples[r] = sync.OnceValue(build)
	}
	sample := made.samples[r]
	made.Unlock()
	return sample(), nil
}

// patchRecording is a patch for the keys of one octave above middle C's, or at 0 for that one and all below.
type patchRecording struct {
	name   string
	octave int
}

// Load leaves out the harmonics that would be shrill, or would alias, at the top of the octave.
func (r patchRecording) Load() (timeline.Sample, error) {
	return once(r, func() timeline.Sample {
		const topOfMiddleOctave, soften, highest = 494.0, 7000, 16000 // hertz
		p, top := bankPatches()[r.name], topOfMiddleOctave*math.Exp2(float64(r.octave))
		if r.octave > 0 {
			full := p.spectrum
			p.spectrum = func(h, fresh float64) float64 { return full(h, fresh) * lowpass(h, max(soften/top, 1.5), 0.7) }
		}
		p.harmonics = min(p.harmonics, max(int(highest/top), 1))
		w, start := p.wave()
		return w.evenSample(timeline.Loop{Start: start, End: len(w.frames)})
	})
}

// evenSample stores w so that its beginning is as loud as any other's, and a program's level means the same for all.
func (w wave) evenSample(loop timeline.Loop) timeline.Sample {
	const level, beginning = 0.18, 4096
	var power float64
	first := w.frames[:min(len(w.frames), beginning)]
	for _, v := range first {
		power += v * v / float64(len(first))
	}
	scale := math.MaxInt16 * min(level/math.Sqrt(power), 1/w.peak())
	pcm := make([]int16, len(w.frames))
	for i, v := range w.frames {
		pcm[i] = int16(math.Round(v * scale))
	}
	return timeline.Sample{PCM: pcm, Loop: loop}
}

// effectRecording is the sound of a program that is no run of harmonics, by its name in effects.
type effectRecording string

// Load makes the effect.
func (r effectRecording) Load() (timeline.Sample, error) {
	return once(r, func() timeline.Sample {
		e := effects()[string(r)]
		w := e.build(silence(e.rate, e.seconds))
		if e.looped {
			return w.evenSample(timeline.Loop{End: len(w.frames)})
		}
		return timeline.Sample{PCM: w.oneShot(false).PCM}
	})
}

// drumRecording is one drum of a set, struck hard or softly.
type drumRecording struct {
	kit, sound string
	soft       bool
}

// softStroke is the velocity below which a drum has its soft sound.
const softStroke = 64

func drumLayers(program, key, velocity uint8) []gm.Layer {
	if key < gm.FirstDrum || key > gm.LastDrum {
		return nil
	}
	d := drumKeys[key-gm.FirstDrum]
	r := drumRecording{sound: d.sound, soft: velocity < softStroke}
	if _, inKit := kitSounds[d.sound]; inKit {
		r.kit = kitOf(program)
	}
	return []gm.Layer{{
		Recording: r, Rate: r.rate().hertz() * math.Exp2(d.semitones/12), Gain: gain(d.level) * gm.Loudness(velocity),
		Pan: d.pan, Class: d.class, OneShot: true, Volume: gm.Envelope{Decay: 1, Release: 1},
	}}
}

// kitOf returns the kit that is nearest to one of General MIDI 2's drum sets, which come every eight programs.
func kitOf(program uint8) string {
	sets := [...]string{"studio", "arena", "gated", "disco", "vintage", "vintage"}
	if int(program/8) < len(sets) {
		return sets[program/8]
	}
	return sets[0]
}

// kitSounds are the sounds in which drum sets differ.
var kitSounds = map[string]struct {
	rate  rate
	build func(Kit) xm.Sample
}{
	"kick":   {rate22k, func(k Kit) xm.Sample { return k.kick.sample() }},
	"snare":  {rate28k, func(k Kit) xm.Sample { return k.snare.sample() }},
	"tom":    {rate17k, func(k Kit) xm.Sample { return k.tom.sample() }},
	"closed": {rate45k, func(k Kit) xm.Sample { return k.hats.closed() }},
	"open":   {rate33k, func(k Kit) xm.Sample { return k.hats.open() }},
	"pedal":  {rate33k, func(k Kit) xm.Sample { return k.hats.pedal() }},
	"ride":   {rate28k, func(k Kit) xm.Sample { return k.ride.lasting(1.6, 90).sample() }},
	"crash":  {rate28k, func(k Kit) xm.Sample { return k.crash.lasting(2, 110).sample() }},
}

// lasting returns the cymbal with a longer ring, and with so few modes that it is still quickly made.
func (c cymbal) lasting(seconds float64, modes int) cymbal {
	c.seconds, c.tau, c.modes = seconds, c.tau*math.Sqrt(seconds/c.seconds), modes
	return c
}

func (r drumRecording) rate() rate {
	if r.kit != "" {
		return kitSounds[r.sound].rate
	}
	return effects()[r.sound].rate
}

// Load makes the drum. A soft stroke stirs fewer of its high modes than a hard one, and has less of the stick.
func (r drumRecording) Load() (timeline.Sample, error) {
	switch {
	case r.soft:
		hard, err := drumRecording{kit: r.kit, sound: r.sound}.Load()
		if err != nil {
			return hard, err
		}
		return once(r, func() timeline.Sample { return softened(hard.PCM, r.rate()) })
	case r.kit != "":
		return once(r, func() timeline.Sample { return timeline.Sample{PCM: kitSounds[r.sound].build(Kits()[r.kit]).PCM} })
	}
	return effectRecording(r.sound).Load()
}

// softened returns a drum with its highs turned down, and its first few milliseconds rounded.
func softened(pcm []int16, r rate) timeline.Sample {
	w := wave{r, make([]float64, len(pcm))}
	for i, frame := range pcm {
		w.frames[i] = float64(frame)
	}
	w.filter(0.17*r.hertz(), 0.5, 1, 1.4, 0.45).shape(func(t float64) float64 { return 1 - 0.4*math.Exp(-t/0.004) })
	soft := make([]int16, len(pcm))
	for i, v := range w.frames {
		soft[i] = int16(min(max(v, math.MinInt16), math.MaxInt16))
	}
	return timeline.Sample{PCM: soft}
}
