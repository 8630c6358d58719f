package sf2

import (
	"encoding/binary"
	"fmt"
	"math"

	"drumhero/xmtools/gm"
	"drumhero/xmtools/timeline"
)

// mostLayers is more than any real preset plays on one note.
const mostLayers = 16

// Layers returns what a note plays, which is nothing if the bank has no such instrument.
func (b *Bank) Layers(wanted gm.Preset, key, velocity uint8) (layers []gm.Layer) {
	p := b.find(wanted)
	if p == nil {
		return nil
	}
	covering := 0
	for i := range p.zones {
		outer := &p.zones[i]
		if !outer.covers(key, velocity) {
			continue
		}
		covering++
		for j := range outer.inner {
			inner := &outer.inner[j]
			if !inner.covers(key, velocity) || len(layers) == mostLayers {
				continue
			}
			if r := b.recordingOf(inner); r.end > r.start {
				layers = append(layers, b.layer(r, outer, inner, key, velocity))
			}
		}
		if covering == mostLayers {
			break
		}
	}
	return layers
}

// parameters holds the value of each generator for one note.
type parameters [numGenerators]float64

// resolve adds a preset zone's values to an instrument zone's, and applies the modulators of both.
func resolve(outer, inner *zone, key, velocity uint8) (p parameters) {
	const instant = -12000
	p[cutoff] = 13500
	p[scaleTuning] = 100
	p[tremoloDelay] = instant
	p[vibratoDelay] = instant
	for _, stage := range [...]generator{delay, attack, hold, decay, release} {
		p[volumeDelay+stage], p[modulationDelay+stage] = instant, instant
	}
	for g := range generator(numGenerators) {
		if inner.has(g) {
			p[g] = float64(inner.values[g])
		}
		p[g] += float64(outer.values[g])
	}
	// The sound cards that banks were made on took a written attenuation at 0.4 of its worth, as FluidSynth does.
	p[attenuation] *= 0.4
	modulators := []modulator{velocityToAttenuation}
	for _, m := range inner.modulators {
		modulators = withModulator(modulators, m)
	}
	for _, m := range append(modulators, outer.modulators...) {
		// The specification's default from velocity to cutoff is a known mistake, which players leave out.
		if m.source != 0 && (m.source != 0x0102 || m.target != cutoff || m.scale == 0) {
			p[m.target] += m.amount * m.source.value(key, velocity) * m.scale.value(key, velocity)
		}
	}
	return p
}

func (b *Bank) layer(r recording, outer, inner *zone, key, velocity uint8) gm.Layer {
	s := &b.samples[inner.target]
	root := s.key
	override := func(g generator, value int) int {
		if inner.has(g) && inner.values[g] >= 0 {
			return min(int(inner.values[g]), 127)
		}
		return value
	}
	root = override(rootKey, root)
	key = uint8(override(fixedKey, int(key)))
	velocity = uint8(override(fixedVelocity, int(velocity)))
	p := resolve(outer, inner, key, velocity)
	pitch := p.within(scaleTuning, 0, 1200)*float64(int(key)-root) + 100*p.within(coarseTune, -120, 120) + p[fineTune]
	// A resonant peak is half made up for by a loss of gain. With none, the filter is 3 dB down at its cutoff.
	peak := p.within(resonance, 0, 960)/10 - 3.01
	l := gm.Layer{
		Recording: r,
		Rate:      float64(s.rate) * math.Exp2((pitch+float64(s.correction))/1200),
		Gain:      math.Pow(10, -(p.within(attenuation, 0, 1440)/10+peak/2)/20),
		Pan:       p.within(pan, -500, 500) / 500,
		Volume:    p.envelope(volumeDelay, key), Modulation: p.envelope(modulationDelay, key),
		ModulationPitch:  p.within(envelopeToPitch, -12000, 12000),
		ModulationCutoff: p.within(envelopeToCutoff, -12000, 12000),
		Cutoff:           p.hertz(cutoff, 1500, 13500), Resonance: peak,
		Vibrato: gm.LFO{
			Delay: seconds(p[vibratoDelay], 5000), Hertz: p.hertz(vibratoFrequency, -16000, 4500),
			Pitch: p.within(vibratoToPitch, -12000, 12000),
		},
		Tremolo: gm.LFO{
			Delay: seconds(p[tremoloDelay], 5000), Hertz: p.hertz(tremoloFrequency, -16000, 4500),
			Pitch: p.within(tremoloToPitch, -12000, 12000), Cutoff: p.within(tremoloToCutoff, -12000, 12000),
			Volume: p.within(tremoloToVolume, -240, 240) / 10,
		},
		Class: int(inner.values[exclusiveClass]),
	}
	return l
}

func (p *parameters) within(g generator, low, high float64) float64 { return min(max(p[g], low), high) }

// hertz reads a frequency in cents above that of MIDI's key 0.
func (p *parameters) hertz(g generator, low, high float64) float64 {
	return 8.176 * math.Exp2(p.within(g, low, high)/1200)
}

// seconds reads a time in cents above one second.
func seconds(timecents, longest float64) float64 {
	return math.Exp2(min(max(timecents, -12000), longest) / 1200)
}

func (p *parameters) envelope(first generator, key uint8) gm.Envelope {
	below := 60 - float64(key)
	e := gm.Envelope{
		Delay:   seconds(p[first+delay], 5000),
		Attack:  seconds(p[first+attack], 8000),
		Hold:    seconds(p[first+hold]+below*p[first+keyToHold], 5000),
		Decay:   seconds(p[first+decay]+below*p[first+keyToDecay], 8000),
		Drop:    p.within(first+sustain, 0, 1000) / 1000,
		Release: seconds(p[first+release], 8000),
	}
	if first == volumeDelay {
		const quickest = 0.016 // Any quicker release would click.
		e.Release = max(e.Release, quickest)
	}
	return e
}

// recording is a stretch of the bank's samples. Its positions count frames from the start of them all.
type recording struct {
	bank                           *Bank
	name                           string
	start, end, loopStart, loopEnd int
	mode                           int16
}

// The sample modes that loop.
const (
	loops          = 1
	loopsWhileHeld = 3
)

func (b *Bank) recordingOf(z *zone) recording {
	s := &b.samples[z.target]
	frames := int(b.pcm.Size() / 2)
	moved := func(at int, fine, coarse generator) int {
		return min(max(at+int(z.values[fine])+int(z.values[coarse])<<15, s.start), s.end, frames)
	}
	return recording{
		bank: b, name: s.name, mode: z.values[sampleMode] & 3,
		start: moved(s.start, startOffset, startCoarse), end: moved(s.end, endOffset, endCoarse),
		loopStart: moved(s.loopStart, loopStartOffset, loopStartCoarse),
		loopEnd:   moved(s.loopEnd, loopEndOffset, loopEndCoarse),
	}
}

// Load reads the sample from the bank's file.
func (r recording) Load() (timeline.Sample, error) {
	s := timeline.Sample{Name: r.name}
	loop := timeline.Loop{Start: max(r.loopStart-r.start, 0), End: min(r.loopEnd, r.end) - r.start}
	switch {
	case !loop.On():
	case r.mode == loops:
		s.Loop, r.end = loop, r.start+loop.End // What follows the loop is never heard.
	case r.mode == loopsWhileHeld:
		s.Sustain = loop
	}
	data := make([]byte, 2*(r.end-r.start))
	_, err := r.bank.pcm.ReadAt(data, 2*int64(r.start))
	if err != nil {
		return s, fmt.Errorf("the SoundFont can no longer be read (%w); choose it again", err)
	}
	s.PCM = make([]int16, r.end-r.start)
	_, err = binary.Decode(data, binary.LittleEndian, s.PCM)
	return s, err
}
