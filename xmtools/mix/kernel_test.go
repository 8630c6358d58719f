package mix

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"drumhero/xmtools/timeline"
)

func noise(r *rand.Rand, frames int) []int16 {
	pcm := make([]int16, frames)
	for i := range pcm {
		pcm[i] = [...]int16{int16(r.Uint32()), int16(r.Uint32()), math.MinInt16, math.MaxInt16}[r.IntN(4)]
	}
	return pcm
}

type kernel func(out []float32, pcm []int16, at, step position, gain *slope, done int)

func TestEveryKernelMatchesThePortableOneBitForBit(t *testing.T) {
	for name, add := range kernels() {
		t.Run(name, func(t *testing.T) { matchPortable(t, add, addPortable) })
	}
}

func TestTheFilterKernelMatchesThePortableOneBitForBit(t *testing.T) {
	// The last of these rings past the ceiling.
	for _, c := range []timeline.Control{{Cutoff: 200}, {Cutoff: 1500, Resonance: 60}, {Cutoff: 5000, Resonance: 127}} {
		var f filter
		f.tune(c, 48000)
		var got, want [2]float32
		matchPortable(t, func(out []float32, pcm []int16, at, step position, gain *slope, done int) {
			f.addRun(&got, out, pcm, at, step, gain, done)
		}, func(out []float32, pcm []int16, at, step position, gain *slope, done int) {
			f.addPortable(&want, out, pcm, at, step, gain, done)
		})
	}
}

func matchPortable(t *testing.T, add, portable kernel) {
	r := rand.New(rand.NewPCG(1, 2))
	recording := noise(r, 1<<16)
	edges := []position{0, 1, 6 * oneFrame / 7, 6*oneFrame/7 + 1, oneFrame - 1, oneFrame, 2*oneFrame - 1, 2 * oneFrame, 2*oneFrame + 1, fastestStep}
	gain := func() stereo { return stereo{r.Float32() - 0.5, r.Float32() - 0.5}.times(unitGain) }
	below := func(p position) position { return position(r.Uint64N(uint64(p))) }
	for trial := range 10000 {
		frames, at := 1+r.IntN(250), below(50*oneFrame)
		step := [...]position{edges[r.IntN(len(edges))], below(3 * oneFrame), below(fastestStep)}[trial%3]
		if trial%5 == 0 {
			at |= oneFrame - 1
		}
		pcm := recording[:(at+position(frames-1)*step)/oneFrame+1+overread]
		want := make([]float32, 2*frames+32) // The spare frames must be left alone.
		for i := range want {
			want[i] = r.Float32()
		}
		got := append(make([]float32, trial%17, len(want)+17), want...)[trial%17:] // at any alignment
		g, done := slope{base: gain()}, r.IntN(5000)
		if trial%2 == 0 {
			g.step = gain()
		}
		add(got[:2*frames], pcm, at, step, &g, done)
		portable(want[:2*frames], pcm, at, step, &g, done)
		if !slices.Equal(got, want) {
			t.Fatalf("trial %d: %d frames from %#x in steps of %#x differ", trial, frames, at, step)
		}
	}
}

func TestKernelInterpolatesInStraightLines(t *testing.T) {
	pcm := append([]int16{0, 16384, -32768}, make([]int16, overread)...)
	out := make([]float32, 2*9)
	addRun(out, pcm, 0, oneFrame/4, &slope{base: stereo{1, 0.5}.times(unitGain)}, 0)
	for i, want := range []float64{0, 0.125, 0.25, 0.375, 0.5, 0.125, -0.25, -0.625, -1} {
		if math.Abs(float64(out[2*i])-want) > 1e-4 || out[2*i+1] != out[2*i]/2 {
			t.Errorf("frame %d is %v, want %v and half of it", i, out[2*i:2*i+2], want)
		}
	}
}

func BenchmarkKernel(b *testing.B) {
	const frames = 960
	pcm, out := noise(rand.New(rand.NewPCG(1, 2)), 8*frames), make([]float32, 2*frames)
	gain := slope{base: stereo{unitGain, unitGain}}
	for name, add := range kernels() {
		for _, step := range []float64{0.35, 3.7} {
			b.Run(fmt.Sprintf("%s/step=%v", name, step), func(b *testing.B) {
				for b.Loop() {
					add(out, pcm, 0, position(step*float64(oneFrame)), &gain, 0)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*frames), "ns/frame")
			})
		}
	}
}

func BenchmarkFilter(b *testing.B) {
	const frames = 960
	pcm, out := noise(rand.New(rand.NewPCG(1, 2)), 8*frames), make([]float32, 2*frames)
	gain := slope{base: stereo{unitGain, unitGain}}
	var f filter
	f.tune(timeline.Control{Cutoff: 1000, Resonance: 40}, 48000)
	for b.Loop() {
		f.addRun(&f.past[0], out, pcm, 0, oneFrame/3, &gain, 0)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*frames), "ns/frame")
}
