package webaudio

import (
	"slices"
	"time"
)

// widestLag is how much further behind than its stated latency an output timestamp may lie and still be believed.
const widestLag = 250 * time.Millisecond

// Reading is what an AudioContext says about time, at one moment.
type Reading struct {
	// Now is the page's clock, and Rendered the context's currentTime.
	Now, Rendered time.Duration
	// Firefox gives no BaseLatency, and older Safari no OutputLatency.
	BaseLatency, OutputLatency time.Duration
	// The output timestamp claims that StampPosition was heard at StampTime, on the page's clock.
	StampPosition, StampTime time.Duration
}

// Latency is the time from rendering a frame to hearing it, as the browser states it.
func (r Reading) Latency() time.Duration { return r.BaseLatency + r.OutputLatency }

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

// usualStep returns by how much a context's time moves at once, from frequent readings of it.
// That is the mean of the middle half of the steps, as a page that is held up sees several as one.
func usualStep(readings []time.Duration) time.Duration {
	var steps []time.Duration
	for i := 1; i < len(readings); i++ {
		if step := readings[i] - readings[i-1]; step > 0 {
			steps = append(steps, step)
		}
	}
	slices.Sort(steps)
	middle := steps[len(steps)/4 : len(steps)-len(steps)/4]
	var sum time.Duration
	for _, step := range middle {
		sum += step
	}
	return sum / time.Duration(max(len(middle), 1))
}
