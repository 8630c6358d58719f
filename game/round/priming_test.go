package round_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm/xmtest"
)

// primer is an output that keeps what it is primed with, and the sounds that it starts for a player.
type primer struct {
	*audio.Virtual
	pads   map[int]*audio.Primed
	starts []mix.Command
}

func (*primer) Bind(int)                              {}
func (p *primer) Prime(pad int, primed *audio.Primed) { p.pads[pad] = primed }

func (p *primer) Do(c mix.Command) mix.Frame {
	if c.Op == mix.Silence {
		clear(p.pads)
	} else if c.Op == mix.Start && c.Bus == mix.Player {
		p.starts = append(p.starts, c)
	}
	return p.Virtual.Do(c)
}

// startPrimed starts a round and moves it to a primer.
func startPrimed(c round.Config) (*stage, *primer) {
	live := start(c)
	out := &primer{Virtual: live.out, pads: map[int]*audio.Primed{}}
	live.Pause(out.Now())
	live.Resume(out.Now(), out)
	live.findZero()
	return live, out
}

func TestAStrokeStartsWhatItsPadWasPrimedWith(t *testing.T) {
	s := band(t, groove, groove, groove, groove)
	random := rand.New(rand.NewPCG(5, 6))
	hits, primed := 0, 0
	for range 30 {
		options := chart.Options{Level: chart.Level(random.IntN(int(chart.NumLevels)))}
		late := time.Duration(random.IntN(40)) * ms
		touch := kit.Dynamics{Soft: 20, Usual: uint8(40 + random.IntN(60)), Loud: 110}
		c := round.Config{
			Song: s, Seats: []round.Seat{{Options: options}}, Speed: 0.5 + random.Float64(),
			Strictness: judge.Strictness(random.IntN(3)), Correction: func(string) time.Duration { return late },
		}
		live, out := startPrimed(c)
		for _, event := range sloppy(perfect(s, options), random) {
			live.until(event.Time)
			sent := uint8(1 + random.IntN(127))
			in := kit.Input{Gesture: event.Gesture, At: out.Now().Add(late), Source: kit.MIDI, Touch: touch}
			if in.Velocity = touch.Scale(sent); random.IntN(10) == 0 {
				in.Doubt = kit.Crosstalk
			}
			want := out.pads[int(in.Lane)]
			out.starts = nil
			if live.Input(in); want == nil || in.At.Before(want.From) || in.At.After(want.To) {
				continue
			}
			primed++
			if len(out.starts) == 0 || out.starts[0].Sound != want.Sound || math.Abs(float64(out.starts[0].Gain/want.Gains[sent]-1)) > 1e-5 {
				t.Fatalf("%+v at %v started %+v, but was primed with %+v at %v", in.Gesture, event.Time, out.starts, want.Sound, want.Gains[sent])
			}
		}
		hits += live.finish().Tally.Hits()
	}
	if primed < hits*3/4 {
		t.Errorf("only %d strokes were primed, for %d hits", primed, hits)
	}
	t.Log(primed, hits)
}

// Only one layer could start ahead of judging, and the rest might then miss its frame.
func TestANoteOfSeveralLayersIsNotPrimed(t *testing.T) {
	const beats = "x...x...x...x..."
	s := cast(band(t, xmtest.Beat(beats, beats, "................", beats)), drums.Kick, drums.Snare, drums.HiHat, drums.Kick)
	live, out := startPrimed(round.Config{Song: s})
	live.perform(perfect(s, expert)[:2])
	live.until(4 * row)
	if len(out.starts) != 3 || out.pads[int(chart.Kick)] != nil || out.pads[int(chart.Snare)] == nil {
		t.Errorf("after %d sounds, the pads are primed with %v; want the snare alone", len(out.starts), out.pads)
	}
}
