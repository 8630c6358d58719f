package mix

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/xmtools/timeline"
)

const (
	testRate   Rate = 48000
	tickTime        = 20 * time.Millisecond
	tickFrames      = 960
	rowTicks        = 6
	riseFrames      = 48
	rampFrames      = 96
	tailFrames      = 4800
	fadeFrames      = 240

	// allocRuns is enough that the odd allocation by the runtime itself rounds away.
	allocRuns = 3
)

// songOf returns a song of so many ticks, with one instrument for each sample.
func songOf(ticks int, samples []timeline.Sample, voices ...timeline.Voice) *timeline.Song {
	song := &timeline.Song{Channels: 8, Voices: voices}
	song.Ramps = timeline.Ramps{Rise: time.Millisecond, Fall: 2 * time.Millisecond}
	for _, s := range samples {
		song.Instruments = append(song.Instruments, timeline.Instrument{Samples: []timeline.Sample{s}})
	}
	for t := range ticks + 1 {
		song.Times = append(song.Times, time.Duration(t)*tickTime)
		if t%rowTicks == 0 && t < ticks {
			song.Rows = append(song.Rows, timeline.Row{Start: timeline.Tick(t)})
		}
	}
	for i := range voices {
		voices[i].Cut = max(voices[i].Cut, voices[i].End)
		voices[i].Row = int32(voices[i].Start / rowTicks)
	}
	return song
}

// plain is a voice of the first sample at full gain, one frame of it to each frame of output.
func plain(start, end timeline.Tick) timeline.Voice {
	return timeline.Voice{Start: start, End: end, Controls: []timeline.Control{{Rate: float32(testRate), Left: 1, Right: 1}}}
}

// solo returns a sound of one voice, in a song of 100 ticks.
func solo(s timeline.Sample, v timeline.Voice) Sound {
	return Sound{Bank: NewBank(songOf(100, []timeline.Sample{s}, v))}
}

// flat is a sample that stays at half of full scale, so that its output shows the gain.
func flat(frames int) timeline.Sample {
	return timeline.Sample{PCM: slices.Repeat([]int16{1 << 14}, frames)}
}

// flatLoop is a flat sample that loops.
func flatLoop(frames int) timeline.Sample {
	s := flat(frames)
	s.Loop.End = frames
	return s
}

// pulse is a flat one-shot that ends on zero, as a drum does.
func pulse(frames int) timeline.Sample {
	s := flat(frames + 1)
	s.PCM[frames] = 0
	return s
}

// sine is a looped sine wave at half of full scale.
func sine(period int) timeline.Sample {
	s := flatLoop(period)
	for i := range s.PCM {
		s.PCM[i] = int16(math.Round((1 << 14) * math.Sin(2*math.Pi*float64(i)/float64(period))))
	}
	return s
}

// randomBank is 1.2 s of every kind of sample, offset, pitch, silence and cut, with uneven ticks.
func randomBank(r *rand.Rand) *Bank {
	const ticks = 60
	samples := make([]timeline.Sample, 9)
	for i := range samples {
		n := 1 + r.IntN([]int{4, 300, 9000}[i/3])
		start := r.IntN(n)
		samples[i] = timeline.Sample{PCM: noise(r, n)}
		loop := timeline.Loop{Start: start, End: start + 1 + r.IntN(n-start), PingPong: i%3 == 2}
		if i%3 > 0 {
			samples[i].Loop = loop
		}
	}
	samples[7].Left, samples[7].Right = samples[7].PCM, noise(r, len(samples[7].PCM))
	samples[6].Sustain, samples[5].Sustain = timeline.Loop{End: len(samples[6].PCM), PingPong: true}, timeline.Loop{End: 1}
	var voices []timeline.Voice
	for channel := range 8 {
		for t := r.IntN(5); t < ticks; {
			length := min(1+r.IntN(25), ticks-t)
			v := timeline.Voice{Start: timeline.Tick(t), End: timeline.Tick(t + length), Channel: channel}
			v.Sound.Instrument, v.Released = r.IntN(len(samples)), v.Start+timeline.Tick(r.IntN(length+1))
			v.Offset = int32(r.IntN(2) * r.IntN(len(samples[v.Sound.Instrument].PCM)))
			for after := 0; after < length; after += 1 + r.IntN(6) {
				gain := float32(min(r.IntN(5), 1)) / 4
				v.Controls = append(v.Controls, timeline.Control{
					After: timeline.Tick(after), Rate: float32(1000 * math.Exp2(8*r.Float64())), Left: gain * r.Float32(), Right: gain * r.Float32(),
					Glide: uint8(r.IntN(4)), Cutoff: uint16(channel / 6 * r.IntN(3) * 700), Resonance: int8(channel / 7 * r.IntN(60)),
				})
			}
			voices = append(voices, v)
			t += length + r.IntN(2)*r.IntN(5)
		}
	}
	slices.SortStableFunc(voices, func(a, b timeline.Voice) int { return cmp.Compare(a.Start, b.Start) })
	song := songOf(ticks, samples, voices...)
	for i := range song.Times[1:] {
		song.Times[i+1] += time.Duration(r.Int64N(int64(tickTime / 2)))
	}
	return NewBank(song)
}

// eachRandomBank runs a test on several random banks, each at its own speed.
func eachRandomBank(t *testing.T, test func(r *rand.Rand, b *Bank, whole Selection)) {
	t.Helper()
	for seed, speed := range []float64{1, 1, 1, 0.4, 0.75, 0.97, 1.2, 1.5} {
		r := rand.New(rand.NewPCG(uint64(seed), 7))
		b := randomBank(r)
		if test(r, b, Selection{To: b.song.Duration(), Speed: speed}); t.Failed() {
			t.Fatalf("with seed %d at speed %v", seed, speed)
		}
	}
}

func backing(b *Bank, cut Selection) Sound {
	return Sound{Kind: Backing, Passage: b.Passage(cut, testRate)}
}

func renderSound(s Sound, frames Frame) []float32 {
	out := make([]float32, 2*frames)
	s.Render(testRate, out)
	return out
}

// renderCut includes the fade after the cut's end.
func renderCut(b *Bank, cut Selection) []float32 {
	s := backing(b, cut)
	return renderSound(s, s.Passage.Frames()+s.Passage.Tail())
}

func render(m *Mixer, frames Frame) []float32 {
	out := make([]float32, 2*frames)
	m.Render(out)
	return out
}

func mixerWith(commands ...Command) *Mixer {
	m := New(testRate)
	for _, c := range commands {
		m.Do(c)
	}
	return m
}

func wantSame(t *testing.T, got, want []float32, within float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("got %d frames, want %d", len(got)/2, len(want)/2)
		return
	}
	for i := range got {
		if !(math.Abs(float64(got[i]-want[i])) <= within) {
			t.Errorf("frame %d is %v, want %v", i/2, got[i], want[i])
			return
		}
	}
}

// wantLeft checks the left side at some frames.
func wantLeft(t *testing.T, out []float32, want map[Frame]float64) {
	t.Helper()
	for frame, level := range want {
		if got := float64(out[2*frame]); !(math.Abs(got-level) <= 1e-4) {
			t.Errorf("frame %d is %v, want %v", frame, got, level)
		}
	}
}

// wantSmooth checks that the left side never moves by more than a step in one frame.
func wantSmooth(t *testing.T, out []float32, step float64) {
	t.Helper()
	for i := 2; i < len(out); i += 2 {
		if jump := math.Abs(float64(out[i] - out[i-2])); jump > step*1.01 {
			t.Errorf("frame %d jumps by %v, want at most %v", i/2, jump, step)
			return
		}
	}
}

// onsets returns the frames on which the left side rises through a level.
func onsets(out []float32, level float32) []Frame {
	var frames []Frame
	for i := 0; i < len(out); i += 2 {
		if out[i] > level && (i == 0 || out[i-2] <= level) {
			frames = append(frames, Frame(i/2))
		}
	}
	return frames
}

func rms(out []float32) float64 {
	sum := 0.0
	for _, v := range out {
		sum += float64(v) * float64(v)
	}
	return math.Sqrt(sum / float64(len(out)))
}
