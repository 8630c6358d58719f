package beat

import (
	"math"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/xmtools/timeline"
)

// swingOf measures where off-beats fall in time, so that it does not matter whether the composer
// swung them with alternating speeds, delayed notes or rows in threes.
func swingOf(g chart.Grid, onsets []time.Duration) (swing float64, unit int) {
	const (
		straight = 0.5
		// A swung note falls between these shares of its pair.
		earliest, latest = 0.53, 0.72
	)
	for _, unit := range []int{2, 4} {
		var offbeats []series.Weighted
		for _, t := range onsets {
			bar := g.Bars[min(g.BarAt(t), len(g.Bars)-1)]
			pairs := float64(unit) / 2 * bar.Quarters()
			if _, share := math.Modf(g.BeatAt(t) * pairs); pairs >= 1 && share > 0.45 && share < latest {
				offbeats = append(offbeats, series.Weighted{Value: share, Weight: 1})
			}
		}
		// The off-beats must be a habit of the song, not one fill.
		if share, _ := series.Median(offbeats); share > earliest && 12*len(offbeats) > len(onsets) {
			return math.Round(share*1000) / 1000, unit
		}
	}
	return straight, 2
}

// isCompound tells beats of three eighths from a shuffle, which leaves out the middle one.
func isCompound(g chart.Grid, onsets []time.Duration) bool {
	const near = 0.05
	beatsWith := func(share float64) int {
		beats := map[float64]bool{}
		for _, t := range onsets {
			if beat, within := math.Modf(g.BeatAt(t)); math.Abs(within-share) < near {
				beats[beat] = true
			}
		}
		return len(beats)
	}
	return g.Shuffled() && 2*beatsWith(1.0/3) > beatsWith(2.0/3)
}

// onsetsOf returns when the drums are struck or, in a song with few, when any note is.
func onsetsOf(song *timeline.Song, strokes []Stroke, g chart.Grid) []time.Duration {
	var onsets []time.Duration
	for _, s := range strokes {
		onsets = append(onsets, s.Time)
	}
	if len(onsets) < 2*len(g.Beats) {
		for _, v := range song.Voices {
			if !v.Retriggered {
				onsets = append(onsets, song.Times[v.Start])
			}
		}
	}
	return onsets
}
