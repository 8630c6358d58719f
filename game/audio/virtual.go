package audio

import (
	"time"

	"drumhero/xmtools/mix"
)

// Virtual is an Output with no device, for tests and offline rendering. Its time passes only as it renders.
type Virtual struct {
	rate    mix.Rate
	mixer   *mix.Mixer
	epoch   time.Time
	history history
}

// NewVirtual returns a virtual output whose clock is at zero.
func NewVirtual(rate mix.Rate) *Virtual {
	return &Virtual{rate: rate, mixer: mix.New(rate), epoch: time.Now()}
}

// Mix overwrites out with the next stereo frames, with no limiter, and moves the clock on.
func (v *Virtual) Mix(out []float32) { v.mixer.Render(out) }

// Render is Mix that also keeps the frames for Heard, which takes longer than mixing them.
func (v *Virtual) Render(out []float32) {
	v.Mix(out)
	v.history.record(out)
}

// Now returns the instant of the next frame to be rendered.
func (v *Virtual) Now() time.Time { return v.Instant(v.rate.Duration(v.mixer.Now())) }

// Instant is the inverse of Clock.
func (v *Virtual) Instant(clock time.Duration) time.Time { return v.epoch.Add(clock) }

// Rate returns the rate that it was made with.
func (v *Virtual) Rate() mix.Rate { return v.rate }

// Do hands a command to the mixer.
func (v *Virtual) Do(c mix.Command) mix.Frame { return v.mixer.Do(c) }

// Clock returns the time from the first frame to an instant.
func (v *Virtual) Clock(at time.Time) time.Duration { return at.Sub(v.epoch) }

// Lead is zero: nothing is rendered ahead.
func (*Virtual) Lead() time.Duration { return 0 }

// Prepare does nothing: the mixer starts any sound at once.
func (*Virtual) Prepare([]mix.Sound) {}

// Heard fills mono with the latest frames rendered.
func (v *Virtual) Heard(mono []float32) { v.history.read(mono, v.mixer.Now()) }

// Status describes a device that never fails.
func (*Virtual) Status() Status { return Status{Driver: "virtual", Device: "virtual"} }

// Close does nothing.
func (*Virtual) Close() error { return nil }
