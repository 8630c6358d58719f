package stats

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/take"
)

// DrumGroup is a lane, or the toms together, as figures are shown.
type DrumGroup struct {
	Label string
	// Lane gives the color.
	Lane  chart.Lane
	Lanes chart.Lanes
}

// Drums lists the drums in the order that they are shown.
var Drums = [...]DrumGroup{
	{"Hi-hat", chart.HiHat, 1 << chart.HiHat},
	{"Snare", chart.Snare, 1 << chart.Snare},
	{"Kick", chart.Kick, 1 << chart.Kick},
	{"Toms", chart.Tom1, 1<<chart.Tom1 | 1<<chart.Tom2 | 1<<chart.Tom3},
	{"Crash", chart.Crash, 1 << chart.Crash},
	{"Ride", chart.Ride, 1 << chart.Ride},
	{"Pedal", chart.Pedal, 1 << chart.Pedal},
}

func (d DrumGroup) played(v judge.Verdict) bool { return d.Lanes.Has(v.Lane) }

// Bins is the number of bars in a histogram. The middle one is centered on the beat.
const Bins = 31

// Histogram counts hits by offset, from early to late.
type Histogram struct {
	Counts [Bins]int
	// Most is the highest count.
	Most int
	// Width is the span of offsets in one bin.
	Width time.Duration
}

// HistogramOf counts the hits on some lanes, in bins that together span reach either side of the beat.
// Hits further out fall in the outermost bins.
func HistogramOf(verdicts []judge.Verdict, lanes chart.Lanes, reach time.Duration) Histogram {
	h := Histogram{Width: max(2*reach/Bins, 1)}
	for _, v := range verdicts {
		if v.Grade.Hit() && lanes.Has(v.Lane) {
			bin := min(max((v.Offset+h.Width*Bins/2)/h.Width, 0), Bins-1)
			h.Counts[bin]++
			h.Most = max(h.Most, h.Counts[bin])
		}
	}
	return h
}

// DrumResult is how one drum was played.
type DrumResult struct {
	DrumGroup
	Tally judge.Tally
	// Timing has a Count of zero, and no value, if every note was missed.
	Timing    Spread
	Histogram Histogram
}

// ByDrum returns a result for each drum that had notes. The histograms span the take's Good window and a third more.
// A melodic part has one result, for all its notes.
func ByDrum(t *take.Take) []DrumResult {
	var results []DrumResult
	reach := t.Strictness.Windows().Good * 4 / 3
	drums := Drums[:]
	if t.Part != chart.Drums {
		drums = []DrumGroup{{"Notes", chart.Tom1, chart.AllLanes}}
	}
	for _, drum := range drums {
		if figures := sum(t.Verdicts, drum.played); figures.Tally().Notes() > 0 {
			timing, _ := TimingOf(figures)
			results = append(results, DrumResult{drum, figures.Tally(), timing, HistogramOf(t.Verdicts, drum.Lanes, reach)})
		}
	}
	return results
}
