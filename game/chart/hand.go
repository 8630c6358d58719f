package chart

import "drumhero/internal/enum"

// Hand is a note's sticking: the hand that is to play it. It is advice, as no kit can tell the hands apart.
type Hand uint8

// The hands.
const (
	EitherHand Hand = iota
	RightHand
	LeftHand
)

var handNames = []string{"", "R", "L"}

// String returns the letter that is written under a note, which is none for EitherHand.
func (h Hand) String() string { return handNames[h] }

// Other returns the opposite hand. That of EitherHand is EitherHand.
func (h Hand) Other() Hand {
	return [...]Hand{EitherHand: EitherHand, RightHand: LeftHand, LeftHand: RightHand}[h]
}

// MarshalText returns the hand's letter.
func (h Hand) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads a hand's letter.
func (h *Hand) UnmarshalText(name []byte) error { return enum.Parse(h, "hand", handNames, name) }
