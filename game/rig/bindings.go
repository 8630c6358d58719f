package rig

import (
	"slices"
	"strings"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// Bindings holds the names of the keys or buttons that play each pad. A name plays one pad at most.
type Bindings map[kit.Pad][]string

// BindingsPerPad is how many keys or buttons a pad can have: one for each hand.
const BindingsPerPad = 2

// Bindable lists the pads that can be given keys or buttons, in the order in which to ask for them.
var Bindable = []kit.Pad{
	kit.Kick, kit.Snare, kit.ClosedHat, kit.OpenHat, kit.Tom1, kit.Tom2, kit.Tom3, kit.Crash, kit.Ride, kit.HatPedal,
}

// Reserved reports whether a key or a button is needed to steer during a song, and so cannot play a pad.
// Ebitengine reports each modifier twice, and only the name with its side may be bound.
func Reserved(source kit.Source, name string) bool {
	if source == kit.Controller {
		return slices.Contains([]string{"Back", "Start", "Home"}, name)
	}
	reserved := []string{"Escape", "Enter", "NumpadEnter", "Backspace", "F11", "Shift", "Control", "Alt", "Meta"}
	return slices.Contains(reserved, name)
}

// Bindings returns the keys or the buttons, for a source that has them.
func (s *Settings) Bindings(source kit.Source) *Bindings {
	if source == kit.Controller {
		return &s.Buttons
	}
	return &s.Keys
}

// DefaultKeys gives each drum a key under each hand, mirrored about the middle of the keyboard, so that
// any drum can be rolled and either hand can lead. Names are positions on a US keyboard.
func DefaultKeys() Bindings {
	return Bindings{
		kit.Kick: {"Space", "B"}, kit.Snare: {"F", "J"}, kit.ClosedHat: {"D", "K"}, kit.OpenHat: {"C", "Comma"},
		kit.Tom1: {"R", "U"}, kit.Tom2: {"E", "I"}, kit.Tom3: {"W", "O"},
		kit.Crash: {"S", "L"}, kit.Ride: {"A", "Semicolon"}, kit.HatPedal: {"V", "M"},
	}
}

// ButtonNames names the buttons of a standard controller, in the order of the W3C's standard
// gamepad, which ebiten.StandardGamepadButton follows.
var ButtonNames = []string{
	"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS", "Up", "Down", "Left", "Right", "Home",
}

// DefaultButtons puts the kick on the shoulders, the hands' drums under the thumbs and the pedal on the sticks.
func DefaultButtons() Bindings {
	return Bindings{
		kit.Kick: {"LB", "RB"}, kit.Snare: {"A", "Down"}, kit.ClosedHat: {"X", "Right"}, kit.OpenHat: {},
		kit.Tom1: {"Y"}, kit.Tom2: {"Up"}, kit.Tom3: {"LT", "RT"},
		kit.Crash: {"B"}, kit.Ride: {"Left"}, kit.HatPedal: {"LS", "RS"},
	}
}

// Gesture returns the stroke that a key or button makes, if it is bound.
func (b Bindings) Gesture(name string) (kit.Gesture, bool) {
	for _, pad := range Bindable {
		if holds(b[pad], name) {
			return kit.Strike(pad.Plays(), pad == kit.OpenHat), true
		}
	}
	return kit.Gesture{}, false
}

// holds goes by any case, since a player may have written the names.
func holds(names []string, name string) bool {
	return slices.ContainsFunc(names, func(held string) bool { return strings.EqualFold(held, name) })
}

// Of returns the names to draw on a lane's target.
func (b Bindings) Of(lane chart.Lane) []string {
	for _, pad := range Bindable {
		if pad.Plays() == lane && len(b[pad]) > 0 {
			return b[pad]
		}
	}
	return nil
}

// Pads returns the lanes that can be played.
func (b Bindings) Pads() (lanes chart.Lanes) {
	for lane := range chart.NumLanes {
		if b.Of(lane) != nil {
			lanes = lanes.With(lane)
		}
	}
	return lanes
}

// Bind returns bindings in which the names, up to BindingsPerPad of the last, are the pad's only ones.
// It also returns a pad that lost one of them, or Unmapped.
func (b Bindings) Bind(pad kit.Pad, names ...string) (bound Bindings, takenFrom kit.Pad) {
	names = slices.Compact(slices.Clone(names))
	names = names[max(0, len(names)-BindingsPerPad):]
	bound = Bindings{}
	for _, other := range Bindable {
		taken := func(name string) bool { return holds(names, name) }
		bound[other] = slices.DeleteFunc(append([]string{}, b[other]...), taken)
		if other != pad && len(bound[other]) < len(b[other]) {
			takenFrom = other
		}
	}
	bound[pad] = append([]string{}, names...)
	return bound, takenFrom
}
