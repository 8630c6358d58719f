package round_test

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
)

// counting is an output that counts the sounds that are started for a player.
type counting struct {
	audio.Output
	strokes int
}

func (c *counting) Do(command mix.Command) mix.Frame {
	if command.Op == mix.Start && command.Bus == mix.PlayerBus {
		c.strokes++
	}
	return c.Output.Do(command)
}

func TestARehearsalIsNeitherHeardNorJudged(t *testing.T) {
	s := band(t, groove)
	for _, options := range []chart.Options{expert, {Part: tone, Level: chart.Expert}, {Part: tone, Level: chart.Expert, Keyed: true}} {
		for _, mode := range []take.Mode{take.Play, take.Jam} {
			c := round.Config{Song: s, Mode: mode, Seats: []round.Seat{{Options: options}}}
			plain, rehearsed := start(c), start(c)
			out := &counting{Output: rehearsed.out}
			for stage, out := range map[*stage]audio.Output{plain: plain.out, rehearsed: out} {
				stage.Pause(stage.out.Now())
				stage.Resume(stage.out.Now(), out)
			}
			if rehearsed.Rehearse(rehearsed.out.Now()); out.strokes == 0 {
				t.Errorf("%+v in %v: no sound was started", options, mode)
			}
			plain.wait(rate.Frames(time.Second, 1))
			rehearsed.wait(rate.Frames(time.Second, 1))
			if !slices.Equal(plain.sound, rehearsed.sound) || !rehearsed.Stop(rehearsed.out.Now())[0].Empty() {
				t.Errorf("%+v in %v: the rehearsal left a trace", options, mode)
			}
		}
	}
}
