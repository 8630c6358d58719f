package main

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

func TestMultiply(t *testing.T) {
	d := newRandom(1)
	filled := func(rows, columns int) matrix {
		m := newMatrix(rows, columns)
		for i := range m.data {
			m.data[i] = float32(d.IntN(19) - 9)
		}
		return m
	}
	fastest := multiplyTile
	defer func() { multiplyTile = fastest }()
	for _, multiplyTile = range []func(_, _, _ []float32, _, _, _, _ int){portableTile, fastest} {
		for _, a := range []matrix{filled(16, 5), filled(5, 16).transposed()} {
			b, product := filled(5, 24), filled(16, 24)
			multiply(product, a, b)
			for i, got := range product.data {
				var want float32
				for k := range a.columns {
					want += a.data[i/24*a.rowStride+k*a.columnStride] * b.row(k)[i%24]
				}
				if got != want {
					t.Fatalf("element %d is %g, want %g", i, got, want)
				}
			}
		}
	}
}

// quadrants can be told apart by no straight line. The last two features are noise.
func quadrants(n int, d random) []example {
	examples := make([]example, n)
	for i := range examples {
		x, y := float32(d.noise()), float32(d.noise())
		examples[i] = example{features: []float32{x, y, x, y, x, y, float32(d.noise()), float32(d.noise())}, weight: 1}
		examples[i].want[int(indicator(x*y > 0))] = 1
	}
	return examples
}

func TestNetworksGeneralize(t *testing.T) {
	for _, r := range []training{contextTraining, slicerTraining} {
		net := r.fit(quadrants(2000, newRandom(1)), newRandom(2))
		right := 0
		for _, e := range quadrants(500, newRandom(3)) {
			if math.Round(r.probabilities(net.Scores(e.features))[0]) == e.want[0] {
				right++
			}
		}
		if right < 450 {
			t.Errorf("%v units got %d of 500 right", r.hidden, right)
		}
	}
}

func TestBlendedTargetsFollowTheirWeights(t *testing.T) {
	light, heavy := example{want: [outputs]float64{1, 0}, weight: 1}, example{want: [outputs]float64{0, 1}, weight: 3}
	got := blendTargets(&light, &heavy, 0.25)
	if got.weight != 1.5 || got.want != [outputs]float64{0.5, 0.5} {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyStaleNamesAreDropped(t *testing.T) {
	// This teacher takes everything for a kick.
	bias := make([]float32, outputs)
	bias[model.Kick] = 9
	teacher := model.Net{Layers: []model.Layer{{Scale: make([]float32, outputs), Bias: bias}}}
	kept := []label{{class: model.Kick, origin: named}, {class: model.Hat, origin: made}, {class: model.Perc, origin: listed}}
	var observations []observation
	for _, l := range append(kept, label{class: model.Hat, origin: named}, label{class: model.Tom, origin: hinted}) {
		observations = append(observations, observation{label: l})
	}
	got := dropStale(observations, &teacher)
	if !slices.EqualFunc(got, kept, func(o observation, l label) bool { return o.label == l }) {
		t.Errorf("kept %+v", got)
	}
}

func composedSurveys(n int) []*survey { return surveyAll(parallel(n, composedSong), nil) }

func weightsOf(m *model.Model) []byte { return model.Encode(append(m.InContext, m.Alone)...) }

func TestTrainingRepeats(t *testing.T) {
	if !bytes.Equal(weightsOf(learnFinder(composedSurveys(6), nil)), weightsOf(learnFinder(composedSurveys(6), nil))) {
		t.Error("two trainings gave different weights")
	}
}

func TestWithheldSamplesTeachNothing(t *testing.T) {
	surveys := composedSurveys(6)
	secret := &surveys[0].labels[0]
	secret.sample = "secret"
	withheld := map[string]bool{"secret": true}
	before := weightsOf(learnFinder(surveys, withheld))
	secret.class = (secret.class + 1) % model.NumClasses
	if !bytes.Equal(before, weightsOf(learnFinder(surveys, withheld))) {
		t.Error("a withheld sample's label changed the weights")
	}
}

func TestBuiltInModelsFitTheFeatures(t *testing.T) {
	s, m := composedSurveys(1)[0], model.Finder()
	guesses := m.Guess(s.sounds)
	inContext := measure.NewContext(s.seq, s.sounds, guesses).Features(&s.sounds[0], guesses[0])
	onsets := measure.Onsets(quantize(newSynth(newRandom(1), 0).beat(), false), 8363)
	if len(s.sounds[0].Features) != len(m.Alone.Mean) || len(inContext) != len(m.InContext[0].Mean) ||
		len(onsets[0].Features) != len(model.Slicer().Mean) {
		t.Error("the features have changed: run make model")
	}
	size := len(weightsOf(m)) + len(model.Encode(*model.Slicer()))
	if size >= 200_000 {
		t.Errorf("the models take %d bytes", size)
	}
}

func TestAlteringLeavesTheOriginalAlone(t *testing.T) {
	speech := []recording{{wave: newSynth(newRandom(1), 0).wind(), rate: 8363}}
	extras := 0
	for seed := range 12 {
		s, d := composedSong(seed), newRandom(uint64(seed))
		before := newSurvey("", s.bank, s.labels)
		seq, labels := alter(s.bank.Song(), d), map[timeline.SoundID]label{}
		addExtras(seq, labels, labeledParts(s, before), speech, d)
		extras += len(labels)
		after := newSurvey("", mix.NewBank(s.bank.Song()), s.labels)
		if !slices.EqualFunc(before.sounds, after.sounds, func(a, b measure.Sound) bool { return slices.Equal(a.Features, b.Features) }) {
			t.Fatalf("song %d was changed", seed)
		}
	}
	if extras == 0 {
		t.Error("no song had an extra")
	}
}

func TestStrokesAreMatchedOnceAndWithinTheTolerance(t *testing.T) {
	l := &loop{rate: 1000, strokes: []stroke{
		{time: 0.1, role: drums.Kick}, {time: 0.11, role: drums.Kick}, // one stroke, doubled
		{time: 0.5, role: drums.Kick}, {time: 0.7, role: drums.Snare}, {time: 0.9, role: drums.Kick},
	}}
	var found []drums.Slice
	for _, frame := range []int32{90, 110, 520, 700, 914} {
		found = append(found, drums.Slice{Frame: frame, Drums: drums.Strengths{drums.Kick: 1}})
	}
	var got tally
	got.add(l, found, []drums.Role{drums.Kick})
	if got != (tally{played: 3, found: 5, matched: 2}) {
		t.Errorf("got %#v", got)
	}
}

func TestBadLabelNamesItsLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "labels.tsv")
	table := "song\tinstrument\tlabel\tname\tsample\na.xm\t1\tkick\tbd\t1f\na.xm\t2\tgong\tgong\t2e\n"
	if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := readLabels(path); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("got %v", err)
	}
}
