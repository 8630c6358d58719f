package webaudio

import "time"

// widestLag is how much further behind than its stated latency an output timestamp may lie and still be believed.
const widestLag = 250 * time.Millisecond

// Reading is what an AudioContext says about time, at one moment.
type Reading struct {
	// Now is the page's clock, and Rendered the context's currentTime.
	Now, Rendered time.Duration
	// Buffer and OutputLatency are the context's baseLatency and outputLatency. Older Safari has no outputLatency.
	Buffer, OutputLatency time.Duration
	// The output timestamp claims that StampPosition was heard at StampTime, on the page's clock.
	StampPosition, StampTime time.Duration
}

// Latency is the time from rendering a frame to hearing it, as the browser states it.
func (r Reading) Latency() time.Duration { return r.Buffer + r.OutputLatency }

// Origin returns the time on the page's clock at which the context's first frame was heard,
// and whether the output timestamp could be believed.
//
// Chromium's timestamp is exact. Firefox takes the latency off both of its members, where it cancels out, and
// Safari before 17.4 divides the position by the sample rate. For those the stated latency has to serve.
func (r Reading) Origin() (origin time.Duration, stamped bool) {
	origin = r.StampTime - r.StampPosition
	lag := origin + r.Rendered - r.Now
	if r.StampPosition > 0 && lag > r.OutputLatency/2 && lag < r.Latency()+widestLag {
		return origin, true
	}
	return r.Now - r.Rendered + r.Latency(), false
}
