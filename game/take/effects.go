package take

import (
	"time"

	"drumhero/game/store/pack"
)

// MaxTranspose is the most semitones that a backing is moved, either way.
const MaxTranspose = 12

// Effects are what is done to the sound of a round. The zero Effects leave it as written.
type Effects struct {
	// Transpose moves the backing's pitched instruments, in semitones.
	Transpose int
	// Muted are left out of the backing. If any are in Solo, all the others are too.
	Muted, Solo Instruments
	// NoMusic leaves out the whole backing, and Click adds a click on every beat.
	NoMusic, Click bool
	// Reverb is how much of the player's sound goes to the room, from 0 to 1.
	Reverb float64
}

// Change is the effects that hold from a time on, which runs on through the passes of a loop.
type Change struct {
	Time time.Duration
	Effects
}

// Instruments is a set of a module's instruments, by index from 0.
type Instruments [32]uint8

// Has reports whether an instrument is in the set.
func (s *Instruments) Has(i int) bool { return s[uint8(i)/8]>>(i%8)&1 == 1 }

// Set puts an instrument in the set, or takes it out.
func (s *Instruments) Set(i int, in bool) {
	if s.Has(i) != in {
		s[uint8(i)/8] ^= 1 << (i % 8)
	}
}

// Plays reports whether the backing has an instrument.
func (e *Effects) Plays(instrument int) bool {
	return !e.NoMusic && !e.Muted.Has(instrument) && (e.Solo == Instruments{} || e.Solo.Has(instrument))
}

// Layout moves the effects to or from a stored file.
func (e *Effects) Layout(c *pack.Coder) {
	pack.Int(c, &e.Transpose)
	for i := range e.Muted {
		pack.Int(c, &e.Muted[i])
		pack.Int(c, &e.Solo[i])
	}
	pack.Bool(c, &e.NoMusic)
	pack.Bool(c, &e.Click)
	pack.Float(c, &e.Reverb)
	c.Require(e.Transpose >= -MaxTranspose && e.Transpose <= MaxTranspose && e.Reverb >= 0 && e.Reverb <= 1)
}

// UsualEffects returns the effects that held for longest in a take.
func (t *Take) UsualEffects() (usual Effects) {
	held := map[Effects]time.Duration{}
	for i, c := range t.Changes {
		until := t.Reached
		if i+1 < len(t.Changes) {
			until = t.Changes[i+1].Time
		}
		held[c.Effects] += until - c.Time
		if i == 0 || held[c.Effects] > held[usual] {
			usual = c.Effects
		}
	}
	return usual
}
