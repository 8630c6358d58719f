package judge

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/internal/check"
)

func TestThePedalTakesItsNotesAndIsNeverAStray(t *testing.T) {
	const second = time.Second
	c := &chart.Chart{Notes: []chart.Note{
		{Time: second, Lane: chart.Pedal}, {Time: 2 * second, Lane: chart.Pedal}, {Time: 3 * second, Lane: chart.HiHat},
	}}
	j := New(c, Rules{Span: chart.Span{To: 5 * second, Passes: 1}, Speed: 1})
	pedal := kit.Strike(chart.Pedal, false)
	var grades []Grade
	for _, at := range []time.Duration{second / 2, second + 10*ms, second + 50*ms, 3 * second} {
		grades = append(grades, j.Play(at, pedal).Grade)
	}
	check.Same(t, grades, []Grade{Pending, Perfect, Pending, Pending})
	check.Same(t, j.Tally(5*second), Tally{Perfect: 1, Missed: 2, Score: 100, Longest: 1})
}
