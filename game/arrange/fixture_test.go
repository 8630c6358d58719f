package arrange

import (
	"math"
	"strings"
	"testing"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// source plays patterns at speed 6 and tempo 125, with an instrument for each role.
func source(t testing.TB, roles []drums.Role, patterns ...xm.Pattern) Source {
	t.Helper()
	song, sounds := beattest.Play(t, roles, patterns...)
	return Source{Song: song, Sounds: sounds, Tuning: func(timeline.SoundID) float64 { return 0 }}
}

// tab draws a lane's first 16 rows: x is a note, g a ghost and o an open hi-hat.
func tab(notes []chart.Note, lane chart.Lane) string {
	line := []byte(strings.Repeat(".", 16))
	for _, n := range notes {
		if row := int(math.Round(n.Time.Seconds() / 0.12)); n.Lane == lane && row < len(line) {
			line[row] = "xgX"[n.Dynamic]
			if n.Open {
				line[row] = 'o'
			}
		}
	}
	return string(line)
}
