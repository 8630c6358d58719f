package drums_test

import (
	"math"
	"testing"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func harmonics(levels ...float64) func(float64) float64 {
	return func(phase float64) float64 {
		var x float64
		for i, level := range levels {
			x += level * sine(float64(i+1)*phase)
		}
		return x / 3
	}
}

func chord(wave func(float64) float64, semitones ...float64) func(float64) float64 {
	return func(phase float64) float64 {
		var x float64
		for _, s := range semitones {
			x += wave(phase * math.Exp2(s/12))
		}
		return x / float64(len(semitones))
	}
}

// heard returns the MIDI key of an instrument's note, which lies some semitones from C-4.
func heard(t *testing.T, in xm.Instrument, semitones int) (float64, bool) {
	t.Helper()
	b := bank(t, xmtest.Module(tune(xmtest.Beat("x......."), 0, semitones), in))
	offset, ok := drums.Pitch(b, drums.Find(b)[0])
	return offset + float64(int(timeline.MiddleC)+semitones), ok
}

func key(hz float64) float64 { return 69 + 12*math.Log2(hz/440) }

func TestPitchOfRecordings(t *testing.T) {
	basses, leads := []float64{32.7, 41.2, 55, 87.3}, []float64{130.8, 220, 349.2, 659.3, 1318.5}
	for _, c := range []struct {
		name    string
		wave    func(float64) float64
		pitches []float64
	}{
		{"sine", sine, append(basses, leads...)},
		{"saw", saw, append(basses, leads...)},
		{"square", square, append(basses, leads...)},
		{"weak fundamental", harmonics(0.35, 1, 0.4, 0.5), append(basses, leads...)},
		{"no fundamental", harmonics(0, 1, 0.8, 0.6, 0.5), append(basses, leads...)},
		{"resonant", harmonics(0.6, 0.3, 0.2, 0.2, 0.3, 1, 0.3), basses},
		{"detuned saws", chord(saw, -0.08, 0, 0.08), leads},
		{"major", chord(saw, 0, 4, 7), leads},
		{"minor", chord(saw, 0, 3, 7), leads},
		{"major sines", chord(sine, 0, 4, 7), leads},
		{"minor seventh", chord(sine, 0, 3, 7, 10), leads},
		{"fifth", chord(saw, 0, 7), leads},
	} {
		for _, hz := range c.pitches {
			if got, ok := heard(t, pluck(hz, c.wave), 0); !ok || math.Abs(got-key(hz)) > 0.25 {
				t.Errorf("%s at %g Hz is key %.2f, %v; want %.2f", c.name, hz, got, ok, key(hz))
			}
		}
	}
}

func TestPitchOfLoops(t *testing.T) {
	pulse := func(phase float64) float64 { return math.Copysign(0.8, 0.125-(phase-math.Floor(phase))) }
	for name, wave := range map[string]func(float64) float64{"sine": sine, "saw": saw, "pulse": pulse} {
		for _, c := range []struct{ frames, cycles, semitones int }{
			{16, 1, 0}, {16, 1, 26}, {32, 1, 0}, {32, 1, -31}, {64, 1, 7}, {100, 1, 0}, {128, 3, 0}, {256, 1, 5},
		} {
			in := cycle(c.frames, func(phase float64) float64 { return wave(phase * float64(c.cycles)) })
			in.Samples[0].Transpose, in.Samples[0].Finetune = 3, 64
			want := key(xmtest.Rate*float64(c.cycles)/float64(c.frames)) + 3.5 + float64(c.semitones)
			if got, ok := heard(t, in, c.semitones); !ok || math.Abs(got-want) > 0.15 {
				t.Errorf("%s %+v is key %.2f, %v; want %.2f", name, c, got, ok, want)
			}
		}
	}
}

func TestNoiseHasNoPitch(t *testing.T) {
	for _, in := range []xm.Instrument{burst(1, noise()), burst(0.05, hiss()), recorded(0.1, func(float64) float64 { return 0 })} {
		if got, ok := heard(t, in, 0); ok {
			t.Errorf("heard key %.1f", got)
		}
	}
}
