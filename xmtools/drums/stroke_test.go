package drums_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func TestStrokesFollowTheVoice(t *testing.T) {
	// C-4 plays 2,048 frames in 245 ms.
	sound := drums.Sound{Role: drums.Loop, Slices: []drums.Slice{
		{Frame: 0, Drums: drums.Strengths{drums.Kick: 1}},
		{Frame: 2048, Drums: drums.Strengths{drums.HiHat: 1}},
		{Frame: 4096, Drums: drums.Strengths{drums.Snare: 1}},
	}}
	for _, c := range []struct {
		name, want string
		loop       xm.Loop
		rows       map[int]string
	}{
		{"whole", "kick 0-245 hihat 245-490 snare 490-0", xm.NoLoop, map[int]string{0: "C-4 01"}},
		{"an octave up", "kick 0-122 hihat 122-245 snare 245-0", xm.NoLoop, map[int]string{0: "C-5 01"}},
		{"cut as a stroke begins", "kick 0-245 hihat 245-0", xm.NoLoop, map[int]string{0: "C-4 01", 4: "... .. .. EC1", 5: "C-4 01"}},
		{"from just before a slice", "hihat 0-275 snare 275-0", xm.NoLoop, map[int]string{0: "C-4 01 .. 907"}},
		{"from the middle of a slice", "snare 122-0", xm.NoLoop, map[int]string{0: "C-4 01 .. 90C"}},
		{"sliding up an octave", "kick 0-192 hihat 192-315 snare 315-0", xm.NoLoop, map[int]string{0: "C-4 01", 1: "C-5 .. .. 3FF"}},
		{"looped", "kick 0-245 hihat 245-490 snare 490-735 kick 735-980 hihat 980-0", xm.Forward, map[int]string{0: "C-4 01"}},
		{"back and forth", "kick 0-122 hihat 122-245 snare 245-735 kick 735-857 hihat 857-980 snare 980-0", xm.PingPong, map[int]string{0: "C-5 01"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			in := xmtest.Instrument("", xmtest.PCM(3*2048, crack()))
			in.Samples[0].Loop, in.Samples[0].LoopEnd = c.loop, 3*2048
			rows := make([]string, 10)
			for r, cell := range c.rows {
				rows[r] = cell
			}
			var got []string
			for _, stroke := range sound.Strokes(bank(t, xmtest.Module(xmtest.Pattern(rows...), in)).Song(), 0) {
				got = append(got, fmt.Sprintf("%s %d-%d", struck(stroke.Drums), milliseconds(stroke.From), milliseconds(stroke.To)))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got  %s\nwant %s", strings.Join(got, " "), c.want)
			}
		})
	}
}

func milliseconds(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }

// struck names the drums of a slice, as in "kick+hihat".
func struck(strengths drums.Strengths) string {
	var names []string
	for role, strength := range strengths {
		if strength > 0 {
			names = append(names, drums.Role(role).String())
		}
	}
	return strings.Join(names, "+")
}
