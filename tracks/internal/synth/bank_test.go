package synth

import (
	"math"
	"math/cmplx"
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/gm"
)

// level returns the root mean square of a layer's first tenth of a second, in decibels.
func level(t *testing.T, l gm.Layer) float64 {
	sample, err := l.Recording.Load()
	check.OK(t, err)
	var power float64
	frames := int(l.Rate / 10)
	for i := range frames {
		if at := int(sample.Loop.Fold(float64(i))); at < len(sample.PCM) {
			power += math.Pow(l.Gain*float64(sample.PCM[at])/(1<<15), 2) / float64(frames)
		}
	}
	return 10 * math.Log10(power)
}

func TestEveryProgramAndDrumIsHeard(t *testing.T) {
	const reverseCymbal = 119 // which starts from silence
	for program := range uint8(128) {
		for _, key := range []uint8{24, 60, 127} {
			db := level(t, Bank{}.Layers(gm.Preset{Program: program}, key, 127)[0])
			if !(db > -45 && db < 0) && program != reverseCymbal {
				t.Errorf("%s on key %d is at %.0f dB", gm.ProgramName(program), key, db)
			}
		}
	}
	for key := uint8(gm.FirstDrum); key <= gm.LastDrum; key++ {
		hard, soft := Bank{}.Layers(gm.Preset{Drums: true}, key, 64)[0], Bank{}.Layers(gm.Preset{Drums: true}, key, 63)[0]
		if step := level(t, hard) - level(t, soft); hard.Recording == soft.Recording || !(step > 0 && step < 6) {
			t.Errorf("the soft %s is %.1f dB below the hard one", gm.DrumName(key), step)
		}
	}
}

func TestPitchedProgramsAreInTune(t *testing.T) {
	for program := range uint8(113) {
		layer := Bank{}.Layers(gm.Preset{Program: program}, 69, 127)[0]
		sample, err := layer.Recording.Load()
		check.OK(t, err)
		height := func(hertz float64) float64 {
			var sum complex128
			for i := range int(layer.Rate) {
				if at := int(sample.Loop.Fold(float64(i))); at < len(sample.PCM) {
					sum += cmplx.Rect(float64(sample.PCM[at]), 2*math.Pi*hertz*float64(i)/layer.Rate)
				}
			}
			return cmplx.Abs(sum)
		}
		// One hertz is four cents.
		if height(440) < max(height(439), height(441)) {
			t.Errorf("%s is not at 440 Hz", gm.ProgramName(program))
		}
	}
}

func TestOnlyTheCymbalsOfAHiHatCutEachOther(t *testing.T) {
	class := func(key uint8) int { return Bank{}.Layers(gm.Preset{Drums: true, Program: 127}, key, 100)[0].Class }
	check.Same(t, []int{class(42), class(44), class(46), class(38), class(49)}, []int{1, 1, 1, 0, 0})
}
