package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// shouts are the sort of thing that songs sample, with many that start as sharply as a drum.
const shouts = "yeah|go|hey|ha|uh|oh|come on|one|two|three|four|check it out|hit it|stop|kick it|get down|bass|" +
	"pump it up|ok|what|yes|party|take that|cut|shake it|tick tock|ready|power|techno|keep going|top|cheer|huh|" +
	"this is the future|put your hands up|system ready|do it|jump|touch|cool|attack|set|push it to the top"

// speak returns some utterances in the voices of espeak-ng.
func speak(count int) ([]recording, error) {
	const rate, headerSize = 22050, 44
	d := newRandom(4)
	speech := make([]recording, count)
	for i := range speech {
		voice := oneOf(d, "en", "en-us", "de", "fr", "fi") + "+" + oneOf(d, "m1", "m3", "m7", "f2", "f4", "croak", "klatt")
		pitch, speed := strconv.Itoa(10+d.IntN(80)), strconv.Itoa(120+d.IntN(120))
		words := oneOf(d, strings.Split(shouts, "|")...)
		file, err := exec.Command("espeak-ng", "--stdout", "-z", "-v", voice, "-p", pitch, "-s", speed, words).Output()
		if err != nil {
			return nil, fmt.Errorf("making speech with espeak-ng: %w", err)
		}
		pcm := make([]int16, max(0, len(file)-headerSize)/2)
		_, err = binary.Decode(file[len(file)-2*len(pcm):], binary.LittleEndian, pcm)
		if err != nil || len(pcm) < shortestRecording {
			return nil, fmt.Errorf("espeak-ng did not say %q in the voice %s", words, voice)
		}
		speech[i] = recording{wave: waveOf(pcm), rate: rate}
	}
	return speech, nil
}

// effect returns a sound that is no drum, though it may be as short and as noisy.
func (s synth) effect(speech recording) []float64 {
	switch s.IntN(8) {
	case 0, 1:
		return s.scratch(speech)
	case 2, 3:
		return s.laser()
	case 4, 5:
		return s.orchestraHit()
	case 6:
		return s.siren()
	}
	return s.filterSweep()
}

// scratch drags a record to and fro.
func (s synth) scratch(record recording) []float64 {
	push, pushes, speed := s.around(0.07, 0.25), float64(1+s.IntN(4)), s.around(1.5, 5)
	start := float64(slices.Index(record.wave, slices.Max(record.wave)))
	grit := s.band(s.white, 500, 4000)
	return s.wave(push*pushes, func(t float64) float64 {
		sin, cos := math.Sincos(math.Pi * t / push)
		at := start + record.rate*speed*push/math.Pi*(0.5-cos)
		return (record.wave[max(0, min(len(record.wave)-1, int(at)))] + 0.05*grit(t)) * math.Abs(sin)
	})
}

// laser sweeps far above a tom's pitches, down or up, once or several times.
func (s synth) laser() []float64 {
	from, to, seconds := s.around(1500, min(7000, s.rate/2)), s.around(250, 900), s.around(0.08, 0.6)
	if s.chance(0.25) {
		from, to = to, from
	}
	shape, phase := s.shape(), 0.0
	return s.struck(seconds*s.around(0.5, 2), func(t float64) float64 {
		phase += from * math.Pow(to/from, math.Mod(t/seconds, 1)) / s.rate
		return shape(phase)
	})
}

// orchestraHit is a wide chord with a noisy attack.
func (s synth) orchestraHit() []float64 {
	chord := []float64{0, 12, 12.1, 19, 24, oneOf(s.random, 27.0, 28, 24.15), 31, 36.1}
	wave := s.pitched(s.around(65, 260), s.around(0.08, 0.3), chord...)
	burst, level := s.band(s.white, 100, s.around(2000, 8000)), s.around(0.05, 0.5)
	for i := range wave {
		t := float64(i) / s.rate
		wave[i] += level * burst(t) * math.Exp(-t/0.06)
	}
	return wave
}

func (s synth) siren() []float64 {
	hz, depth, turns := s.around(400, 1500), s.between(0.1, 0.6), s.around(1, 14)
	shape, phase := s.shape(), 0.0
	return s.wave(s.around(0.3, 1.3), func(t float64) float64 {
		phase += hz * (1 + depth*math.Sin(2*math.Pi*turns*t)) / s.rate
		return shape(phase)
	})
}

// filterSweep is noise through a resonant filter that opens or closes.
func (s synth) filterSweep() []float64 {
	from, to, seconds := s.around(150, s.rate/7), s.around(150, s.rate/7), s.around(0.4, 1.5)
	damping, rise := s.around(0.03, 0.3), s.around(0.02, 0.5)
	var low, band float64
	return s.wave(seconds, func(t float64) float64 {
		step := 2 * math.Pi * from * math.Pow(to/from, t/seconds) / s.rate
		low += step * band
		band += step * (s.noise() - low - damping*band)
		return band * min(1, t/rise, 4*(1-t/seconds))
	})
}
