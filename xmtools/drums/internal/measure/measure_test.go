package measure

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const ms = time.Millisecond

// signal gives a level for each time in seconds.
type signal = func(t float64) float64

func sine(hz float64) signal {
	return func(t float64) float64 { return math.Sin(2 * math.Pi * hz * t) }
}

func noise() signal {
	random := rand.New(rand.NewPCG(1, 1))
	return func(float64) float64 { return 2*random.Float64() - 1 }
}

// struck starts a source afresh at each of some times, and lets it fall by 20 dB in each decay.
func struck(source signal, decay float64, times ...float64) signal {
	return func(t float64) float64 {
		var level float64
		for _, start := range times {
			if t >= start {
				level = source(t-start) * math.Pow(0.1, (t-start)/decay)
			}
		}
		return level
	}
}

func instrument(seconds float64, wave signal) xm.Instrument {
	return xmtest.Instrument("", xmtest.PCM(int(seconds*xmtest.Rate), wave))
}

func surveyOf(t *testing.T, p xm.Pattern, instruments ...xm.Instrument) *Survey {
	t.Helper()
	song, err := ft2.Play(xmtest.Module(p, instruments...), nil)
	if err != nil {
		t.Fatal(err)
	}
	return NewSurvey(mix.NewBank(song))
}

// alone measures a wave that is played once and left to ring.
func alone(t *testing.T, wave signal) Sound {
	t.Helper()
	return surveyOf(t, xmtest.Beat("x..............."), instrument(1, wave)).Sounds()[0]
}

func near[T ~float64 | ~int64](t *testing.T, what string, got, want, slack T) {
	t.Helper()
	within := got >= want-slack && got <= want+slack
	if !within {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestShape(t *testing.T) {
	once := alone(t, struck(sine(400), 0.2, 0)).Shape
	near(t, "the decay", once.Decay, 200*ms, 15*ms)
	if once.Strokes != 1 || once.Swell || once.CutShort || once.Attack != 0 {
		t.Errorf("one stroke has the shape %+v", once)
	}
	thrice := struck(noise(), 0.1, 0, 0.3, 0.6)
	if got := alone(t, thrice).Shape; got.Strokes != 3 || got.CutShort {
		t.Errorf("three strokes have the shape %+v", got)
	}
	if got := surveyOf(t, xmtest.Beat("x.x.x.x."), instrument(1, thrice)).Sounds()[0].Shape; got.Strokes != 1 || !got.CutShort {
		t.Errorf("three strokes that are cut after the first have the shape %+v", got)
	}
	crash := struck(noise(), 0.6, 0)
	if got := alone(t, func(t float64) float64 { return crash(1 - t) }).Shape; !got.Swell {
		t.Errorf("a reversed crash has the shape %+v", got)
	}
}

func TestColor(t *testing.T) {
	for _, hz := range []float64{60, 220, 1500} {
		color := alone(t, struck(sine(hz), 0.5, 0)).Color
		near(t, "the body of a sine", color.Body, hz, 3)
		near(t, "the brightness of a sine", color.Brightness, hz, 60)
		near(t, "the tone of a sine", color.Tone, 1, 0.15)
	}
	hiss := alone(t, struck(noise(), 0.5, 0)).Color
	if hiss.Tone > 0.5 || hiss.Brightness < 800 {
		t.Errorf("noise has the color %+v", hiss)
	}
}

func TestNotes(t *testing.T) {
	// The quiet notes are echoes, which do not shorten the gap.
	bar := []string{"C-4 01", "", "C-4 01 18", "", "E-4 01", "", "E-4 01 18 901", ""}
	got := surveyOf(t, xmtest.Pattern(slices.Repeat(bar, 4)...), xmtest.Kick(), xmtest.Tone()).Sounds()[0].Notes
	near(t, "the gap", got.Gap, 480*ms, ms)
	near(t, "the length", got.Length, 220*ms, 25*ms)
	if got.Pitches != 2 || got.Offsets != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestTypicalVoiceIsLoudAndAtTheUsualPitch(t *testing.T) {
	s := surveyOf(t, xmtest.Pattern("G-4 01", "", "", "C-4 01 14", "", "", "C-4 01", "C-4 01", "", "C-4 01 14", ""), xmtest.Tone())
	if got := s.Sounds()[0].Typical; got != 3 {
		t.Errorf("voice %d is typical, want 3: the longer of the loud ones at C-4", got)
	}
}

func TestFeaturesAreFiniteAndAlwaysAsMany(t *testing.T) {
	s := surveyOf(t, xmtest.Beat("x...", "x.x.", "..x.", "xxxx", "o..."),
		xmtest.Kick(), xmtest.Tone(), instrument(0.001, noise()), instrument(2, noise()), instrument(0.1, sine(0)))
	sounds := s.Sounds()
	guesses := make([]Guess, len(sounds))
	guesses[0][0] = 1
	context := NewContext(s.Song, sounds, guesses)
	want := len(context.Features(&sounds[0], guesses[0]))
	for i := range sounds {
		features := context.Features(&sounds[i], guesses[i])
		wild := slices.IndexFunc(features, func(x float32) bool { return !(x > -100 && x < 100) })
		if len(features) != want || wild >= 0 {
			t.Errorf("sound %d has %d features of %d, and number %d is wild", i, len(features), want, wild)
		}
	}
}

func TestContextLeavesASoundOutOfItsOwnRivals(t *testing.T) {
	s := surveyOf(t, xmtest.Beat("x...x...", "..x...x."), xmtest.Kick(), xmtest.Kick())
	sounds, guesses := s.Sounds(), []Guess{{0.9}, {0.25}}
	context := NewContext(s.Song, sounds, guesses)
	for i, want := range []float32{0.25, 0.9} {
		if got := context.Features(&sounds[i], guesses[i])[len(sounds[i].Features)]; got != want {
			t.Errorf("the best other kick for sound %d has the chance %g, want %g", i, got, want)
		}
	}
}

func TestUses(t *testing.T) {
	for bar, want := range map[string]string{
		"C-4 01,E-4 01,G-4 01":        "[]",
		"C-2 01,C-3 01,C-2 01":        "[]",
		"C-2 01,D-2 01,C-6 01":        "[16 8]",
		"C-4 01,E-4 01,C-4 01 .. 280": "[16 8]",
		"C-4 01,E-4 01,C-4 01 .. 202": "[]",
	} {
		s := surveyOf(t, xmtest.Pattern(slices.Repeat(strings.Split(bar, ","), 8)...), xmtest.Tone())
		var sizes []int
		for _, use := range Uses(s.Song, s.Sounds()[0].Voices) {
			sizes = append(sizes, len(use))
		}
		if fmt.Sprint(sizes) != want {
			t.Errorf("%s has uses of %v notes, want %s", bar, sizes, want)
		}
	}
}

func TestSpectrogramPutsASineInItsBandAtOneLevel(t *testing.T) {
	var levels []float64
	for band := range numBands {
		wave, tone := make([]float32, Rate), sine(31.25*math.Exp2(float64(band)/3))
		for i := range wave {
			wave[i] = float32(tone(float64(i) / Rate))
		}
		powers := meanPowers(spectrogram(wave), 125, 240)
		loudest := slices.Index(powers[:], slices.Max(powers[:]))
		if loudest != band {
			t.Errorf("the center of band %d is loudest in band %d", band, loudest)
		}
		levels = append(levels, 10*math.Log10(float64(powers[band])))
	}
	near(t, "the spread of the bands' gains in decibels", slices.Max(levels)-slices.Min(levels), 0, 10)
}

func TestOnsetsAreAtTheAttacksAtAnyRate(t *testing.T) {
	times := []float64{0, 0.2513, 0.3701, 0.8}
	for name, source := range map[string]signal{"noise": noise(), "thump": sine(70)} {
		pcm := xmtest.PCM(xmtest.Rate, struck(source, 0.08, times...))
		for _, speed := range []float64{0.7, 1, 2} {
			onsets := Onsets(pcm, speed*xmtest.Rate)
			for _, at := range times {
				found := slices.ContainsFunc(onsets, func(o Onset) bool { return math.Abs(o.Time.Seconds()-at/speed) < 0.0015 })
				if !found || len(onsets) > 2*len(times) {
					t.Errorf("%s at speed %g has %d onsets; one is at %g s: %t", name, speed, len(onsets), at/speed, found)
				}
			}
			if first := onsets[0]; (first.Bass > first.Middle) != (name == "thump") {
				t.Errorf("%s adds %g of bass and %g of middle", name, first.Bass, first.Middle)
			}
		}
	}
	if onsets := Onsets(make([]int16, 5000), xmtest.Rate); len(onsets) > 0 {
		t.Errorf("silence has %d onsets", len(onsets))
	}
}

func TestThinSpreadsOverTheWholeSong(t *testing.T) {
	voices := make([]timeline.VoiceID, 1600)
	for i := range voices {
		voices[i] = timeline.VoiceID(i)
	}
	var byPlaceInBar [16]int
	kept := thin(voices, 100)
	for _, id := range kept {
		byPlaceInBar[id%16]++
	}
	if len(kept) != 100 || slices.Max(kept) < 1550 || slices.Min(byPlaceInBar[:]) == 0 {
		t.Errorf("kept %v", kept)
	}
}
