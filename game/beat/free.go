package beat

import (
	"math"
	"math/cmplx"
	"time"

	"drumhero/internal/turn"
	"drumhero/xmtools/timeline"
)

// freeClock returns the song on rows that are its drums' own sixteenths, whatever its file's rows are. A recording
// that was converted from MIDI, or a long drum loop, has a tempo that no whole number of rows gives.
// It reports false if the drums keep no steady time.
func freeClock(song *timeline.Song, strokes []Stroke) (rowClock, bool) {
	const (
		// The rates that are tried, in sixteenths a second, are those of 75 to 190 BPM.
		slowest, fastest = 5.0, 12.7
		mostStrokes      = 600
		steadyEnough     = 0.4
	)
	if len(strokes) < 32 {
		return rowClock{}, false
	}
	// The steps are fine enough that the best rate drifts by a small part of a row in the whole song.
	step := 1 / (8 * (strokes[len(strokes)-1].Time - strokes[0].Time + time.Second).Seconds())
	sums := make([]complex128, int((fastest-slowest)/step))
	var total float64
	for i := 0; i < len(strokes); i += len(strokes)/mostStrokes + 1 {
		turn.Give()
		s := strokes[i]
		level, angle := min(s.Level, 1), 2*math.Pi*s.Time.Seconds()
		phasor, turning := cmplx.Rect(level, angle*slowest), cmplx.Rect(1, angle*step)
		for j := range sums {
			sums[j] += phasor
			phasor *= turning
		}
		total += level
	}
	best := 0
	for j := range sums {
		if cmplx.Abs(sums[j]) > cmplx.Abs(sums[best]) {
			best = j
		}
	}
	if cmplx.Abs(sums[best]) < steadyEnough*total {
		return rowClock{}, false
	}
	rate, phase := slowest+float64(best)*step, cmplx.Phase(sums[best])/(2*math.Pi)
	starts := []time.Duration{0}
	for row := phase + 1; row/rate < song.Duration().Seconds(); row++ {
		starts = append(starts, time.Duration(row/rate*float64(time.Second)))
	}
	free := *song
	free.Rows = make([]timeline.Row, len(starts))
	return rowClock{&free, append(starts, song.Duration())}, true
}
