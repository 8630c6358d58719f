// Package model holds the drum finder's learned weights and applies them.
package model

import (
	"math"

	"drumhero/xmtools/drums/internal/measure"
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

// Model judges a song's sounds twice: each alone, and then each among the others.
type Model struct {
	Alone Net
	// InContext are trained from different random starts, and have an equal say.
	InContext []Net
}

// Guess returns the first judgment of a song's sounds.
func (m *Model) Guess(sounds []measure.Sound) []measure.Guess {
	guesses := make([]measure.Guess, len(sounds))
	for i := range sounds {
		chances := Softmax(m.Alone.Scores(sounds[i].Features))
		guesses[i] = measure.Guess(chances[Kick : Tom+1])
	}
	return guesses
}

// Chances returns the second judgment, of features from a measure.Context.
func (m *Model) Chances(features measure.Features) Chances {
	var total Chances
	for i := range m.InContext {
		for k, p := range Softmax(m.InContext[i].Scores(features)) {
			total[k] += p
		}
	}
	total.Normalize()
	return total
}
