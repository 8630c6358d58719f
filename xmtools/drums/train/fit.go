package main

import (
	"math"

	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
)

// outputs is the size of every network's last layer: a score for each class, or for each trait.
const outputs = 8

// example is one input to a network, with the probabilities that it should give.
type example struct {
	features measure.Features
	want     [outputs]float64
	weight   float32
}

// training says how to train a network.
type training struct {
	// hidden holds the number of units in each hidden layer, which must be a multiple of tile.
	hidden []int
	epochs int
	// dropout is the share of each layer's inputs that are left out of a step, so that none is relied on.
	dropout float64
	// jitter is the most noise added to a standardized input.
	jitter float64
	// blend is the largest share of an example that another takes over (mixup: Zhang and others, 2018).
	blend float64
	// probabilities turns the last layer's scores into what is compared with an example's want.
	probabilities func(scores []float32) [outputs]float64
}

const (
	batchSize   = 128
	peakRate    = 0.003
	weightDecay = 0.1
)

// fit minimizes the cross-entropy by Adam with decoupled weight decay, at a rate that falls in a straight line.
func (r training) fit(examples []example, d random) model.Net {
	net := standardizer(examples)
	inputs := make([][]float32, len(examples))
	for i, e := range examples {
		inputs[i] = net.Inputs(e.features)
	}
	var layers []*layer
	width := len(inputs[0])
	for _, units := range r.hidden {
		layers = append(layers, newLayer(width, units, d))
		width = units
	}
	first, last := layers[0], newLayer(width, outputs, d)
	layers = append(layers, last)
	jitter := newRandomTable(d, func() float64 { return r.jitter * d.noise() })
	kept := newRandomTable(d, func() float64 { return indicator(!d.chance(r.dropout)) / (1 - r.dropout) })

	steps := r.epochs * len(examples) / batchSize
	var order []int
	for step := range steps {
		for len(order) < batchSize {
			order = append(order, d.Perm(len(examples))...)
		}
		batch := order[:batchSize]
		order = order[batchSize:]

		var targets [batchSize]example
		for row, i := range batch {
			other, draw := d.IntN(len(examples)), d.Float64()
			share := float32(r.blend * draw * draw * draw * draw) // mostly small
			targets[row] = blendTargets(&examples[i], &examples[other], share)
			in, toward, noise, mask := first.in.row(row), inputs[other], jitter.run(), kept.run()
			for j, x := range inputs[i] {
				in[j] = (x + share*(toward[j]-x) + noise[j]) * mask[j]
			}
		}
		for i, l := range layers {
			multiply(l.out, l.in, l.weights)
			if l != last {
				layers[i+1].rectify(l.out, kept)
			}
		}
		// From here on, each layer's out holds the gradient of the loss.
		for row, target := range &targets {
			scores := last.out.row(row)
			for k, p := range r.probabilities(scores) {
				scores[k] = float32(p-target.want[k]) * target.weight
			}
		}
		for i := len(layers) - 1; i > 0; i-- {
			layers[i].passBack(layers[i-1].out, float32(1/(1-r.dropout)))
		}
		for _, l := range layers {
			l.descend(peakRate * min(float32(step+1)/100, 1-float32(step)/float32(steps)))
		}
	}
	for _, l := range layers {
		net.Layers = append(net.Layers, l.quantized())
	}
	return net
}

// blendTargets returns the want and the weight of an example that has a share of a second one.
func blendTargets(a, b *example, share float32) example {
	blend := example{weight: a.weight + share*(b.weight-a.weight)}
	part := float64(share * b.weight / blend.weight)
	for k := range blend.want {
		blend.want[k] = a.want[k] + part*(b.want[k]-a.want[k])
	}
	return blend
}

// standardizer returns a network with no layers yet, which knows each feature's mean and deviation.
func standardizer(examples []example) model.Net {
	sums, squares := make([]float64, len(examples[0].features)), make([]float64, len(examples[0].features))
	for _, e := range examples {
		for j, x := range e.features {
			sums[j] += float64(x)
			squares[j] += float64(x) * float64(x)
		}
	}
	var net model.Net
	for j := range sums {
		mean, meanSquare := sums[j]/float64(len(examples)), squares[j]/float64(len(examples))
		net.Mean = append(net.Mean, float32(mean))
		net.Scale = append(net.Scale, float32(1/math.Sqrt(meanSquare-mean*mean+1e-4)))
	}
	return net
}

// randomTable holds random numbers that are drawn once, since drawing them at every step would take most of the time.
type randomTable struct {
	random
	values []float32
}

func newRandomTable(d random, draw func() float64) randomTable {
	t := randomTable{d, make([]float32, 1<<16)}
	for i := range t.values {
		t.values[i] = float32(draw())
	}
	return t
}

// run returns the numbers from a random place on: more than any layer has inputs.
func (t randomTable) run() []float32 { return t.values[t.IntN(len(t.values)-1024):] }

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
