package kit

import (
	"strings"

	"drumhero/game/midi"
)

// The drum kits of console games are game controllers. A GameKit turns their buttons into the notes of a MIDI kit,
// so that they are greeted, set up and calibrated as any other kit is. The facts about their buttons are from
// the PlasticBand project's notes on the hardware.

// The names of the game kits' ports.
const (
	RockBand   = "Rock Band kit"
	GuitarHero = "Guitar Hero kit"
)

// Buttons is the set of a game kit's buttons that are down.
type Buttons uint16

// The buttons. A Rock Band kit sends a pad or a cymbal as its color together with a flag, and adds the d-pad's
// up to the yellow cymbal and its down to the blue one. The first Rock Band kit has no cymbals, and sends no flags.
const (
	Red Buttons = 1 << iota
	Yellow
	Blue
	Green
	// Orange is a cymbal of a Guitar Hero kit.
	Orange
	PadFlag
	CymbalFlag
	DPadUp
	DPadDown
	FirstPedal
	SecondPedal
	StartButton
)

// zone is a pad, a cymbal or a pedal of a game kit.
type zone uint8

const (
	redPad zone = iota
	yellowPad
	bluePad
	greenPad
	yellowCymbal
	blueCymbal
	greenCymbal
	firstPedal
	secondPedal
	start
	numZones
)

// zoneNotes gives each zone a note of its own, so that set-up can tell them all apart.
var zoneNotes = [numZones]uint8{
	redPad: 38, yellowPad: 48, bluePad: 45, greenPad: 43, yellowCymbal: 42, blueCymbal: 51, greenCymbal: 49,
	firstPedal: 36, secondPedal: 35, start: 60,
}

// IsGameKit reports whether a kit's name is that of a game kit.
func IsGameKit(name string) bool {
	return strings.HasPrefix(name, RockBand) || strings.HasPrefix(name, GuitarHero)
}

// gameKitPreset returns the profile of the game kit of that name. Whether a Rock Band kit has cymbals
// cannot be asked, so its yellow and green pads play cymbals until set-up makes toms of them.
func gameKitPreset(name string) (Profile, bool) {
	if !IsGameKit(name) {
		return Profile{}, false
	}
	p := Profile{Preset: "rockband"}
	pads := [numZones]Pad{
		redPad: Snare, yellowPad: ClosedHat, bluePad: Tom2, greenPad: Crash,
		yellowCymbal: ClosedHat, blueCymbal: Ride, greenCymbal: Crash,
		firstPedal: Kick, secondPedal: Kick, start: Spare,
	}
	if strings.HasPrefix(name, GuitarHero) {
		p.Preset, pads[greenPad], pads[blueCymbal] = "guitarhero", Tom3, Unmapped
	}
	for z, pad := range pads {
		p.Notes[zoneNotes[z]] = pad
	}
	return p, true
}

// GameKit follows the buttons of one game kit. The zero value has none down.
type GameKit struct{ down [numZones]bool }

// Update takes the buttons that are down now, and sends a note-on or a note-off for each zone that has changed.
func (k *GameKit) Update(b Buttons, send func(midi.Message)) {
	down := b.zones()
	for z, key := range zoneNotes {
		switch {
		case down[z] && !k.down[z]:
			send(midi.Message{Status: midi.NoteOn, Data1: key, Data2: usualVelocity})
		case !down[z] && k.down[z]:
			send(midi.Message{Status: midi.NoteOff, Data1: key})
		}
	}
	k.down = down
}

func (b Buttons) has(some Buttons) bool { return b&some != 0 }

// zones returns the zones that the buttons stand for.
func (b Buttons) zones() [numZones]bool {
	cymbals := b.cymbalColors()
	pads := b &^ cymbals
	if b.has(PadFlag) && !pads.has(Red|Yellow|Blue|Green) {
		pads = b // A pad was struck, so it is the one of the cymbal's own color.
	}
	return [numZones]bool{
		redPad: pads.has(Red), yellowPad: pads.has(Yellow), bluePad: pads.has(Blue), greenPad: pads.has(Green),
		yellowCymbal: cymbals.has(Yellow), blueCymbal: cymbals.has(Blue), greenCymbal: cymbals.has(Green) || b.has(Orange),
		firstPedal: b.has(FirstPedal), secondPedal: b.has(SecondPedal), start: b.has(StartButton),
	}
}

// cymbalColors returns the colors of the Rock Band cymbals that are being struck.
func (b Buttons) cymbalColors() Buttons {
	colors := b & (Yellow | Blue | Green)
	switch {
	case !b.has(CymbalFlag):
		return 0
	case colors != 0 && !b.has(PadFlag):
		return colors
	// With a pad struck as well, or a color let go early, the d-pad says which cymbal it is.
	case b.has(DPadUp):
		return Yellow
	case b.has(DPadDown):
		return Blue
	case colors != 0 && !b.has(Green): // A browser may not report the d-pad.
		return colors
	}
	return Green
}
