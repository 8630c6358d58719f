package raw

// Mean mixes a stereo sample's sides, which are equally long, down to one. It returns nil for no frames.
func Mean(left, right []int16) []int16 {
	if len(left) == 0 {
		return nil
	}
	mean := make([]int16, len(left))
	for i := range mean {
		mean[i] = int16((int(left[i]) + int(right[i])) / 2)
	}
	return mean
}
