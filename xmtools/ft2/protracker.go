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

// amigaFilterCutoff gives the mixer's filter the roll-off of the one that an Amiga can switch in,
// which is a two-pole Butterworth at about 3.2 kHz.
const amigaFilterCutoff = 3200

// proTrackerState is what a channel keeps only under ProTracker's rules.
type proTrackerState struct {
	// startFrame is where a note with no instrument number starts. Offsets add to it.
	startFrame int
	// swapping says that the selected sample takes over once framesToSwap more have been played.
	swapping     bool
	framesToSwap float64
}

// addOffset moves the place from which notes start. ProTracker does so once for an offset effect,
// and again after striking its note, so a bare note that follows starts twice as far in.
func (c *channel) addOffset() {
	const longestSample = 1 << 17
	if c.cell.Effect == xm.SampleOffset {
		c.startFrame = min(c.startFrame+int(c.offset)<<8, longestSample)
	}
}

// amigaArpeggio returns the period that is some semitones above the channel's. ProTracker's
// table has a zero after its highest note, and then begins again at its lowest.
func (c *channel) amigaArpeggio(semitones int) int {
	const tableLength = len(proTrackerPeriods) + 1
	period := c.tuning.semitoneAbove(c.basePeriod, semitones, c.finetune)
	highest := int(xm.C4) + 23
	switch past := c.tuning.period(highest+1, c.finetune); {
	case period > past:
		return period
	case period == past:
		return 0
	}
	return c.tuning.semitoneAbove(c.basePeriod, semitones-tableLength, c.finetune)
}

// startSwap carries out an instrument number that strikes no note. The Amiga takes up
// the new sample's loop when the old sample, or the present turn of its loop, has ended.
func (c *channel) startSwap() {
	c.swapping = c.note != xm.NoNote && instrumentOf(c.module, int(c.selected)-1) != c.instrument
	c.framesToSwap = 0
	_, old := sampleOf(c.instrument, c.note)
	if c.swapping && old != nil && c.voice.Sounding(c.now) {
		c.framesToSwap = float64(playedLength(old)) - c.voice.Frame(c.now)
	}
}

// continueSwap changes the sample if this tick is the nearest to the old one's end.
func (c *channel) continueSwap(r *route) {
	tickFrames := float64(c.tuning.rate(c.period)) * (r.times[c.now+1] - r.times[c.now]).Seconds()
	if c.framesToSwap > tickFrames/2 {
		c.framesToSwap -= tickFrames
		return
	}
	id := timeline.SoundID{Instrument: int(c.selected) - 1}
	_, old := sampleOf(c.instrument, c.note)
	c.use(instrumentOf(c.module, id.Instrument))
	c.swapping = false
	switch _, next := sampleOf(c.instrument, c.note); {
	case next != nil && next.Loop != xm.NoLoop:
		late := max(int(-c.framesToSwap), 0) % (next.LoopEnd - next.LoopStart)
		c.startVoice(id, next, next.LoopStart+late, true)
	case old != nil && old.Loop != xm.NoLoop:
		c.voice.End(c.now)
	}
}

// chooseRoute allows for the Amiga trackers that have no tempo, to which every SetSpeed is a number of ticks.
// A pause of theirs reads as a crawling tempo for the rest of the song, and that is how they are known.
// A song that sets a speed and a tempo in one row knows the difference, however slow and long it is.
func chooseRoute(m *xm.Module, order int) (*route, error) {
	const unlikelyLength = 8 * time.Minute
	usual, err := findRoute(m, order, xm.FirstTempo)
	if m.Tracker != xm.AmigaMOD || err == nil && usual.duration() < unlikelyLength || !mayLackTempo(m) {
		return usual, err
	}
	ticksOnly, failed := findRoute(m, order, maxTempo)
	if failed == nil && (err != nil || ticksOnly.duration() < usual.duration()) {
		return ticksOnly, nil
	}
	return usual, err
}

// mayLackTempo reports whether a MOD has a tempo slow enough to be a pause, and never one beside a speed.
func mayLackTempo(m *xm.Module) (slow bool) {
	const slowTempo = 100
	for _, p := range m.Patterns {
		for _, row := range p.Rows {
			var speed, tempo bool
			for _, cell := range row {
				if cell.Effect == xm.SetSpeed && cell.Param > 0 {
					speed, tempo = speed || cell.Param < xm.FirstTempo, tempo || cell.Param >= xm.FirstTempo
					slow = slow || cell.Param >= xm.FirstTempo && cell.Param < slowTempo
				}
			}
			if speed && tempo {
				return false
			}
		}
	}
	return slow
}
