// Package model holds the drum finder's learned weights and applies them.
package model

import (
	"math"

	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/timeline"
)

// Class is a kind of sound that the model tells apart. Hi-hats and cymbals are split further by rule.
type Class uint8

// The classes. Kick to Tom are in the order of a measure.Guess.
const (
	Melodic Class = iota
	Kick
	Snare
	Hat
	Cymbal
	Tom
	Perc
	Loop
	NumClasses
)

// Chances gives each class a probability.
type Chances [NumClasses]float64

// Normalize scales the chances to add up to 1.
func (c *Chances) Normalize() {
	var total float64
	for _, p := range c {
		total += p
	}
	for k := range c {
		c[k] /= total
	}
}

// Softmax turns a score for each class into chances.
func Softmax(scores []float32) Chances {
	var c Chances
	for k := range c {
		c[k] = math.Exp(float64(max(-60, min(60, scores[k]))))
	}
	c.Normalize()
	return c
}

// Model judges a song's sounds twice: each alone, and then each among its rivals.
type Model struct {
	First Net
	// Second and Forest have an equal say in the second judgment. They err on different sounds.
	Second Net
	Forest Forest
}

// Company returns the first judgment of a song's sounds.
func (m *Model) Company(song *timeline.Song, sounds []measure.Sound) (*measure.Company, []measure.Guess) {
	guesses := make([]measure.Guess, len(sounds))
	for i := range sounds {
		chances := m.First.Chances(sounds[i].Features)
		guesses[i] = measure.Guess(chances[Kick : Tom+1])
	}
	return measure.NewCompany(song, sounds, guesses), guesses
}

// Chances returns the second judgment, of features from a Company.
func (m *Model) Chances(features measure.Features) Chances {
	total := m.Second.Chances(features)
	for k, p := range m.Forest.Chances(features) {
		total[k] += p
	}
	total.Normalize()
	return total
}
