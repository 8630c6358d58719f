// Package audio carries the mixer's commands to a speaker, and is the game's only clock.
package audio

import (
	"time"

	"drumhero/xmtools/mix"
)

// LookAhead is how far ahead all but live strokes is scheduled, and so the longest stall that goes unheard.
const LookAhead = 1200 * time.Millisecond

// MonitorRate is the rate of the sound that Monitor passes on.
const MonitorRate mix.Rate = 48000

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

// Resizer is an Output whose buffer can change while its clock and its sounds carry on.
type Resizer interface {
	// Resize asks for another buffer. Unless the status says Seamless, the sound may stop for a moment.
	Resize(buffer time.Duration)
}

// Status is the state of an output.
type Status struct {
	Driver, Device string
	// Buffer is the size in use, and Latency the time from mixing a frame to hearing it, which includes the buffer.
	Buffer, Latency time.Duration
	// Wireless reports an output that is known to be Bluetooth or AirPlay, whose true latency the driver may not see.
	Wireless bool
	// Exclusive reports that no other stream can use the device until this one is closed.
	Exclusive bool
	// Fallback reports the slower driver. It has no choice of output, and keeps its first buffer until the game restarts.
	Fallback bool
	// WhyFallback is what was wrong with the platform's own driver.
	WhyFallback error
	// Seamless reports that a Resizer's buffer can grow with no gap in the sound.
	Seamless bool
	// Retimed reports that version 0.1.0 misjudged this output's latency, so a calibration made with it is wrong now.
	Retimed bool

	// Dropouts counts the times that the device has run dry.
	Dropouts int
	// Freezes counts the times that the device went unserved for longer than any playable buffer lasts.
	Freezes int
	// Played is for how long in all there has been something to play.
	Played time.Duration
	// Idle reports that for a moment nothing has been playing or waiting to, as between songs.
	Idle bool
	// Err is why nothing can be heard, with what to do about it. The clock runs on regardless.
	Err error
}
