package beat

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// layout holds the beats that have been placed so far.
type layout struct {
	// rows holds where each starts, and quarter the rows that a quarter note has there.
	rows, quarter []float64
	// downbeats holds the index of each that starts a bar.
	downbeats []int
}

// layGrid lays beats and bars over the phrases, as the player has adjusted them.
func layGrid(clock rowClock, phrases []phrase, adjust chart.Adjustment) chart.Grid {
	scale := math.Exp2(-float64(min(max(adjust.Doublings, -chart.MostDoublings), chart.MostDoublings)))
	var l layout
	for _, p := range joinShort(phrases, scale) {
		l.add(p, scale)
	}
	l.move(float64(adjust.Rows), float64(len(clock.Rows)))
	l.rows = append(l.rows, float64(len(clock.Rows)))
	bars := l.bars(0)
	meter := meterOf(bars)
	if shift := (adjust.Downbeat%meter + meter) % meter; shift > 0 {
		bars = l.bars(shift)
	}
	g := chart.Grid{RowTimes: clock.starts}
	for _, bar := range bars {
		rows, eighths := l.beatsOf(bar)
		g.Bars = append(g.Bars, chart.Bar{First: len(g.Beats), Beats: len(rows), Eighths: eighths})
		for _, row := range rows {
			g.Beats = append(g.Beats, clock.timeAt(row))
		}
	}
	g.Beats = append(g.Beats, clock.Duration())
	g.Meter, g.BPM = meterOf(g.Bars), usualBPM(g)
	return g
}

// joinShort joins patterns that are too short to hold a bar each.
func joinShort(phrases []phrase, scale float64) []phrase {
	var joined []phrase
	for _, p := range phrases {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			bar := float64(last.beat*last.meter) * scale
			alike := last.lead == 0 && p.lead == 0 && last.beat == p.beat && last.eighths == p.eighths
			if alike && float64(last.rows()+p.rows()) <= bar {
				last.to = p.to
				continue
			}
		}
		joined = append(joined, p)
	}
	return joined
}

// add lays a phrase's beats, each scale times as long as they were found to be.
func (l *layout) add(p phrase, scale float64) {
	from, to, lead := float64(p.from), float64(p.to), float64(p.lead)
	beat := float64(p.beat) * scale
	quarter := beat
	if p.eighths {
		quarter *= 2
		if scale < 1 { // At twice the tempo, they are quarters.
			beat = quarter
		}
	}
	for n := -int(math.Ceil(lead / beat)); ; n++ {
		row := max(from+lead+float64(n)*beat, from)
		// When a pattern ends early, a short remainder joins the previous beat or the previous bar.
		left := (to - row) / beat
		first := row == from
		if left <= 0 || left < 0.5 && len(l.rows) > 0 {
			return
		}
		if len(l.rows) == 0 || left > 1 && (first || n%p.meter == 0) {
			l.downbeats = append(l.downbeats, len(l.rows))
		}
		l.rows, l.quarter = append(l.rows, row), append(l.quarter, quarter)
	}
}

// move shifts every beat by some rows, and drops those that leave the song. The song then opens with part of a beat.
func (l *layout) move(rows, end float64) {
	if rows == 0 {
		return
	}
	moved := layout{rows: []float64{0}, quarter: l.quarter[:1:1]}
	for i, row := range l.rows {
		row += rows
		if row <= 0 || row >= end {
			continue
		}
		if _, starts := slices.BinarySearch(l.downbeats, i); starts {
			moved.downbeats = append(moved.downbeats, len(moved.rows))
		}
		moved.rows, moved.quarter = append(moved.rows, row), append(moved.quarter, l.quarter[i])
	}
	*l = moved
}

// bars starts a bar some beats after each downbeat, and one at the song's start.
func (l *layout) bars(shift int) []chart.Bar {
	beats := len(l.quarter)
	bars := []chart.Bar{{First: 0, Beats: beats}}
	for _, first := range l.downbeats {
		first += shift
		if first > 0 && first < beats {
			last := &bars[len(bars)-1]
			last.Beats = first - last.First
			bars = append(bars, chart.Bar{First: first, Beats: beats - first})
		}
	}
	return bars
}

// beatsOf returns the rows on which a bar is counted.
// If any of its beats is an eighth note, all of it is counted in eighths.
func (l *layout) beatsOf(bar chart.Bar) (rows []float64, eighths bool) {
	for i := bar.First; i < bar.First+bar.Beats; i++ {
		length := l.rows[i+1] - l.rows[i]
		eighths = eighths || 2*length == l.quarter[i]
		for part, parts := 0.0, max(math.Round(2*length/l.quarter[i]), 1); part < parts; part++ {
			rows = append(rows, l.rows[i]+length*part/parts)
		}
	}
	if !eighths {
		rows = l.rows[bar.First:][:bar.Beats]
	}
	return rows, eighths
}

// meterOf returns the number of beats in most bars.
func meterOf(bars []chart.Bar) int {
	counts := map[int]int{}
	for _, bar := range bars {
		counts[bar.Beats] += bar.Beats
	}
	meter, _ := series.Commonest(counts)
	return max(meter, 1)
}

// usualBPM returns the tempo at which most time is spent, to a tenth.
func usualBPM(g chart.Grid) float64 {
	spent := map[float64]time.Duration{}
	for i, bar := range g.Bars {
		length := g.BarTime(i+1) - g.BarTime(i)
		spent[math.Round(10*float64(bar.Beats)*bar.Quarters()/length.Minutes())/10] += length
	}
	bpm, _ := series.Commonest(spent)
	return bpm
}
