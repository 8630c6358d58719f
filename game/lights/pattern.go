package lights

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
)

// Color is red, green and blue as a screen takes them, from 0 to 1.
type Color [3]float32

// Place is a point in the cube: right, up and back, each from -1 to 1.
type Place struct{ X, Y, Z float32 }

// Pattern is how drumming looks.
type Pattern struct {
	// Drums holds each drum's color.
	Drums [chart.NumLanes]Color
	// Calm slows the wave that rolls through the cube, and Dim softens the strokes.
	Calm, Dim bool
	// Own holds the player's patterns. A Preview that has an animation is shown in place of everything else.
	Own     Bindings
	Preview Preview
}

// Preview is a pattern that is being painted.
type Preview struct {
	Animation *Animation
	// Frame is the one that shows. If Since is set, they have been playing in a loop from that one since then.
	Frame int
	Since time.Time
}

// FrameAt returns the index of the frame that shows at an instant.
func (p Preview) FrameAt(now time.Time) int {
	if p.Since.IsZero() {
		return p.Frame
	}
	return (p.Frame + p.Animation.FrameAt(now.Sub(p.Since).Seconds())) % len(p.Animation.Frames)
}

// shineTime is how long a stroke is seen, in seconds.
const shineTime = 1.1

// Paint sets the color at each of some places, for an instant and its pulse.
func (p *Pattern) Paint(colors []Color, places []Place, now time.Time, pulse *Pulse) {
	clear(colors)
	if preview := p.Preview; preview.Animation != nil {
		layFrame(colors, places, &preview.Animation.Frames[preview.FrameAt(now)], 1)
		return
	}
	seconds := float64(now.UnixMicro()) / 1e6
	drift, strength := seconds, float32(1)
	if p.Calm {
		drift /= 4
	}
	if p.Dim {
		strength = 0.35
	}
	p.layStrokes(colors, places, seconds, pulse, strength)
	onBeat := p.Own[OnBeat] != nil && pulse.Beat > 0
	if onBeat {
		layFrame(colors, places, p.Own[OnBeat].onBeat(pulse.Beat), strength)
	}
	for i, c := range colors {
		if !onBeat {
			// The wave gives way to the drums, or their colors would mix to white.
			c.add(swell(places[i], drift), max(1-2*max(c[0], c[1], c[2]), 0))
		}
		// Scaling keeps the hue where clipping would whiten it.
		colors[i] = Color{}
		colors[i].add(c, 1/max(1, c[0], c[1], c[2]))
	}
}

// layStrokes adds the light of each stroke, under that of newer ones.
func (p *Pattern) layStrokes(colors []Color, places []Place, seconds float64, pulse *Pulse, strength float32) {
	var seen chart.Lanes
	for _, s := range pulse.Strokes() {
		share := strength * (0.4 + s.Force)
		switch own := p.Own[OnDrum(s.Lane)]; {
		case own == nil && s.Age < shineTime:
			left := 1 - s.Age/shineTime
			for i, at := range places {
				colors[i].underlay(p.Drums[s.Lane], share*left*left*shape(s, at, seconds-float64(s.Age)))
			}
		case own != nil && !seen.Has(s.Lane): // Each stroke starts it again.
			if frame := own.FrameAt(float64(s.Age)); frame < len(own.Frames) {
				layFrame(colors, places, &own.Frames[frame], min(share, 1))
			}
		}
		seen = seen.With(s.Lane)
	}
}

// layFrame adds a frame under the light that is there. A matrix shows every layer of it, and a strip every row too.
func layFrame(colors []Color, places []Place, frame *Frame, share float32) {
	if !slices.ContainsFunc(places, func(at Place) bool { return at.Z != 0 }) {
		frame = frame.squashed(2)
	}
	if !slices.ContainsFunc(places, func(at Place) bool { return at.Y != 0 }) {
		frame = frame.squashed(1)
	}
	for i, at := range places {
		colors[i].underlay(frame[at.cell().Index()].Color(), share)
	}
}

// underlay adds as much of a share of another color as this one leaves room for.
func (c *Color) underlay(d Color, share float32) { c.add(d, share*max(1-max(c[0], c[1], c[2]), 0)) }

func (c *Color) add(d Color, share float32) {
	for i := range c {
		c[i] += d[i] * share
	}
}

// swell is the sheet of light that rolls through the cube when nothing else does.
func swell(at Place, seconds float64) (c Color) {
	x, z := float64(at.X), float64(at.Z)
	height := float32(0.36*math.Sin(2.1*x+1.1*seconds) + 0.3*math.Sin(1.7*z-0.8*seconds+x))
	near, crest := bump(at.Y-height, 0.4), min(max(0.5+at.Y, 0), 1)
	c.add(Color{0.42, 0.2, 0.95}, near*0.75*(1-crest))
	c.add(Color{0.1, 0.7, 0.95}, near*0.75*crest)
	return c
}

// shape returns how much of a stroke's light is at a place. born is when it was struck, in seconds.
func shape(s Stroke, at Place, born float64) float32 {
	switch s.Lane {
	case chart.Kick: // a shell that grows from the middle
		return 1.3 * bump(length(at.X, at.Y, at.Z)-0.3-2.6*s.Age, 0.34)
	case chart.Snare: // two walls that close in
		return 1.3 * bump(max(at.X, -at.X)-1+3*s.Age, 0.3)
	case chart.HiHat, chart.Pedal: // sparks, different ones each time
		return sparkle(at, born) * max(1-3*s.Age, 0)
	case chart.Crash: // a shower from the top
		return bump(at.Y-1+2.6*s.Age, 0.4) + sparkle(at, born)
	case chart.Ride: // a ring that rises
		return 0.8 * bump(at.Y+0.2-2*s.Age, 0.3) * bump(length(at.X, 0, at.Z)-1, 0.35)
	default: // a column for each tom, from left to right
		across := float32(int(s.Lane)-int(chart.Tom2)) * 0.7
		return 1.2 * bump(length(at.X-across, 0, at.Z)-1.8*s.Age, 0.4)
	}
}

func sparkle(at Place, born float64) float32 {
	_, turn := math.Modf(math.Abs(math.Sin(float64(at.X*41.3+at.Y*17.9+at.Z*73.1+1))*917) + born*1.37)
	return bump(float32(turn)-0.5, 0.035)
}

// bump falls smoothly from 1 at zero to 0 at reach on either side.
func bump(distance, reach float32) float32 {
	near := max(1-distance*distance/(reach*reach), 0)
	return near * near
}

func length(x, y, z float32) float32 { return float32(math.Sqrt(float64(x*x + y*y + z*z))) }
