package ft2

import (
	"time"

	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// The periods to which ProTracker holds a slide.
const lowestAmigaPeriod, highestAmigaPeriod = 113 * 4, 856 * 4

// proTrackerPeriods are those of the untuned notes from C-3 to B-5, in whole clock cycles.
var proTrackerPeriods = [...]uint16{
	856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453,
	428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226,
	214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
}

// AmigaPan places channels left, right, right, left, as the Amiga does,
// but half way to the middle: its full separation is tiring in headphones.
func AmigaPan(channel int) int {
	if side := channel % 4; side == 1 || side == 2 {
		return xm.MiddlePan + 64
	}
	return xm.MiddlePan - 64
}

// swapSample carries out an instrument number that strikes no note. The Amiga takes up the new
// sample's loop when the old sample next ends, which is as good as now if that is a short loop or over.
func (c *channel) swapSample() {
	const shortLoop = 1024
	id := timeline.SoundID{Instrument: int(c.selected) - 1}
	in := instrumentOf(c.module, id.Instrument)
	_, old := sampleOf(c.instrument, c.note)
	_, next := sampleOf(in, c.note)
	if in == c.instrument || old == nil || next == nil {
		return
	}
	if c.voice.Sounding(c.now) && (old.Loop == xm.NoLoop || old.LoopEnd-old.LoopStart > shortLoop) {
		return
	}
	c.use(in)
	c.voice.End(c.now)
	if next.Loop != xm.NoLoop {
		c.startVoice(id, next, next.LoopStart, true)
	}
}

// chooseRoute allows for the Amiga trackers that have no tempo, to which every SetSpeed is a number of ticks.
// A pause of theirs reads as a crawling tempo for the rest of the song, and that is how they are known.
func chooseRoute(m *xm.Module, order int) (*route, error) {
	const unlikelyLength = 8 * time.Minute
	usual, err := findRoute(m, order, xm.FirstTempo)
	if m.Tracker != xm.AmigaMOD || err == nil && usual.duration() < unlikelyLength {
		return usual, err
	}
	if ticksOnly, failed := findRoute(m, order, maxTempo); failed == nil && (err != nil || ticksOnly.duration() < usual.duration()) {
		return ticksOnly, nil
	}
	return usual, err
}
