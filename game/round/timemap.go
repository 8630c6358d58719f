package round

import (
	"math"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/xmtools/mix"
)

// timeMap is the one map between song time and the output's frames. It holds from
// a start, resume or skip until the next.
type timeMap struct {
	out   audio.Output
	speed float64
	// origin is the output frame of song time zero.
	origin mix.Frame
	// from is the song time at which the music starts.
	from time.Duration
	// count holds the song times of the count-in's clicks.
	count []time.Duration
}

func (l timeMap) frameOf(t time.Duration) mix.Frame {
	return l.origin + l.out.Rate().Frames(t, l.speed)
}

// clockOf returns the output's clock at the moment that a song time is heard.
func (l timeMap) clockOf(t time.Duration) time.Duration {
	return l.out.Rate().Duration(l.origin) + time.Duration(float64(t)/l.speed)
}

// timeAt returns the song time that is heard at an instant.
func (l timeMap) timeAt(at time.Time) time.Duration {
	return time.Duration(float64(l.out.Clock(at)-l.out.Rate().Duration(l.origin)) * l.speed)
}

// anchored returns the timeMap placed so that song time t is heard a moment after now.
func (l timeMap) anchored(t time.Duration, now time.Time, wait time.Duration) timeMap {
	rate := l.out.Rate()
	l.origin = rate.Frames(l.out.Clock(now)+l.out.Lead()+wait, 1) - rate.Frames(t, l.speed)
	return l
}

// The real time that a count-in should last, so that it gives the tempo and keeps nobody waiting.
const (
	shortestCount = 1400 * time.Millisecond
	longestCount  = 3200 * time.Millisecond
)

// countIn returns the times of a bar of clicks that lead up to a place in the song, in step with its beat.
func countIn(grid chart.Grid, place time.Duration, speed float64) []time.Duration {
	const onTheBeat = 1e-6
	next := math.Ceil(grid.BeatAt(place) - onTheBeat)
	target := grid.TimeAt(next)
	beat := max(grid.TimeAt(next+1)-target, 100*time.Millisecond)
	beats := 4
	if len(grid.Bars) > 0 {
		// The bar after, as the first may be a pick-up.
		beats = max(grid.Bars[min(max(grid.BarAt(place), 1), len(grid.Bars)-1)].Beats, 2)
	}
	lasts := func() time.Duration { return time.Duration(float64(beats) * float64(beat) / speed) }
	if lasts() < shortestCount {
		beats *= 2
	}
	for beats > 2 && lasts() > longestCount {
		beats = max(beats/2, 2)
	}
	clicks := make([]time.Duration, beats)
	for i := range clicks {
		clicks[i] = target - time.Duration(beats-i)*beat
	}
	return clicks
}
