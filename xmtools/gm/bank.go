// Package gm plays a General MIDI file on a bank of sounds, and records the result as a timeline.
package gm

import "drumhero/xmtools/timeline"

// Bank is a set of sounds. Goroutines may share it.
type Bank interface {
	// Layers returns what a note plays. A preset that the bank lacks gives the nearest that it has.
	Layers(p Preset, key, velocity uint8) []Layer
}

// Preset is an instrument or a drum set, as a file selects it.
type Preset struct {
	Drums bool
	// Variation is the bank number, and Program counts from 0.
	Variation, Program uint8
}

// Recording is a sample that is read or made only if a song needs it. Equal values are the same sample.
type Recording interface {
	Load() (timeline.Sample, error)
}

// Layer is one sample that a note plays, and how. Its terms are those of a SoundFont.
type Layer struct {
	Recording Recording
	// Rate is in frames of the sample a second, before any bend.
	Rate float64
	// Gain includes the velocity's. Pan runs from -1 at the left to 1.
	Gain, Pan float64
	// Volume shapes the gain, and Modulation the pitch and the cutoff, by up to so many cents.
	Volume, Modulation                Envelope
	ModulationPitch, ModulationCutoff float64
	// Cutoff is that of a two-pole low-pass filter, in hertz, or zero for none. Resonance is its gain there, in decibels.
	Cutoff, Resonance float64
	// The modulation wheel deepens Vibrato.
	Vibrato, Tremolo LFO
	// Class, unless it is zero, makes the note cut those of its channel with the same one, as a hi-hat does.
	Class int
	// OneShot plays the whole sample, however soon the key comes up.
	OneShot bool
}

// Envelope has its times in seconds. Decay and Release are how long a fall through the whole range would take.
// That range is 1 to 0 for modulation, and envelopeRange decibels for volume. Drop is the share of it by which
// the level has fallen once it is sustained.
type Envelope struct {
	Delay, Attack, Hold, Decay, Drop, Release float64
}

// LFO is a slow triangle wave that starts after Delay seconds. Pitch and Cutoff are in cents, and Volume in decibels.
type LFO struct {
	Delay, Hertz          float64
	Pitch, Cutoff, Volume float64
}

// Loudness returns the gain for a velocity, a volume or an expression, by General MIDI's curve.
func Loudness(value uint8) float64 { return float64(value) * float64(value) / (127 * 127) }
