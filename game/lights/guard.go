package lights

// Guard keeps LEDs from flashing. The zero Guard starts from darkness.
type Guard struct {
	// allowed is the mean light that the last frame might have had.
	allowed float32
}

// The mean light may rise by swing at once, and then by climb each second. A flash is
// a rise of a tenth, which therefore takes more than a third of a second.
const swing, climb = 0.07, 0.08

// Share returns how much of its light a frame may give, which comes some seconds after the last.
func (g *Guard) Share(colors []Color, seconds float32) float32 {
	var mean float32
	for _, c := range colors {
		mean += (0.2126*c[0]*c[0] + 0.7152*c[1]*c[1] + 0.0722*c[2]*c[2]) / float32(len(colors))
	}
	g.allowed = min(max(g.allowed+climb*seconds, swing), mean+swing)
	return min(g.allowed/max(mean, 1e-6), 1)
}
