package export

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm/xmtest"
)

// cyclesInXM returns how many cycles of a sine a take's XM has in the middle 240 ms of each of its four beats.
func cyclesInXM(t *testing.T, s *song.Song, played *take.Take) (cycles [4]int) {
	t.Helper()
	written := exportXM(t, s, played)
	const beat = 480 * time.Millisecond
	sound := make([]float32, 2*Rate.Frames(4*beat, 1))
	mix.Sound{Kind: mix.Backing, Passage: written.Bank.Passage(mix.Selection{To: written.Seq.Duration()}, Rate)}.Render(Rate, sound)
	for i := range cycles {
		from := Rate.Frames(time.Duration(i)*beat+beat/4, 1)
		for f := from; f < from+Rate.Frames(beat/2, 1); f++ {
			if sound[2*f-2] < 0 && sound[2*f] >= 0 {
				cycles[i]++
			}
		}
	}
	return cycles
}

func TestXMFollowsSlursAndTransposition(t *testing.T) {
	pattern := xmtest.Pattern("C-4 01", "", "", "", "E-4 .. .. 3FF", "", "", "", "G-4 .. .. 3FF", "", "", "", "C-4 01", "", "", "")
	s, err := song.FromModule("legato", xmtest.Module(pattern, xmtest.Tone()))
	if err != nil {
		t.Fatal(err)
	}
	part := chart.Options{Part: 1, Level: chart.Expert}
	missed := &take.Take{Header: take.Header{Part: 1, Level: chart.Expert, Speed: 1}}
	missed.Events = slices.Delete(round.Perfect(s.Chart(part), 0, s.Seq.Duration()), 1, 2)
	raised := &take.Take{Header: take.Header{Speed: 1}, Changes: []take.Change{{Effects: take.Effects{Transpose: 12}}}}
	for played, want := range map[*take.Take][4]int{missed: {63, 0, 94, 63}, raised: {125, 158, 188, 125}} {
		got := cyclesInXM(t, s, played)
		if !slices.EqualFunc(got[:], want[:], func(a, b int) bool { return a >= b-1 && a <= b+1 }) {
			t.Errorf("the beats have %v cycles, want %v", got, want)
		}
	}
}
