package audio

import (
	"slices"
	"time"
)

// Options says which output to open, and how.
type Options struct {
	// Device is a name from Devices. Empty is the system's default.
	Device string
	// Buffer is how much sound waits to be played. Zero is the least that the driver usually plays cleanly.
	Buffer time.Duration
	// Exclusive takes the device from other programs, for a shorter buffer. See CanBeExclusive.
	Exclusive bool
}

// Device is an output that can be opened.
type Device struct {
	Name    string
	Default bool
}

// The limits of a buffer.
const (
	MinBuffer = time.Millisecond
	MaxBuffer = 200 * time.Millisecond
)

// A buffer that sizes itself starts at DefaultBuffer, and never passes LargestPlayableBuffer.
const (
	DefaultBuffer         = 5 * time.Millisecond
	LargestPlayableBuffer = 30 * time.Millisecond
)

// Buffers are the usual sizes, in order.
var Buffers = []time.Duration{
	3 * time.Millisecond, DefaultBuffer, 7 * time.Millisecond, 10 * time.Millisecond, 15 * time.Millisecond,
	20 * time.Millisecond, LargestPlayableBuffer, 50 * time.Millisecond,
}

// PreviousBuffer returns the next size down, or false if there is none.
func PreviousBuffer(buffer time.Duration) (time.Duration, bool) {
	i, _ := slices.BinarySearch(Buffers, buffer)
	if i == 0 {
		return 0, false
	}
	return Buffers[i-1], true
}

// NextBuffer returns the next size up, or false if there is none.
func NextBuffer(buffer time.Duration) (time.Duration, bool) {
	i, _ := slices.BinarySearch(Buffers, buffer+1)
	if i == len(Buffers) {
		return 0, false
	}
	return Buffers[i], true
}
