package gm

import "math"

const (
	// envelopeRange is the decibels through which a volume envelope can fall.
	envelopeRange = 96
	// inaudible is the fall, as a share of that range, at which a voice is ended.
	inaudible = 60.0 / envelopeRange
	// longestStep is the fall that one straight glide stands in for, which is then wrong by 0.3 dB at most.
	longestStep = 4.5 / envelopeRange
	forever     = math.MaxFloat32
)

func (e *Envelope) decayStart() float64 { return e.Delay + e.Attack + e.Hold }

// held returns the state of the envelope at a time, with its key still down: how far
// through its attack it is, from 0 to 1, and the share of its range by which it has fallen.
func (e *Envelope) held(t float64) (risen, fallen float64) {
	switch {
	case t < e.Delay:
		return 0, 0
	case t < e.Delay+e.Attack:
		return (t - e.Delay) / e.Attack, 0
	case t <= e.decayStart():
		return 1, 0
	}
	return 1, min((t-e.decayStart())/e.Decay, e.Drop)
}

// sinceRelease returns the share of its range that the envelope has lost at a time, since its key came up.
func (e *Envelope) sinceRelease(t, released float64) float64 {
	if t <= released {
		return 0
	}
	return (t - released) / e.Release
}

// gain returns a volume envelope's value at a time, for a key that comes up at another.
func (e *Envelope) gain(t, released float64) float64 {
	risen, fallen := e.held(min(t, released))
	return risen * decibels(-envelopeRange*(fallen+e.sinceRelease(t, released)))
}

// level is gain for a modulation envelope, whose every stage is a straight line.
func (e *Envelope) level(t, released float64) float64 {
	risen, fallen := e.held(min(t, released))
	return max(risen-fallen-e.sinceRelease(t, released), 0)
}

// end returns when a volume envelope has become inaudible.
func (e *Envelope) end(released float64) float64 {
	_, fallen := e.held(released)
	if fallen >= inaudible {
		return e.decayStart() + inaudible*e.Decay
	}
	return released + (inaudible-fallen)*e.Release
}

// straightUntil returns how long after t a volume envelope stays close to a straight line.
func (e *Envelope) straightUntil(t, released float64) float64 {
	if t >= released {
		return t + longestStep*e.Release
	}
	for _, corner := range [...]float64{e.Delay, e.Delay + e.Attack, e.decayStart()} {
		if t < corner {
			return min(corner, released)
		}
	}
	if settled := e.decayStart() + e.Drop*e.Decay; t < settled {
		return min(t+longestStep*e.Decay, settled, released)
	}
	return released
}

// moving reports whether a modulation envelope may change after t, before its key comes up or once it has.
func (e *Envelope) moving(t, released float64) bool {
	if t >= released {
		return e.level(t, released) > 0
	}
	return t < e.decayStart()+e.Drop*e.Decay
}

// at returns the wave's height at a time, from -1 to 1.
func (l *LFO) at(t float64) float64 {
	if t <= l.Delay {
		return 0
	}
	_, phase := math.Modf((t-l.Delay)*l.Hertz + 0.75)
	return 4*math.Abs(phase-0.5) - 1
}

func decibels(db float64) float64 { return math.Exp(db * math.Ln10 / 20) }

func cents(c float64) float64 { return math.Exp2(c / 1200) }
