//go:build !amd64 || purego

package mix

func addRun(out []float32, pcm []int16, at, step position, gain *slope, done int) {
	addPortable(out, pcm, at, step, gain, done)
}

func (f *filter) addRun(past *[2]float32, out []float32, pcm []int16, at, step position, gain *slope, done int) {
	f.addPortable(past, out, pcm, at, step, gain, done)
}
