package raw

// Mean mixes a stereo sample's sides, which are equally long, down to one.
func Mean(left, right []int16) []int16 {
	mean := NewPCM(len(left))
	for i := range mean {
		mean[i] = int16((int(left[i]) + int(right[i])) / 2)
	}
	return mean
}

// NewPCM returns nil for no frames, so that all empty samples are equal.
func NewPCM(frames int) []int16 {
	if frames == 0 {
		return nil
	}
	return make([]int16, frames)
}

// Deltas decodes frames that are stored as the step from each to the next.
func Deltas(data []byte, eightBit bool) []int16 {
	var level int16
	if eightBit {
		pcm := NewPCM(len(data))[:len(data)]
		for i, delta := range data {
			level += int16(delta) << 8
			pcm[i] = level
		}
		return pcm
	}
	pcm := NewPCM(len(data) / 2)
	for i := range pcm {
		level += int16(data[2*i]) | int16(data[2*i+1])<<8
		pcm[i] = level
	}
	return pcm
}

// ADPCM takes frames in ModPlug Tracker's packing: a table of 16 steps, and then four bits a frame that choose one.
func ADPCM(from *Block, frames int) []int16 {
	steps := from.Take(16)
	data := from.Take((frames + 1) / 2)
	pcm := NewPCM(min(frames, 2*len(data)))
	var level int16
	for i := range pcm {
		level += int16(steps[data[i/2]>>(i%2*4)&0xF]) << 8
		pcm[i] = level
	}
	return pcm
}
