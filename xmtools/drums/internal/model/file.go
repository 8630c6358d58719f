package model

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"sync"
)

// The weights are written by "make model". A file is a run of networks. Each is its number of layers and then
// its arrays, and an array is its length and then its items. Numbers are little-endian, and counts take 32 bits.
var (
	//go:embed finder.bin
	finderWeights []byte
	//go:embed slicer.bin
	slicerWeights []byte
)

// Finder returns the built-in model that gives sounds their classes.
var Finder = sync.OnceValue(func() *Model {
	nets := Decode(finderWeights)
	return &Model{Alone: nets[0], InContext: nets[1:]}
})

// Slicer returns the built-in network that gives the onsets of a drum loop their traits.
var Slicer = sync.OnceValue(func() *Net { return &Decode(slicerWeights)[0] })

// Encode returns networks in the form of a file of weights.
func Encode(nets ...Net) []byte {
	var file []byte
	for _, net := range nets {
		file = binary.LittleEndian.AppendUint32(file, uint32(len(net.Layers)))
		file = appendArray(appendArray(file, net.Mean), net.Scale)
		for _, layer := range net.Layers {
			file = appendArray(appendArray(appendArray(file, layer.Weights), layer.Scale), layer.Bias)
		}
	}
	return file
}

// Decode reads what Encode wrote, and panics on anything else.
func Decode(data []byte) []Net {
	var nets []Net
	for file := bytes.NewBuffer(data); file.Len() > 0; {
		net := Net{Layers: make([]Layer, binary.LittleEndian.Uint32(file.Next(4)))}
		net.Mean, net.Scale = readArray[float32](file), readArray[float32](file)
		for i := range net.Layers {
			layer := &net.Layers[i]
			layer.Weights = readArray[int8](file)
			layer.Scale, layer.Bias = readArray[float32](file), readArray[float32](file)
		}
		nets = append(nets, net)
	}
	return nets
}

func appendArray[T float32 | int8](file []byte, items []T) []byte {
	file, err := binary.Append(binary.LittleEndian.AppendUint32(file, uint32(len(items))), binary.LittleEndian, items)
	if err != nil {
		panic(err)
	}
	return file
}

func readArray[T float32 | int8](file *bytes.Buffer) []T {
	items := make([]T, binary.LittleEndian.Uint32(file.Next(4)))
	err := binary.Read(file, binary.LittleEndian, items)
	if err != nil {
		panic(err)
	}
	return items
}
