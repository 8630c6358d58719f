package song_test

import (
	"testing"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/internal/check"
	"drumhero/xmtools/smf/smftest"
)

func TestAMIDISongAsksExpertForThePedalThatAFootCanPlay(t *testing.T) {
	const kick, hiHat, pedal = 36, 42, 44
	s, err := song.Load("foot.mid", smftest.Bytes(
		smftest.Drum(0, kick, 90), smftest.Drum(1, pedal, 70), smftest.Drum(2, kick, 90), smftest.Drum(3, pedal, 70),
		smftest.Drum(4, hiHat, 90), smftest.Drum(4, pedal, 70), // A stick is on the hi-hat.
		smftest.Drum(6, pedal, 70), smftest.Drum(6.25, pedal, 70), // These are too quick.
	), nil)
	check.OK(t, err)
	for options, want := range map[chart.Options]int{
		{Level: chart.Expert}: 2,
		{Level: chart.Hard}:   0,
		{Level: chart.Expert, Pads: chart.AllLanes.Without(chart.Pedal)}: 0,
	} {
		got := 0
		for _, n := range s.Chart(options).Notes {
			if n.Lane == chart.Pedal {
				got++
			}
		}
		if got != want {
			t.Errorf("%+v asks for the pedal %d times, want %d", options, got, want)
		}
	}
}
