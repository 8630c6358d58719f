package arrange

import (
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// withFourth returns a beat whose fourth line is played by a sound that change describes.
func withFourth(t *testing.T, snare, hats, line string, change func(*drums.Sound)) *Arrangement {
	t.Helper()
	s := source(t, fullBand[:4], eight(oneThree, snare, hats, line)...)
	change(&s.Sounds[3])
	return New(s)
}

func TestWhatEachSoundPlaysInTheBeat(t *testing.T) {
	const kick, plain = " k.......k.......", "x.x.x.x.x.x.x.x. ....s.......s... k.......k......."
	for name, c := range map[string]struct {
		snare, hats, line string
		sound             drums.Sound
		want              string
	}{
		"a doubtful sound off the groove": {backbeat, steady, ".......x........", drums.Sound{Role: drums.Snare, Confidence: 0.4}, plain},
		"a sure second snare": {
			backbeat, steady, ".......x........", drums.Sound{Role: drums.Snare, Confidence: 1}, steady + " ....s..s....s..." + kick,
		},
		"a doubtful sound on the backbeat": {tacet, steady, backbeat, drums.Sound{Role: drums.Snare, Confidence: 0.4}, plain},
		"a clap":                           {tacet, steady, backbeat, drums.Sound{Role: drums.Perc}, plain},
		"a laser": {
			tacet, steady, backbeat, drums.Sound{Role: drums.Perc, Timbre: drums.Timbre{Decay: time.Second}},
			steady + " ....S.......S..." + kick,
		},
		"a shaker": {backbeat, tacet, steady, drums.Sound{Role: drums.Perc, Like: drums.HiHat}, plain},
		"a snare on each off-beat": {
			backbeat, tacet, "..x...x...x...x.", drums.Sound{Role: drums.Snare, Confidence: 1}, "..x...x...x...x. ....s.......s..." + kick,
		},
		"a crash that keeps time": {
			backbeat, tacet, quarters, drums.Sound{Role: drums.Crash, Confidence: 1}, "r...r...r...r... ....s.......s..." + kick,
		},
		"a kick on the backbeat": {tacet, steady, backbeat, drums.Sound{Role: drums.Kick, Confidence: 1}, plain},
		"a tom under the snare":  {backbeat, steady, backbeat, drums.Sound{Role: drums.Tom, Confidence: 1}, plain},
		"a ride against the hat": {backbeat, steady, ".x.x.x.x.x.x.x..", drums.Sound{Role: drums.Ride, Confidence: 1}, plain},
	} {
		t.Run(name, func(t *testing.T) {
			a := withFourth(t, c.snare, c.hats, c.line, func(s *drums.Sound) {
				s.Role, s.Like, s.Confidence, s.Timbre = c.sound.Role, c.sound.Like, c.sound.Confidence, c.sound.Timbre
			})
			wantBar(t, a, 2, "", "", "", c.want)
		})
	}
}

func TestASoundThatDoublesTheSnareRidesAlong(t *testing.T) {
	a := withFourth(t, backbeat, steady, "....x..x.x.x...x", func(s *drums.Sound) { s.Role, s.Confidence = drums.Snare, 0.4 })
	var layers []int
	for _, n := range a.Chart(chart.Options{Level: chart.Expert}).Notes {
		if n.Lane == chart.Snare {
			layers = append(layers, len(n.Pieces))
		}
	}
	check.Same(t, layers[:4], []int{2, 1, 2, 1})
}

func TestThePlayersCorrectionAlwaysWins(t *testing.T) {
	for role, lane := range laneOfRole {
		role := drums.Role(role)
		if !role.Kit() {
			continue
		}
		for _, snare := range []string{tacet, backbeat} {
			for _, line := range []string{backbeat, "..x...x...x...x."} {
				a := withFourth(t, snare, steady, line, func(s *drums.Sound) { s.Role, s.Corrected = role, true })
				played := 0
				for _, n := range a.Chart(chart.Options{Level: chart.Expert}).Notes {
					if slices.ContainsFunc(n.Pieces, func(p timeline.Piece) bool { return a.source.Song.Voices[p.Voice].Channel == 3 }) {
						played += one(n.Lane == lane)
					}
				}
				if played != 8*strings.Count(line, "x") {
					t.Errorf("as a %v on %s, with the snare on %s, it has %d notes on its lane", role, line, snare, played)
				}
			}
		}
	}
}

func TestASnareThatIsSetToTomPlaysTheBackbeatOnEveryLevel(t *testing.T) {
	a := withFourth(t, tacet, steady, backbeat, func(s *drums.Sound) { s.Role, s.Corrected = drums.Tom, true })
	const drums = " ....t.......t... k.......k......."
	wantBar(t, a, 2, quarters+drums, steady+drums, steady+drums, steady+drums)
}

func TestDoubtsNameTheSoundInQuestion(t *testing.T) {
	for want, change := range map[string]func(*drums.Sound){
		"": func(s *drums.Sound) { s.Role, s.Corrected = drums.Snare, true },
		"Sound 4 may be the tom, but is left in the backing.":         func(s *drums.Sound) { s.Role, s.Confidence = drums.Tom, 0.4 },
		"Sound 4 plays the hi-hat, but may be something else.":        func(s *drums.Sound) { s.Role, s.Confidence = drums.HiHat, 0.4 },
		"Sound 4 seems to be a drum loop, but no strokes were found.": func(s *drums.Sound) { s.Role = drums.Loop },
	} {
		var got string
		for _, doubt := range withFourth(t, backbeat, tacet, "xx.x.x.x.x.x.x.x", change).Doubts() {
			if doubt.Sound != nil && doubt.Sound.Instrument == 3 {
				got += doubt.Text
			}
		}
		check.Same(t, got, want)
	}
}

func TestASnareOnTheDownbeatIsDoubted(t *testing.T) {
	s := source(t, fullBand, slices.Repeat(eight("....x...........", "x...............", steady), 2)...)
	if doubts := New(s).Doubts(); len(doubts) != 1 || doubts[0].Sound != nil {
		t.Errorf("the doubts are %v, want one about the beat", doubts)
	}
	s.Adjustment.Downbeat = 1
	check.Same(t, len(New(s).Doubts()), 0)
}
