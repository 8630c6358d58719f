package webaudio

import (
	"math"
	"slices"

	"drumhero/xmtools/mix"
)

const never = mix.Frame(math.MaxInt64)

// change is a command that moves a gain, timed in frames.
type change struct {
	at, length mix.Frame
	gain       float32
	choke      bool
}

// automation is a gain and the changes that are scheduled for it, which may be added in any order.
type automation struct {
	initial float32
	changes []change // by frame, and then as given
}

func (a *automation) add(c change) {
	i := len(a.changes)
	for i > 0 && a.changes[i-1].at > c.at {
		i--
	}
	a.changes = slices.Insert(a.changes, i, c)
}

// envelope returns the gain as the mixer would move it, and the frame by which a choke has silenced it, or never.
func (a *automation) envelope() (gain envelope, end mix.Frame) {
	gain, end = envelope{{0, a.initial}}, never
	for _, c := range a.changes {
		if c.choke && c.at+c.length < end {
			gain, end = gain.moved(c.at, c.length, 0), c.at+c.length
		} else if !c.choke && end == never {
			gain = gain.moved(c.at, c.length, c.gain)
		}
	}
	return gain, end
}

// forget drops the changes that no longer affect the gain at a frame, so that hours of changes take no memory.
func (a *automation) forget(now mix.Frame) {
	for i, c := range slices.Backward(a.changes) {
		end := c.at + c.length
		interrupted := i+1 < len(a.changes) && a.changes[i+1].at < end
		if end <= now && !interrupted && !slices.ContainsFunc(a.changes[:i+1], func(c change) bool { return c.choke }) {
			a.initial, a.changes = c.gain, slices.Delete(a.changes, 0, i+1)
			return
		}
	}
}

// cancel drops the changes that start after a frame.
func (a *automation) cancel(from mix.Frame) {
	a.changes = slices.DeleteFunc(a.changes, func(c change) bool { return c.at > from })
}
