package arrange

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/xmtools/drums"
)

// pedalKey is the General MIDI note of the hi-hat closed by foot.
const pedalKey = 44

// pedalStrokes returns the strokes that the file gives to the hi-hat's foot. A run that is too quick
// for a foot is the sound of a hi-hat played with sticks, and stays in the backing.
func (a *Arrangement) pedalStrokes(all []hit) []*stroke {
	const quickest = 200 * ms
	var hits []hit
	for _, h := range all {
		if h.role == drums.Perc && a.source.Song.Instruments[h.Sound.Instrument].Drum == pedalKey {
			hits = append(hits, h)
		}
	}
	var strokes, playable []*stroke
	for moment := range moments(hits) {
		s := newStroke(&moment[0], &moment[0], chart.Pedal)
		for i := 1; i < len(moment); i++ {
			s.layer(&moment[i])
		}
		s.Dynamic = chart.Plain
		strokes = append(strokes, s)
	}
	for run := range series.Runs(strokes, func(a, b *stroke) bool { return tooClose(b.Time-a.Time, quickest) }) {
		if len(run) == 1 {
			playable = append(playable, run[0])
		}
	}
	return playable
}

// chartPedal asks Expert for the hi-hat's foot, if the kit has a pedal, wherever no stick is on the hi-hat.
func (a *Arrangement) chartPedal(c *chart.Chart, pads chart.Lanes) {
	if len(a.pedal) == 0 {
		return
	}
	c.Usual[chart.Pedal] = usualOf(a.pedal)
	if c.Level < chart.Expert || !pads.Has(chart.Pedal) {
		return
	}
	var sticks []time.Duration
	for _, n := range c.Notes {
		if n.Lane == chart.HiHat {
			sticks = append(sticks, n.Time)
		}
	}
	for _, s := range a.unedited(a.pedal, c.Level) {
		next, _ := slices.BinarySearch(sticks, s.Time-oneMoment)
		if next == len(sticks) || sticks[next] > s.Time+oneMoment {
			c.Notes = append(c.Notes, s.Note)
		}
	}
	slices.SortStableFunc(c.Notes, byTime)
}
