// Package audio carries the mixer's commands to a speaker, and is the game's only clock.
package audio

import (
	"time"

	"drumhero/xmtools/mix"
)

// LookAhead is how far ahead all but live strokes is scheduled, and so the longest stall that goes unheard.
const LookAhead = 1200 * time.Millisecond

// Output is a sound device that takes timed commands. Any goroutine may call its methods.
type Output interface {
	// Rate is the device's own rate, which stays the same until it is closed.
	Rate() mix.Rate
	// Do hands over a command and returns the frame at which it takes effect.
	// It does not wait for the device.
	Do(mix.Command) mix.Frame
	// Clock returns how far into its frames the output is, as heard, at an instant:
	// frame f is heard when Clock is Rate().Duration(f). The latency that the driver
	// reports is allowed for.
	Clock(at time.Time) time.Duration
	// Lead is how long after Clock a command must be timed to be sure of its frame.
	Lead() time.Duration
	// Prepare readies sounds that a stroke may soon need at once.
	Prepare([]mix.Sound)
	// Heard fills mono with the latest frames that have been heard, for drawing.
	Heard(mono []float32)
	// Status describes the device.
	Status() Status
	// Close stops the device.
	Close() error
}

// Status is the state of an output.
type Status struct {
	Driver, Device  string
	Buffer, Latency time.Duration
	// Wireless reports an output that is known to be Bluetooth, whose true latency the driver may not see.
	Wireless bool
	// Fallback reports the slower driver, which has no choice of output and keeps its first buffer until the game restarts.
	Fallback bool
	// Dropouts counts the times that the device has run dry.
	Dropouts int
	// Err is why nothing can be heard, with what to do about it. The clock runs on regardless.
	Err error
}
