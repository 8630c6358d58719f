package mix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/xmtools/timeline"
)

func TestStereoSampleKeepsItsSides(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	left, right, loop := noise(r, 700), noise(r, 700), timeline.Loop{Start: 100, End: 600}
	for _, cutoff := range []uint16{0, 900} {
		v := plain(0, 10)
		v.Controls[0].Cutoff = cutoff
		play := func(s timeline.Sample) []float32 {
			s.Loop = loop
			return renderSound(solo(s, v), 5000)
		}
		want, other := play(timeline.Sample{PCM: left}), play(timeline.Sample{PCM: right})
		for i := 1; i < len(want); i += 2 {
			want[i] = other[i]
		}
		wantSame(t, play(timeline.Sample{PCM: left, Left: left, Right: right}), want, 0)
	}
}

func TestSustainLoopEndsAtTheRelease(t *testing.T) {
	s := timeline.Sample{PCM: make([]int16, 3000), Sustain: timeline.Loop{Start: 100, End: 800}}
	for i := range 2999 {
		s.PCM[i] = int16(i)
	}
	v := plain(0, 50)
	v.Released = 5
	written := solo(s, v)
	written.Bank.song.Instruments[0].Zones = []timeline.Zone{{Rate: float32(testRate), Volume: 2, Pan: 0.5}}
	held := Sound{Kind: Held, Bank: written.Bank}.Stream(testRate)
	live := make([]float32, 2*10*tickFrames)
	held.Render(live[:2*5*tickFrames])
	held.Release()
	held.Render(live[2*5*tickFrames:])

	const atRelease = 100 + (5*tickFrames-100)%700
	for name, out := range map[string][]float32{"written": renderSound(written, 10*tickFrames), "held": live} {
		for frame, want := range map[int]float64{900: 200, 5*tickFrames + 2000: atRelease + 2000, 9 * tickFrames: 0} {
			if got := math.Round(float64(out[2*frame]) * (1 << 15)); got != want {
				t.Errorf("%s: frame %d is the sample's %v, want %v", name, frame, got, want)
			}
		}
	}
	v.Released = 6
	other := Sound{Bank: NewBank(songOf(100, []timeline.Sample{s}, v, written.Bank.song.Voices[0]))}
	if first := other.Likeness(); first == (Sound{Bank: other.Bank, Voice: 1}).Likeness() {
		t.Error("voices with different releases are taken to sound alike")
	}
}

// Impulse Tracker's filter falls a decibel short of an analog one at this cutoff.
func TestFilterResponse(t *testing.T) {
	const cutoff = 1000
	for _, c := range []struct {
		hz        int
		resonance int8
		decibels  float64
	}{{100, 0, 0}, {1000, 0, -1}, {1000, 64, 11}, {1000, 127, 23}, {8000, 0, -35}} {
		v := plain(0, 100)
		quiet := sine(int(testRate) / c.hz)
		for i := range quiet.PCM {
			quiet.PCM[i] /= 8
		}
		dry := renderSound(solo(quiet, v), 24000)
		v.Controls[0].Cutoff, v.Controls[0].Resonance = cutoff, c.resonance
		wet := renderSound(solo(quiet, v), 24000)
		if got := 20 * math.Log10(float64(rms(wet[24000:])/rms(dry[24000:]))); math.Abs(got-c.decibels) > 1 {
			t.Errorf("%+v: got %.1f dB", c, got)
		}
	}
}

func TestFilteredVoiceIsTakenUpMidway(t *testing.T) {
	v := plain(0, 100)
	v.Controls[0].Cutoff, v.Controls[0].Resonance = timeline.LowestCutoff, 127
	s := timeline.Sample{PCM: noise(rand.New(rand.NewPCG(7, 8)), 9000), Loop: timeline.Loop{End: 9000}}
	whole := solo(s, v)
	rest := whole
	rest.From = time.Second
	const from, settled = 48000, 200
	wantSame(t, renderSound(rest, 4000)[2*settled:], renderSound(whole, from+4000)[2*(from+settled):], 1e-4)

	open := v
	open.Controls = slices.Clone(v.Controls)
	open.Controls[0].Cutoff++
	both := NewBank(songOf(100, []timeline.Sample{s}, v, open))
	if (Sound{Bank: both}).Likeness() == (Sound{Bank: both, Voice: 1}).Likeness() {
		t.Error("voices with different cutoffs are taken to sound alike")
	}
}

func TestSurroundTurnsTheRightSideOver(t *testing.T) {
	v := plain(0, 10)
	v.Surround = true
	stream, out := solo(flatLoop(50), v).Stream(testRate), make([]float32, 2*tickFrames)
	stream.Render(out)
	left, right := out[len(out)-2], out[len(out)-1]
	if left != 0.5 || right != -0.5 || stream.Mono(left, right) != 1 {
		t.Errorf("the sides are %v and %v", left, right)
	}
}

func TestAResonantFilterDistortsRatherThanGrows(t *testing.T) {
	v := plain(0, 100)
	v.Controls[0].Cutoff, v.Controls[0].Resonance = 1000, 127
	if peak := slices.Max(renderSound(solo(sine(48), v), 24000)); peak < 2 || peak > 2.5 {
		t.Errorf("a sine at half of full scale peaks at %v", peak)
	}
}
