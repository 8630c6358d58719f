package rig

import (
	"drumhero/internal/enum"
)

// Listening is where the player hears the game.
type Listening uint8

// The places to listen.
const (
	// Unasked is a player who has not said.
	Unasked Listening = iota
	// Computer is speakers or headphones on the computer.
	Computer
	// Module is headphones in the drum module, with the song's drums.
	Module
	// ModuleSounds is headphones in the drum module, with the module's own drums.
	ModuleSounds
)

var listeningNames = []string{"unasked", "computer", "module", "module-sounds"}

func (l Listening) String() string { return listeningNames[l] }

// MarshalText writes the place's name.
func (l Listening) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a place's name.
func (l *Listening) UnmarshalText(name []byte) error {
	return enum.Parse(l, "place to listen", listeningNames, name)
}

// Label is the choice as a player is offered it.
func (l Listening) Label() string {
	return [...]string{
		"Not chosen", "On the computer", "In the module, with the song's drums", "In the module, with its own drums",
	}[l]
}

// Steps says what to do so as to hear the song and one kit only.
func (l Listening) Steps() []string {
	const auxIn = "Run a cable from the computer's headphone socket to the module's AUX IN or MIX IN, " +
		"or choose the module as the output if it has USB audio."
	switch l {
	case Computer:
		return []string{"Turn the module's own volume down, so that you hear one kit."}
	case Module:
		return []string{auxIn, "Set Local Control to Off in the module's MIDI menu. " +
			"Its pads then play the song's drums and not its own."}
	case ModuleSounds:
		return []string{auxIn, "Leave Local Control on. The game's drums are off, so you hear the module's alone."}
	}
	return nil
}

// ListenAt records where the player listens, and turns the game's drums on or off to suit.
func (s *Settings) ListenAt(l Listening) { s.Listening, s.DrumsOff = l, l == ModuleSounds }
