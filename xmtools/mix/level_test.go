package mix

import (
	"math"
	"slices"
	"testing"

	"drumhero/xmtools/timeline"
)

func TestOutlineFollowsEachGroupsRenderedLevel(t *testing.T) {
	decay := timeline.Sample{PCM: slices.Repeat(sine(50).PCM, 600)}
	for i := range decay.PCM {
		decay.PCM[i] = int16(float64(decay.PCM[i]) * math.Exp(-float64(i)/9000))
	}
	drum, pad, unwanted := plain(5, 80), plain(15, 90), plain(20, 100)
	pad.Sound.Instrument, pad.Channel, unwanted.Channel = 1, 1, 2
	pad.Controls = append(pad.Controls, timeline.Control{After: 32, Rate: 9000, Left: 0.25})
	b := NewBank(songOf(100, []timeline.Sample{decay, sine(37)}, drum, pad, unwanted))

	const columns = 10
	outline := b.Outline(columns, 2, func(id timeline.VoiceID) int { return int(id) })
	for group, got := range outline {
		out := renderCut(b, Selection{To: b.song.Duration(), Treatment: func(id timeline.VoiceID) Treatment {
			return map[bool]Treatment{false: Omitted}[int(id) == group]
		}})
		var want []float32
		for column := range slices.Chunk(out[:2*100*tickFrames], 2*100*tickFrames/columns) {
			want = append(want, float32(rms(column)))
		}
		wantSame(t, got, want, 0.005)
	}
}

func TestLevelBringsLoudAndQuietSongsTogether(t *testing.T) {
	for _, gain := range []float32{0.1, 1, 4} {
		v := plain(0, 60) // The silence after it must not count.
		v.Controls[0].Left, v.Controls[0].Right = gain, gain
		s := solo(sine(100), v)
		if got := rms(renderSound(s, 48000)) * float64(s.Bank.Level()); math.Abs(got/loudLevel-1) > 0.05 {
			t.Errorf("at a gain of %v the levelled song is at %v, want %v", gain, got, loudLevel)
		}
	}
}

func TestLevelOfASilentSongIsOne(t *testing.T) {
	for _, b := range []*Bank{NewBank(songOf(0, nil)), solo(timeline.Sample{}, plain(0, 5)).Bank} {
		if got := b.Level(); got != 1 {
			t.Errorf("got %v", got)
		}
	}
}
