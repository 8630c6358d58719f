package highway

import (
	"math"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/round"
	"drumhero/internal/check"
	"drumhero/scenes/ui"
)

func viewOf(lanes ...chart.Lane) *round.View {
	v := &round.View{State: round.Playing, Chart: new(chart.Chart), Speed: 1, Ahead: 2 * time.Second, Time: time.Minute}
	for _, lane := range lanes {
		v.Chart.Lanes = v.Chart.Lanes.With(lane)
	}
	return v
}

// draw shows a view at 1280x720, and returns the highway and all the words on the screen.
func draw(look Look, v *round.View) (h *Highway, words []string) {
	c := &ui.Canvas{Transcript: new(ui.Transcript)}
	c.Reset(1280, 720, 1)
	look.Windows = judge.Standard.Windows()
	h = &Highway{Look: look}
	h.Draw(c, c.Bounds(), v)
	h.Feedback()
	for _, text := range c.Transcript.Texts {
		words = append(words, text.Text)
	}
	return h, words
}

func TestLanesFollowTheKitsOrderAndTheHand(t *testing.T) {
	v := viewOf(chart.Kick, chart.Snare, chart.HiHat, chart.Pedal)
	reversed := chart.LeftToRight
	slices.Reverse(reversed[:])
	for _, c := range []struct {
		look Look
		want []chart.Lane
	}{
		{Look{}, []chart.Lane{chart.Pedal, chart.HiHat, chart.Snare}},
		{Look{LeftHanded: true}, []chart.Lane{chart.Snare, chart.HiHat, chart.Pedal}},
		{Look{Order: reversed}, []chart.Lane{chart.Pedal, chart.Snare, chart.HiHat}},
	} {
		h, _ := draw(c.look, v)
		lanes, kick := h.Lanes()
		check.Same(t, lanes, c.want)
		check.Same(t, kick, true)
	}
}

func TestThreeDrumsFillTheScreenAsAWholeKitDoes(t *testing.T) {
	few, _ := draw(Look{}, viewOf(chart.Kick, chart.Snare, chart.HiHat))
	all, _ := draw(Look{}, viewOf(slices.Collect(chart.AllLanes.All())...))
	check.Same(t, few.road.width, all.road.width)
}

func TestANoteComesIntoSightOnTimeAndMeetsTheLineAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{0.5, 1, 1.5} {
		v := viewOf(chart.Snare)
		v.Speed = speed
		h, _ := draw(Look{}, v)
		check.Same(t, h.depth(v.Time+time.Duration(speed*float64(v.Ahead))), 1)
		if y := h.road.at(0.5, h.depth(v.Time)).Y; math.Abs(float64(y-h.road.strike)) > 0.01 {
			t.Errorf("at speed %v a note that is due is at %v, and the line at %v", speed, y, h.road.strike)
		}
	}
}

func TestTheVerdictIsThatOfTheLatestStrokeOrMiss(t *testing.T) {
	const ms = time.Millisecond
	v := viewOf(chart.Snare)
	shown := func(text string) bool {
		_, words := draw(Look{}, v)
		return slices.Contains(words, text)
	}
	v.Strokes = []round.Stroke{
		{Age: 200 * ms, Lane: chart.Snare, Grade: judge.Good, Offset: -42 * ms},
		{Age: 100 * ms, Lane: chart.Snare, Grade: judge.Pending},
	}
	check.Same(t, shown("GOOD") && shown("42 ms early"), true)
	gone := v.Time - judge.Standard.Windows().OK - 50*ms
	v.Notes = []round.Note{{Note: &chart.Note{Lane: chart.Snare}, At: gone, Grade: judge.Miss}}
	check.Same(t, shown("MISS") && !shown("GOOD"), true)
}
