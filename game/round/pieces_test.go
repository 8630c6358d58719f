package round_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/xmtools/xm/xmtest"
)

// worstStretch returns the greatest difference between two sounds over any 60 ms, as a root mean square.
func worstStretch(a, b []float32) (worst float64) {
	stretch := 2 * int(rate.Frames(60*ms, 1))
	for from := 0; from+stretch <= min(len(a), len(b)); from += stretch {
		var sum float64
		for i := from; i < from+stretch; i++ {
			sum += float64((a[i] - b[i]) * (a[i] - b[i]))
		}
		worst = max(worst, math.Sqrt(sum/float64(stretch)))
	}
	return worst
}

func wantTheSong(t *testing.T, s *song.Song, options chart.Options) {
	t.Helper()
	// Two pieces of a voice cross over in 2 ms, and only there may a take differ from the song.
	const seams = 0.02
	want := original(s, 1, nil)
	got := make([]float32, len(want))
	seats := []round.Seat{{Options: options, Autoplay: true}}
	round.NewOffline(round.Config{Song: s, Seats: seats, Click: noClick}, rate).Render(got)
	if off := worstStretch(got, want); off > seams*peak(want) {
		t.Errorf("a perfect take of %+v is %.3f off the song, whose peak is %.3f", options, off, peak(want))
	}
}

func TestAPerfectTakeOfAnyPartOfAnySongIsThatSong(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 2))
	for range 8 {
		s := band(t, beattest.Random(r, 4))
		for level := range chart.NumLevels {
			wantTheSong(t, s, chart.Options{Level: level, AsWritten: true})
			wantTheSong(t, s, chart.Options{Level: level, Part: 4})
		}
	}
}

func TestASlideThatNoLevelAsksForIsStillHeard(t *testing.T) {
	p := xmtest.Pattern("B-4 04 .. F03", "C-5 .. .. 3FF", "", "", "", "", "", "", "G-4 04", "", "", "", "", "", "", "")
	for level := range chart.NumLevels {
		wantTheSong(t, band(t, p), chart.Options{Level: level, Part: 4})
	}
}
