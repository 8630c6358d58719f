package notation

import (
	"strings"
	"testing"

	"drumhero/game/chart"
	"drumhero/internal/check"
)

func TestPromptsCountEachStepAndGiveItsHands(t *testing.T) {
	hat := &chart.Note{Lane: chart.HiHat, Hand: chart.RightHand}
	snare := &chart.Note{Lane: chart.Snare, Hand: chart.LeftHand}
	for want, bar := range map[string]Bar{
		"1RL 2R e & aL 3R trip letR": {Count: 3, Unit: 4, Beats: []Beat{
			{2, []Chord{{snare, hat}}}, {2, []Chord{{hat}, nil, nil, {snare}}}, {2, []Chord{{hat}, nil, {hat}}},
		}},
		"1R 2 3R & 4L &R 5 &": {Count: 5, Unit: 8, Beats: []Beat{
			{2, []Chord{{hat}}}, {3, []Chord{{hat}, nil, {snare}, {hat}, nil, nil}},
		}},
	} {
		var said []string
		for _, prompt := range bar.Prompts(bar.Places(0, 1)) {
			said = append(said, prompt.Count+prompt.Hands[0].String()+prompt.Hands[1].String())
		}
		check.Same(t, strings.Join(said, " "), want)
	}
}
