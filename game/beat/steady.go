package beat

import (
	"math"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/xmtools/timeline"
)

// steadyClock returns the song on rows of one length in ticks, all in one pattern. Tools that shrink a module cut its
// patterns anywhere and join its empty rows by changing the speed, so the file's own say nothing of the beat.
// A composer too may halve the speed within a pattern.
// It reports false for a song with one speed and few lengths of pattern.
func steadyClock(song *timeline.Song) (rowClock, bool) {
	const fewestLengths, rareSpeed = 4, 20
	lengths, speeds := map[int]bool{}, map[int32]int{}
	for rows := range series.Runs(song.Rows, samePattern) {
		lengths[len(rows)] = true
		for _, row := range rows {
			speeds[row.Speed]++
		}
	}
	var unit int32
	commonSpeeds := 0
	for speed, rows := range speeds {
		if rareSpeed*rows >= len(song.Rows) {
			unit, commonSpeeds = series.GCD(unit, speed), commonSpeeds+1
		}
	}
	if len(lengths) < fewestLengths && commonSpeeds < 2 || unit == 0 || unit == 1 && speeds[1] == 0 {
		return rowClock{}, false
	}
	steady := *song
	steady.Rows = nil
	for tick := timeline.Tick(0); int(tick) < len(song.Times)-1; tick += timeline.Tick(unit) {
		steady.Rows = append(steady.Rows, timeline.Row{Start: tick, Speed: unit})
	}
	return newRowClock(&steady), true
}

func samePattern(a, b timeline.Row) bool { return a.Order == b.Order }

// fit says how well a grid suits the music: how much of it falls on the beats, the snare on the backbeat
// and the rest on the downbeat, and how seldom a bar differs in length from the one before.
func (p *pulse) fit(g chart.Grid) float64 {
	var onBeats, onDownbeats, backbeats, uneven float64
	for i, bar := range g.Bars {
		for beat := range bar.Beats {
			row := min(int(math.Round(g.RowAt(g.Beats[bar.First+beat]))), len(p.stress)-1)
			onBeats += p.stress[row] * bar.Quarters()
			backbeats += p.snare[row] * float64(beat%2)
			if beat == 0 {
				onDownbeats += p.stress[row] - 2*p.snare[row]
			}
		}
		length := g.BarTime(i+1) - g.BarTime(i)
		if i > 0 && (length-g.BarTime(i)+g.BarTime(i-1)).Abs() > length/10 {
			uneven++
		}
	}
	var stress, snares float64
	for row := range p.stress {
		stress, snares = stress+p.stress[row], snares+p.snare[row]
	}
	bars := float64(len(g.Bars))
	return (onBeats+onDownbeats)/max(stress, tiny) + backbeats/max(snares, bars)/2 - uneven/bars
}
