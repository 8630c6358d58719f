package session

import "drumhero/internal/enum"

// TextSize is how large the screens draw their text and controls.
type TextSize uint8

// The sizes of text.
const (
	NormalText TextSize = iota
	LargeText
	LargestText
)

var textSizeNames = []string{NormalText: "normal", LargeText: "large", LargestText: "largest"}

// MarshalText returns the size's name.
func (s TextSize) MarshalText() ([]byte, error) { return []byte(textSizeNames[s]), nil }

// UnmarshalText reads a size's name.
func (s *TextSize) UnmarshalText(name []byte) error {
	return enum.Parse(s, "text size", textSizeNames, name)
}
