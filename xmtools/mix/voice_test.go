package mix

import (
	"math/rand/v2"
	"testing"

	"drumhero/xmtools/timeline"
)

// settling is the length of the settling wave.
const settling = 1536

func TestLoopsPlayTheirFramesInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, length := range []int{1, 2, 7, shortestLoop - 1, shortestLoop, 3000} {
		for _, pingPong := range []bool{false, true} {
			const start, frames = 5, 10 * tickFrames
			s := timeline.Sample{PCM: noise(r, start+length+9), Loop: timeline.Loop{Start: start, End: start + length, PingPong: pingPong}}
			frame := func(i int) float32 {
				if i >= start {
					lap, in := (i-start)/length, (i-start)%length
					i = start + in
					if pingPong && lap%2 == 1 {
						i = start + length - max(in, 1)
					}
				}
				return float32(s.PCM[i]) / (1 << 15)
			}
			v := plain(0, 100)
			v.Controls[0].Rate *= 1.5
			var want []float32
			for i := range frames {
				between := (frame(3*i/2) + frame((3*i+1)/2)) / 2
				want = append(want, between, between)
			}
			wantSame(t, renderSound(solo(s, v), frames)[2*riseFrames:], want[2*riseFrames:], 1e-4)
		}
	}
}

func TestOnlyADrumFromItsStartIsSharp(t *testing.T) {
	v, rising := plain(0, 10), map[Frame]float64{0: 0.5 / riseFrames, riseFrames - 1: 0.5}
	wantLeft(t, renderSound(solo(pulse(5000), v), 100), map[Frame]float64{0: 0.5})
	wantLeft(t, renderSound(solo(flatLoop(5000), v), 100), rising)
	wantLeft(t, renderSound(solo(flat(5000), v), 100), rising)
	v.Offset = 256
	wantLeft(t, renderSound(solo(pulse(5000), v), 100), rising)
}

func TestGainChangesAndCutsRamp(t *testing.T) {
	v := plain(3, 7)
	v.Controls = append(v.Controls,
		timeline.Control{After: 1, Rate: 8000},
		timeline.Control{After: 2, Rate: 8000, Left: 0.5},
		timeline.Control{After: 3, Rate: 8000, Left: 1, Glide: 1})
	out := make([]float32, 2*5*tickFrames)
	if got := solo(flatLoop(10), v).Render(testRate, out); got != 4*tickFrames+rampFrames {
		t.Errorf("lasted %d frames", got)
	}
	wantSmooth(t, out, 0.5/riseFrames)
	wantLeft(t, out[2*(tickFrames-1):], map[Frame]float64{
		0: 0.5, rampFrames / 2: 0.25, rampFrames: 0,
		tickFrames + riseFrames/2: 0.125, tickFrames + riseFrames: 0.25,
		2*tickFrames + tickFrames/2: 0.375, 3 * tickFrames: 0.5,
		3*tickFrames + rampFrames/2: 0.25, 3*tickFrames + rampFrames: 0,
	})
}

func TestSampleThatStopsAwayFromZeroSettles(t *testing.T) {
	out := renderSound(solo(flat(100), plain(0, 10)), 2000)
	wantSmooth(t, out[2*riseFrames:], 0.5/250)
	wantLeft(t, out, map[Frame]float64{99: 0.5, 99 + 256: 0.1831, 99 + settling: 0})
}

func TestSilentVoiceKeepsItsPlace(t *testing.T) {
	heard, muted := plain(0, 10), plain(0, 10)
	muted.Controls = append(muted.Controls, timeline.Control{After: 1, Rate: 48000}, timeline.Control{After: 6, Rate: 48000, Left: 1, Right: 1})
	const back = 2 * 7 * tickFrames
	wantSame(t, renderSound(solo(sine(77), muted), 9*tickFrames)[back:], renderSound(solo(sine(77), heard), 9*tickFrames)[back:], 0)
}

func TestUncutRingsOutUnlessItLoops(t *testing.T) {
	v := plain(0, 1)
	for loop, want := range map[timeline.Loop]Frame{{}: 5000 + settling, {End: 5000}: tickFrames + rampFrames} {
		s := solo(timeline.Sample{PCM: flat(5000).PCM, Loop: loop}, v)
		s.Kind = Uncut
		out := make([]float32, 20000)
		if got := s.Render(testRate, out); got != want {
			t.Errorf("loop %v lasted %d frames, want %d", loop, got, want)
		}
	}
}

func TestSpeedLeavesPitchAloneAndTransposeMovesIt(t *testing.T) {
	for _, c := range []struct {
		speed            float64
		transpose, hertz int
	}{{1, 0, 480}, {0.4, 0, 480}, {1.5, 0, 480}, {0.5, 12, 960}, {1, -5, 360}} {
		s := solo(sine(100), plain(0, 100))
		s.Speed, s.Transpose = c.speed, c.transpose
		out := make([]float32, 2*6*testRate)
		if got, want := s.Render(testRate, out), testRate.Frames(100*tickTime, c.speed)+tailFrames; got != want {
			t.Errorf("%+v: lasted %d frames, want %d", c, got, want)
		}
		if got := len(onsets(out[:2*testRate], 0.1)); got != c.hertz {
			t.Errorf("%+v: pitch is %d Hz", c, got)
		}
	}
}

func TestHurriedVoiceThatRanOutRingsUntilItsChannelIsWanted(t *testing.T) {
	for cut, want := range map[timeline.Tick]Frame{50: 6*tickFrames + settling, 8: 8*640 + rampFrames} {
		v := plain(0, 6)
		v.Cut = cut
		s := solo(flat(6*tickFrames), v)
		s.Speed = 1.5
		if got := s.Render(testRate, make([]float32, 20000)); got != want {
			t.Errorf("cut on tick %d, it lasted %d frames, want %d", cut, got, want)
		}
	}
}

func TestSoundsThatNameNothingAreSilent(t *testing.T) {
	b := solo(timeline.Sample{}, plain(0, 5)).Bank
	for _, s := range []Sound{
		{}, {Kind: Backing}, {Bank: b}, {Bank: b, Voice: 1}, {Bank: b, Voice: -1}, {Kind: Uncut, Bank: b},
		{Kind: Held, Bank: b, Key: timeline.MiddleC}, {Kind: Held, Bank: b, Instrument: 9, Key: timeline.MiddleC}, {Kind: Held, Bank: b, Key: timeline.NumKeys},
	} {
		m := mixerWith(Command{Sound: s, Gain: 1})
		if rms(render(m, 100)) != 0 || len(m.sounds) != 0 {
			t.Errorf("%+v made a sound, or lingered", s)
		}
	}
}
