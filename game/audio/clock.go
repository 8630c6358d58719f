package audio

import (
	"sync/atomic"
	"time"
)

const (
	// clockWindow is how long callbacks are watched before each correction.
	clockWindow = 200 * time.Millisecond
	// A correction starts a little in the future, so that it changes no reading already given.
	rampDelay  = 20 * time.Millisecond
	rampLength = 100 * time.Millisecond
	// An error larger than slip is not drift: the device has lost or gained frames.
	slip = 3 * time.Millisecond
	// widestGap is the most lost time that the clock waits out. It does so by almost standing still for that long.
	widestGap = time.Second
)

// clock turns monotonic time into the device's, by adding an offset that follows the frames played.
// A callback can be late but never early, so the least late one of each window gives the offset.
// The offset moves in ramps no steeper than time itself, so the clock never jumps or runs backwards.
//
// One goroutine at a time calls observe; any may call at, and neither waits.
type clock struct {
	// The ramp in force is ramps[version%2].
	ramps   [2]struct{ start, from, to atomic.Int64 }
	version atomic.Uint64

	// The rest belongs to observe. best is the largest offset seen in this window, if watching is set.
	offset, best, windowEnd time.Duration
	watching                bool
}

// at returns the device's time at a monotonic time.
func (c *clock) at(now time.Duration) time.Duration {
	for {
		version := c.version.Load()
		r := &c.ramps[version%2]
		start, from, to := time.Duration(r.start.Load()), time.Duration(r.from.Load()), time.Duration(r.to.Load())
		if c.version.Load() == version {
			done := min(1, max(0, float64(now-start)/float64(rampTime(from, to))))
			return now + from + time.Duration(done*float64(to-from))
		}
	}
}

// rampTime keeps a ramp's slope just short of stopping the clock, which rounding could turn into a step back.
func rampTime(from, to time.Duration) time.Duration { return max(rampLength, (to-from).Abs()*9/8) }

// set makes the clock read heard at now. It is for before anyone reads the clock.
func (c *clock) set(now, heard time.Duration) { c.ramp(now, heard-now, heard-now) }

// farAhead reports that the clock is too far ahead of the device to wait for it, as after the computer has slept.
func (c *clock) farAhead(now, heard time.Duration) bool { return c.at(now)-heard > widestGap }

// observe takes the device's position as a callback sees it. It reports whether the device
// has turned out to have lost time, as it does when it runs dry.
func (c *clock) observe(now, heard time.Duration) (slipped bool) {
	if !c.watching || heard-now > c.best {
		c.best, c.watching = heard-now, true
	}
	if now < c.windowEnd {
		return false
	}
	miss := c.best - c.offset
	if miss.Abs() < slip {
		miss /= 4
	}
	c.ramp(now, c.offset, c.offset+miss)
	return miss <= -slip
}

func (c *clock) ramp(now, from, to time.Duration) {
	r := &c.ramps[(c.version.Load()+1)%2]
	r.start.Store(int64(now + rampDelay))
	r.from.Store(int64(from))
	r.to.Store(int64(to))
	c.version.Add(1)
	c.offset, c.watching = to, false
	c.windowEnd = now + clockWindow + rampTime(from, to) - rampLength
}
