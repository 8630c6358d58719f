package main

import (
	"math"

	"drumhero/xmtools/drums/internal/model"
)

// layer is a layer of a network in training. Its in and out have a row for each example of a batch.
type layer struct {
	// A row of in holds the inputs, then a 1 for the bias to multiply, then zeros up to a whole tile.
	inputs  int
	in, out matrix
	// weights has a row for each column of in, and byUnit is room for its transpose.
	weights, byUnit    matrix
	gradient           matrix
	momentum, variance []float32
}

func newLayer(inputs, units int, d random) *layer {
	padded := (inputs/tile + 1) * tile
	l := &layer{
		inputs:   inputs,
		in:       newMatrix(batchSize, padded),
		out:      newMatrix(batchSize, units),
		weights:  newMatrix(padded, units),
		byUnit:   newMatrix(units, inputs),
		gradient: newMatrix(padded, units),
		momentum: make([]float32, padded*units),
		variance: make([]float32, padded*units),
	}
	for row := range batchSize {
		l.in.row(row)[inputs] = 1
	}
	for i := range inputs * units {
		l.weights.data[i] = float32(d.noise() * math.Sqrt(3/float64(inputs)))
	}
	return l
}

// rectify takes the outputs of the layer before as inputs, without the negative ones and those that are dropped.
func (l *layer) rectify(before matrix, kept randomTable) {
	for row := range batchSize {
		in, mask := l.in.row(row), kept.run()
		for j, x := range before.row(row) {
			in[j] = max(0, x) * mask[j]
		}
	}
}

// passBack turns the gradient in out into that of the layer before. Gain is what rectify multiplied kept inputs by.
func (l *layer) passBack(before matrix, gain float32) {
	for j := range l.inputs {
		for unit, w := range l.weights.row(j) {
			l.byUnit.data[unit*l.inputs+j] = w * gain
		}
	}
	multiply(before, l.out, l.byUnit)
	for row := range batchSize {
		gradient := before.row(row)
		for j, x := range l.in.row(row)[:l.inputs] {
			gradient[j] *= min(1, x*1e30) // 1 if the input was positive, without a branch that cannot be predicted
		}
	}
}

// descend takes one step of Adam.
func (l *layer) descend(rate float32) {
	multiply(l.gradient, l.in.transposed(), l.out)
	for i, g := range l.gradient.data {
		l.momentum[i] += (g + 1e-12 - l.momentum[i]) * 0.1
		l.variance[i] += (g*g + 1e-12 - l.variance[i]) * 0.01
		w := &l.weights.data[i]
		*w -= rate * (l.momentum[i]/(float32(math.Sqrt(float64(l.variance[i])))+1e-6) + weightDecay**w)
	}
}

// quantized returns the layer with each unit's weights rounded to bytes.
func (l *layer) quantized() model.Layer {
	q := model.Layer{Bias: l.weights.row(l.inputs)}
	for unit := range l.weights.columns {
		largest := 1e-9
		for j := range l.inputs {
			largest = max(largest, math.Abs(float64(l.weights.row(j)[unit])))
		}
		scale := largest / math.MaxInt8
		q.Scale = append(q.Scale, float32(scale))
		for j := range l.inputs {
			q.Weights = append(q.Weights, int8(math.Round(float64(l.weights.row(j)[unit])/scale)))
		}
	}
	return q
}
