package chart

import (
	"math"
	"time"
)

// swing measures where off-beats fall in time, so that it does not matter whether the composer
// swung them with alternating speeds, delayed notes or rows in threes.
func (a *Arrangement) swing(onsets []time.Duration) (swing float64, unit int) {
	const (
		straight = 0.5
		// A swung note falls between these shares of its pair.
		earliest, latest = 0.53, 0.72
	)
	for _, unit := range []int{2, 4} {
		var offbeats []weighted
		for _, t := range onsets {
			_, bar := a.Grid.nearestBar(a.Grid.BarAt(t))
			pairs := float64(unit) / 2 * bar.Quarters()
			if _, share := math.Modf(a.Grid.BeatAt(t) * pairs); pairs >= 1 && share > 0.45 && share < latest {
				offbeats = append(offbeats, weighted{share, 1})
			}
		}
		// The off-beats must be a habit of the song, not one fill.
		if share, _ := median(offbeats); share > earliest && 12*len(offbeats) > len(onsets) {
			return math.Round(share*1000) / 1000, unit
		}
	}
	return straight, 2
}

// compound tells beats of three eighths from a shuffle, which leaves out the middle one.
func (a *Arrangement) compound(onsets []time.Duration) bool {
	const near = 0.05
	beatsWith := func(share float64) int {
		beats := map[float64]bool{}
		for _, t := range onsets {
			if beat, within := math.Modf(a.Grid.BeatAt(t)); math.Abs(within-share) < near {
				beats[beat] = true
			}
		}
		return len(beats)
	}
	return a.Grid.Shuffled() && 2*beatsWith(1.0/3) > beatsWith(2.0/3)
}

// onsets returns when the drums are struck or, in a song with few, when any note is.
func (a *Arrangement) onsets(hits []hit) []time.Duration {
	var onsets []time.Duration
	for _, h := range hits {
		if !h.echo && !h.Retriggered {
			onsets = append(onsets, h.time)
		}
	}
	if len(onsets) < 2*len(a.Grid.Beats) {
		for _, v := range a.source.Song.Voices {
			if !v.Retriggered {
				onsets = append(onsets, a.source.Song.Times[v.Start])
			}
		}
	}
	return onsets
}
