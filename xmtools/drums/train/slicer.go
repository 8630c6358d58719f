package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
)

// loop is a recorded drum loop, as the slicer sees it and as it really is.
type loop struct {
	// file is that of the song whose drum part it is, or empty for a composed song.
	file string
	// plain loops are the song's drum part and no more. Only they are tested on.
	plain   bool
	rate    float64
	onsets  []measure.Onset
	strokes []stroke
	samples []string
}

const (
	// Each song gives this many loops, if it has the drums for them.
	plainLoops   = 3
	alteredLoops = 9
	// leastConfidence is how sure the finder must be of an unlabeled drum for it to be recorded.
	leastConfidence = 0.8
)

// songParts is a song's sounds, by whether they are drums.
type songParts struct {
	file         string
	drums, tunes []knownSound
}

// partsOf takes each sound's role from its label, or failing that from the finder, which may read its name.
func partsOf(s *song) songParts {
	b := songParts{file: s.file}
	seq := s.bank.Song()
	for _, sound := range drums.Judge(model.Finder(), seq, measure.NewSurvey(s.bank).Sounds()) {
		l := s.labels[sound.ID]
		p := knownSound{s.bank, sound.ID, sound.Role, sound.Voices, sound.Typical, l.sample}
		switch {
		case l.origin != unlabeled && l.class != sound.Role.Class(),
			l.origin == unlabeled && sound.Confidence < leastConfidence,
			sound.Role == drums.Loop, sound.Timbre.Swell:
		case sound.Role == drums.Melodic:
			b.tunes = append(b.tunes, p)
		default:
			b.drums = append(b.drums, p)
		}
	}
	return b
}

// recordLoops makes drum loops from the songs' drum parts.
func recordLoops(songs []*song) []loop {
	bands := parallel(len(songs), func(i int) songParts { return partsOf(songs[i]) })
	var standIns [drums.NumRoles][]knownSound
	for _, b := range bands {
		for _, p := range b.drums {
			standIns[p.role] = append(standIns[p.role], p)
		}
	}
	return slices.Concat(parallel(len(bands), func(i int) []loop {
		return bands[i].loops(newRandom(uint64(i)), &standIns)
	})...)
}

func (b songParts) loops(d random, standIns *[drums.NumRoles][]knownSound) []loop {
	if len(b.drums) < 2 {
		return nil
	}
	count := plainLoops + alteredLoops
	if b.file == "" {
		count = 1
	}
	var loops []loop
	for n := range count {
		plain := n < plainLoops && b.file != ""
		rec := recorder{random: d, rate: oneOf(d, sampleRates...), speed: d.around(0.8, 1.25), loose: !plain}
		sounds := b.drums
		switch {
		case plain:
		case d.chance(0.55):
			rec.standIn = func(role drums.Role) knownSound { return oneOf(d, standIns[role]...) }
		case d.chance(0.15) && len(b.tunes) > 0:
			sounds = append(slices.Clone(sounds), oneOf(d, b.tunes...))
		}
		r, ok := rec.record(sounds)
		if !ok {
			continue
		}
		if !plain && d.chance(0.7) {
			r.produce(d)
		}
		onsets := measure.Onsets(quantize(r.wave, d.chance(0.5)), r.rate)
		loops = append(loops, loop{b.file, plain, r.rate, onsets, r.strokes, r.samples})
	}
	return loops
}

// traitsOfRole lists what a stroke makes true of its onset, besides being struck.
var traitsOfRole = [drums.NumRoles][]model.Trait{
	drums.Kick:    {model.HasKick},
	drums.Snare:   {model.HasSnare},
	drums.HiHat:   {model.HasHat},
	drums.OpenHat: {model.HasHat, model.HasOpenHat},
	drums.Ride:    {model.HasHat},
	drums.Tom:     {model.HasTom},
	drums.Crash:   {model.HasCrash},
	drums.Perc:    {model.HasPerc},
}

// examples gives each stroke to the nearest onset, if that is near enough.
func (l *loop) examples() []example {
	const reach = 0.025 // seconds
	examples := make([]example, len(l.onsets))
	for i, onset := range l.onsets {
		examples[i] = example{features: onset.Features, weight: 1}
	}
	for _, s := range l.strokes {
		nearest, distance := -1, reach
		for i, onset := range l.onsets {
			apart := math.Abs(onset.Time.Seconds() - s.time)
			if apart < distance {
				nearest, distance = i, apart
			}
		}
		if nearest < 0 {
			continue
		}
		examples[nearest].want[model.Struck] = 1
		for _, trait := range traitsOfRole[s.role] {
			examples[nearest].want[trait] = 1
		}
	}
	return examples
}

var slicerTraining = training{
	hidden: []int{128, 64}, epochs: 14, dropout: 0.1, jitter: 0.3, blend: 0.3,
	probabilities: func(scores []float32) [outputs]float64 { return model.Logistic(scores) },
}

func learnSlicer(loops []loop) *model.Net {
	var examples []example
	for i := range loops {
		examples = append(examples, loops[i].examples()...)
	}
	net := slicerTraining.fit(examples, newRandom(3))
	return &net
}

// tolerance is how near a slice must start to a stroke, in seconds.
const tolerance = 0.015

// tally counts the strokes of one drum: those that were played, those that were found, and those that were both.
type tally struct{ played, found, matched int }

func (t tally) String() string {
	return fmt.Sprintf("%d\t%.3f\t%.3f\t%.3f",
		t.played, ratio(t.matched, t.found), ratio(t.matched, t.played), ratio(2*t.matched, t.played+t.found))
}

// add scores a loop's slices for some roles that count as one drum. Notes within 30 ms are one stroke.
func (t *tally) add(l *loop, found []drums.Slice, roles []drums.Role) {
	var times []float64
	for _, s := range l.strokes {
		if slices.Contains(roles, s.role) && (len(times) == 0 || s.time-times[len(times)-1] > 2*tolerance) {
			times = append(times, s.time)
		}
	}
	t.played += len(times)
	for _, slice := range found {
		if !slices.ContainsFunc(roles, func(role drums.Role) bool { return slice.Drums[role] > 0 }) {
			continue
		}
		t.found++
		start := float64(slice.Frame) / l.rate
		at := slices.IndexFunc(times, func(time float64) bool { return math.Abs(time-start) <= tolerance })
		if at >= 0 {
			t.matched++
			times = slices.Delete(times, at, at+1)
		}
	}
}

var scoredDrums = []struct {
	name  string
	roles []drums.Role
}{
	{"kick", []drums.Role{drums.Kick}},
	{"snare", []drums.Role{drums.Snare}},
	{"hihat or ride", []drums.Role{drums.HiHat, drums.OpenHat, drums.Ride}},
	{"tom", []drums.Role{drums.Tom}},
	{"crash", []drums.Role{drums.Crash}},
}

// validateSlicer slices each fold's plain loops by a model that met neither their songs nor any of their samples.
func validateSlicer(out io.Writer, loops []loop, folds int) {
	tallies := make([]tally, len(scoredDrums))
	count := 0
	for fold := range folds {
		var tested []*loop
		withheld := map[string]bool{}
		for i := range loops {
			if loops[i].plain && inFold(loops[i].file, fold, folds) {
				tested = append(tested, &loops[i])
				for _, sample := range loops[i].samples {
					withheld[sample] = true
				}
			}
		}
		net := learnSlicer(slices.DeleteFunc(slices.Clone(loops), func(l loop) bool {
			return inFold(l.file, fold, folds) || slices.ContainsFunc(l.samples, func(s string) bool { return withheld[s] })
		}))
		count += len(tested)
		for _, l := range tested {
			found := drums.JudgeOnsets(net, l.onsets, l.rate)
			for i, drum := range scoredDrums {
				tallies[i].add(l, found, drum.roles)
			}
		}
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer w.Flush()
	fmt.Fprintf(w, "%d loops\tstrokes\tprecision\trecall\tF-measure\n", count)
	for i, drum := range scoredDrums {
		fmt.Fprintf(w, "%s\t%v\n", drum.name, tallies[i])
	}
}
