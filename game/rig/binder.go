package rig

import (
	"slices"

	"drumhero/game/kit"
)

// Binder asks for the keys, or the buttons, of each pad in turn.
type Binder struct {
	bindings  Bindings
	index     int
	pressed   []string
	takenFrom kit.Pad
}

// NewBinder starts at the first of Bindable.
func NewBinder(current Bindings) *Binder { return &Binder{bindings: current} }

// Pad returns the pad being asked for, or Unmapped when done.
func (b *Binder) Pad() kit.Pad {
	if b.index == len(Bindable) {
		return kit.Unmapped
	}
	return Bindable[b.index]
}

// Press binds a key to the current pad, in place of the pad's old keys. After a second key, or the same key twice, it
// moves on to the next pad.
func (b *Binder) Press(name string) {
	if b.Pad() == kit.Unmapped {
		return
	}
	again := slices.Contains(b.pressed, name)
	b.pressed = append(b.pressed, name)
	b.bindings, b.takenFrom = b.bindings.Bind(b.Pad(), b.pressed...)
	if again || len(b.pressed) == BindingsPerPad {
		b.Next()
	}
}

// Next moves on, leaving the pad the keys that it has now.
func (b *Binder) Next() { b.index, b.pressed = min(b.index+1, len(Bindable)), nil }

// Back asks for the pad before again.
func (b *Binder) Back() { b.index, b.pressed = max(b.index-1, 0), nil }

// TakenFrom returns the pad that lost its key to the latest Press, or Unmapped.
func (b *Binder) TakenFrom() kit.Pad { return b.takenFrom }

// Bindings returns the bindings so far.
func (b *Binder) Bindings() Bindings { return b.bindings }
