package main

import (
	"math"
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

// alter returns a copy of a song with its samples changed in ways that leave them what they were: another
// composer's tempo, tuning, trimming and effects, and the low rates and 8 bits of an Amiga.
func alter(original *timeline.Song, d random) *timeline.Song {
	seq := *original
	amiga := d.chance(0.4)
	stretch := d.around(0.9, 1.1)
	seq.Times = slices.Clone(seq.Times)
	for i, t := range seq.Times {
		seq.Times[i] = time.Duration(float64(t) * stretch)
	}

	changes := map[timeline.SoundID]change{}
	seq.Instruments = slices.Clone(seq.Instruments)
	for i := range seq.Instruments {
		seq.Instruments[i].Samples = slices.Clone(seq.Instruments[i].Samples)
	}
	seq.Voices = slices.Clone(seq.Voices)
	for i := range seq.Voices {
		v := &seq.Voices[i]
		c, changed := changes[v.Sound]
		if !changed {
			c = alterSample(seq.Sample(v.Sound), float64(v.Controls[0].Rate), amiga, d)
			changes[v.Sound] = c
		}
		v.Offset /= c.halving
		v.Controls = slices.Clone(v.Controls)
		for j := range v.Controls {
			v.Controls[j].Rate *= c.pitch / float32(c.halving)
		}
	}
	return &seq
}

// change is what a sample's voices must do to follow its alteration.
type change struct {
	pitch float32
	// halving is 2 if the sample's rate was halved, and otherwise 1.
	halving int32
}

// alterSample changes a sample that is played at about a rate.
func alterSample(s *timeline.Sample, rate float64, amiga bool, d random) change {
	c := change{pitch: float32(math.Exp2((d.between(-3, 3) + d.noise()) / 12)), halving: 1}
	if s.Looped() || len(s.PCM) < shortestRecording {
		return c
	}
	r := recording{wave: waveOf(s.PCM), rate: max(4000, min(rate, 96000))}
	if amiga && r.rate > 21000 {
		r.wave, r.rate, c.halving = halve(r.wave), r.rate/2, 2
	}
	if d.chance(0.4) {
		r.wave = trim(r.wave, d.between(0.4, 1))
	}
	if d.chance(0.08) {
		// A composer who is short of channels mixes a hi-hat into another sound.
		hat, gain := synth{random: d, rate: r.rate}.hat(), d.around(0.05, 0.4)
		for i, x := range hat[:min(len(hat), len(r.wave))] {
			r.wave[i] += gain * x
		}
	}
	if d.chance(0.3) {
		r.produce(d)
	} else {
		tilt(r.wave, d.between(-0.5, 0.6))
	}
	s.PCM, s.Left, s.Right = quantize(r.wave, amiga), nil, nil
	return c
}
