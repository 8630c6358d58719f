package model

import "math"

// Trait is something that may be true of an onset in a drum loop. Several may be true of one.
type Trait uint8

// The traits.
const (
	// Struck is true of any real stroke, whether or not it is of a drum kit.
	Struck Trait = iota
	HasKick
	HasSnare
	// HasHat is true of a closed or open hi-hat, and of a ride, which keeps time in the same way.
	HasHat
	HasOpenHat
	HasTom
	HasCrash
	HasPerc
	NumTraits
)

// Traits gives each trait a probability.
type Traits [NumTraits]float64

// Logistic turns a score for each trait into probabilities.
func Logistic(scores []float32) Traits {
	var t Traits
	for k := range t {
		t[k] = 1 / (1 + math.Exp(-float64(scores[k])))
	}
	return t
}
