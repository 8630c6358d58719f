package main

import (
	"slices"

	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/timeline"
)

func softmax(scores []float32) [outputs]float64 { return model.Softmax(scores) }

var (
	aloneTraining   = training{hidden: []int{32}, epochs: 8, dropout: 0.2, jitter: 0.7, probabilities: softmax}
	teacherTraining = training{hidden: []int{96, 48}, epochs: 8, dropout: 0.2, jitter: 0.7, probabilities: softmax}
	contextTraining = training{hidden: []int{96, 48}, epochs: 20, dropout: 0.25, jitter: 0.9, probabilities: softmax}
	contextNets     = 3
)

// weights says how much an example counts, by the origin of its label.
var weights = [...]float32{unlabeled: 0.4, listed: 1, named: 0.8, borrowed: 0.5, made: 0.7}

// observation is one sound as it is measured in one copy of its song.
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
			if !withheld[l.sample] && !withheld[l.listedSample] {
				all = append(all, observation{source{s.file, s.sounds[i].ID}, l, features(i)})
			}
		}
		return all
	}
	var alone []observation
	for _, s := range surveys {
		alone = append(alone, observe(s, func(i int) measure.Features { return s.sounds[i].Features })...)
	}
	m := &model.Model{Alone: aloneTraining.fit(labeledExamples(alone), newRandom(0))}

	inContext := slices.Concat(parallel(len(surveys), func(n int) []observation {
		s := surveys[n]
		guesses := m.Guess(s.sounds)
		context := measure.NewContext(s.seq, s.sounds, guesses)
		return observe(s, func(i int) measure.Features { return context.Features(&s.sounds[i], guesses[i]) })
	})...)
	teacher := teacherTraining.fit(labeledExamples(inContext), newRandom(9))
	examples := taughtExamples(inContext, &teacher)
	fitInContext := func(i int) model.Net { return contextTraining.fit(examples, newRandom(uint64(1+i))) }
	m.InContext = parallel(contextNets, fitInContext)
	return m
}

func (o observation) example() example {
	e := example{features: o.features, weight: weights[o.label.origin]}
	e.want[o.label.class] = 1
	return e
}

func labeledExamples(observations []observation) []example {
	var examples []example
	for _, o := range observations {
		if o.label.origin != unlabeled {
			examples = append(examples, o.example())
		}
	}
	return examples
}

// taughtExamples adds a teacher's opinion of each real sound, over all the copies of its song, to the labels.
// Most sounds have no label, and take that opinion if it is firm. A label that the teacher all but rules
// out is dropped, for a name often outlives the sample that it was given to.
func taughtExamples(observations []observation, teacher *model.Net) []example {
	const firm, ruledOut, obvious = 0.7, 0.15, 0.98
	opinions := map[source]model.Chances{}
	for _, o := range observations {
		opinion := opinions[o.source]
		for k, chance := range model.Softmax(teacher.Scores(o.features)) {
			opinion[k] += chance
		}
		opinions[o.source] = opinion
	}
	var examples []example
	for i, o := range observations {
		opinion, e := opinions[o.source], o.example()
		opinion.Normalize()
		switch {
		case o.label.origin == made:
		case o.label.origin != unlabeled:
			// Percussion has too few labels for the teacher to know better.
			if opinion[o.label.class] < ruledOut && o.label.class != model.Perc {
				continue
			}
		case slices.Max(opinion[:]) < firm, opinion[model.Melodic] > obvious && i%4 != 0:
			// Obvious tunes are most of a song, and a few of them teach as much as all.
			continue
		default:
			for k := range opinion {
				opinion[k] *= opinion[k]
			}
			opinion.Normalize()
			e.want = opinion
		}
		examples = append(examples, e)
	}
	return examples
}
