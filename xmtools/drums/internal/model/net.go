package model

// Net is a neural network whose hidden layers are of rectified units.
type Net struct {
	// Mean and Scale standardize each feature.
	Mean, Scale []float32
	Layers      []Layer
}

// Layer is a fully connected layer. Its weights take one byte each, to keep the program small.
type Layer struct {
	// Weights has a row for each unit, which is multiplied by the unit's Scale.
	Weights     []int8
	Scale, Bias []float32
}

// Inputs returns features as the first layer sees them. Each gives two inputs, for how far it is above its mean and
// how far below, so that a unit can answer to "short" without also answering to "long". Both stop at two
// deviations, so that one freak measurement cannot outvote the rest.
func (n *Net) Inputs(features []float32) []float32 {
	// These give an input a mean of about 0 and a deviation of about 1.
	const center, gain = 0.4, 1.8
	inputs := make([]float32, 0, 2*len(features))
	for i, x := range features {
		score := max(-2, min(2, (x-n.Mean[i])*n.Scale[i]))
		inputs = append(inputs, gain*(max(0, score)-center), gain*(max(0, -score)-center))
	}
	return inputs
}

// Scores applies the network to some features, and returns its last layer.
func (n *Net) Scores(features []float32) []float32 {
	values := n.Layers[0].apply(n.Inputs(features))
	for _, layer := range n.Layers[1:] {
		for i, x := range values {
			values[i] = max(0, x)
		}
		values = layer.apply(values)
	}
	return values
}

// apply works on four units at a time, as their sums do not wait for each other. Every layer has a multiple of four.
func (l *Layer) apply(inputs []float32) []float32 {
	outputs := make([]float32, len(l.Bias))
	row := func(unit int) []int8 { return l.Weights[unit*len(inputs):][:len(inputs)] }
	for unit := 0; unit < len(outputs); unit += 4 {
		var a, b, c, d float32
		rowA, rowB, rowC, rowD := row(unit), row(unit+1), row(unit+2), row(unit+3)
		for i, x := range inputs {
			a += x * float32(rowA[i])
			b += x * float32(rowB[i])
			c += x * float32(rowC[i])
			d += x * float32(rowD[i])
		}
		copy(outputs[unit:], []float32{a, b, c, d})
	}
	for unit := range outputs {
		outputs[unit] = outputs[unit]*l.Scale[unit] + l.Bias[unit]
	}
	return outputs
}
