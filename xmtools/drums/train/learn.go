package main

import (
	"slices"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/timeline"
)

func softmax(scores []float32) [outputs]float64 { return model.Softmax(scores) }

var (
	aloneTraining = training{hidden: []int{24}, epochs: 4, dropout: 0.15, jitter: 0.5, blend: 0.5, probabilities: softmax}
	// The teacher is small and learns briefly, so that it cannot learn the wrong labels by heart.
	teacherTraining = training{hidden: []int{32}, epochs: 3, dropout: 0.25, jitter: 0.9, probabilities: softmax}
	contextTraining = training{
		hidden: []int{64, 48}, epochs: 14, dropout: 0.2, jitter: 0.5, blend: 0.5, probabilities: softmax,
	}
	contextNets = 2
)

// weights says how much an example counts, by the origin of its label.
var weights = [...]float32{listed: 1, named: 0.8, hinted: 0.7, borrowed: 0.5, made: 0.7}

// observation is one labeled sound as it is measured in one copy of its song.
type observation struct {
	source   source
	label    label
	features measure.Features
}

// source is the same for a sound in each copy of its song.
type source struct {
	file  string
	sound timeline.SoundID
}

// learnFinder fits both stages to the songs, leaving out the samples that are withheld.
func learnFinder(surveys []*survey, withheld map[string]bool) *model.Model {
	observe := func(s *survey, features func(i int) measure.Features) []observation {
		var all []observation
		for i, l := range s.labels {
			if l.origin == unlabeled && l.clue.Trust == drums.Loose {
				l.class, l.origin = l.clue.Role.Class(), hinted
			}
			if l.origin != unlabeled && !withheld[l.sample] && !withheld[l.listedSample] {
				all = append(all, observation{source{s.file, s.sounds[i].ID}, l, features(i)})
			}
		}
		return all
	}
	var alone []observation
	for _, s := range surveys {
		alone = append(alone, observe(s, func(i int) measure.Features { return s.sounds[i].Features })...)
	}
	m := &model.Model{Alone: aloneTraining.fit(examplesOf(alone), newRandom(0))}

	inContext := slices.Concat(parallel(len(surveys), func(n int) []observation {
		s := surveys[n]
		guesses := m.Guess(s.sounds)
		context := measure.NewContext(s.seq, s.sounds, guesses)
		return observe(s, func(i int) measure.Features { return context.Features(&s.sounds[i], guesses[i]) })
	})...)
	teacher := teacherTraining.fit(examplesOf(inContext), newRandom(9))
	examples := examplesOf(dropStale(inContext, &teacher))
	fitInContext := func(i int) model.Net { return contextTraining.fit(examples, newRandom(uint64(1+i))) }
	m.InContext = parallel(contextNets, fitInContext)
	return m
}

func examplesOf(observations []observation) []example {
	examples := make([]example, len(observations))
	for i, o := range observations {
		e := &examples[i]
		e.features, e.weight, e.want[o.label.class] = o.features, weights[o.label.origin], 1
		if o.label.origin != made && (o.label.class == model.Cymbal || o.label.class == model.Tom) {
			// Real cymbals and toms are few.
			e.weight *= 2
		}
	}
	return examples
}

// dropStale removes the sounds whose label a teacher all but rules out, over all the copies of their song.
// A name often outlives the sample that it was given to.
func dropStale(observations []observation, teacher *model.Net) []observation {
	const ruledOut = 0.15
	opinions := map[source]model.Chances{}
	for _, o := range observations {
		opinion := opinions[o.source]
		for k, chance := range model.Softmax(teacher.Scores(o.features)) {
			opinion[k] += chance
		}
		opinions[o.source] = opinion
	}
	return slices.DeleteFunc(observations, func(o observation) bool {
		opinion := opinions[o.source]
		opinion.Normalize()
		// Percussion has too few labels for the teacher to know better.
		return o.label.origin != made && o.label.class != model.Perc && opinion[o.label.class] < ruledOut
	})
}
