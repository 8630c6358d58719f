package mix

// fastestStep is above the highest rate that a song can ask for, at 44.1 kHz.
const fastestStep = 256 * oneFrame

// head reads a wave at a pitch and a gain. It knows nothing of ticks.
type head struct {
	wave     *wave
	at, step position
	// The gain moves from from to to over length frames, of which done have been played.
	// The first of them has already taken a step, and the last has arrived.
	from, to     stereo
	done, length Frame
	filter       filter
}

// tune sets the number of the wave's frames that pass in each frame of output.
func (h *head) tune(ratio float64) {
	switch {
	case ratio >= float64(fastestStep/oneFrame):
		h.step = fastestStep
	case ratio > 0:
		h.step = position(int64(ratio*float64(oneFrame) + 0.5))
	default:
		h.step = 0
	}
}

// glide moves the gain from where it is to a new value.
func (h *head) glide(to stereo, frames Frame) {
	h.from = h.gain()
	h.to = to
	h.done = 0
	h.length = frames
}

func (h *head) gliding() bool { return h.done < h.length }

func (h *head) gain() stereo {
	if !h.gliding() {
		return h.to
	}
	gone := h.perFrame().times(float32(h.done))
	return stereo{h.from.left + gone.left, h.from.right + gone.right}
}

func (h *head) perFrame() stereo {
	return stereo{h.to.left - h.from.left, h.to.right - h.from.right}.times(1 / float32(h.length))
}

func (h *head) ranOut() bool { return h.at >= h.wave.end }

// reach returns how many of so many frames start before the wave's end.
func (h *head) reach(frames Frame) Frame {
	if h.at+h.step*position(frames-1) < h.wave.end {
		return frames
	}
	return Frame((h.wave.end - h.at + h.step - 1) / h.step)
}

// skip moves on without making a sound and returns the number of frames
// passed, which falls short if the wave runs out.
func (h *head) skip(frames Frame) Frame {
	if h.wave.loop == 0 {
		frames = h.reach(frames)
	}
	h.at = h.wave.wrap(h.at + h.step*position(frames))
	h.done = min(h.done+frames, h.length)
	return frames
}

// add mixes into out at a volume and returns the number of frames played,
// which falls short if the wave runs out.
func (h *head) add(out []float32, volume float32) Frame {
	frames := framesIn(out)
	volume *= unitGain
	played := Frame(0)
	for played < frames && !h.ranOut() {
		n := frames - played
		if h.gliding() {
			n = min(n, h.length-h.done)
		}
		if volume != 0 && (h.gliding() || h.to != stereo{}) {
			n = h.reach(n)
			gain := slope{base: h.to.times(volume)}
			if h.gliding() {
				gain = slope{h.from.times(volume), h.perFrame().times(volume)}
			}
			h.addSides(out[2*played:2*(played+n)], &gain)
		}
		played += h.skip(n)
	}
	return played
}

// addSides mixes a run of frames that lies within the wave and within one slope of the gain.
func (h *head) addSides(out []float32, gain *slope) {
	if h.wave.right == nil {
		h.addSide(0, out, h.wave.pcm, gain)
		return
	}
	left, right := gain.scaled(stereo{left: 1}), gain.scaled(stereo{right: 1})
	h.addSide(0, out, h.wave.pcm, &left)
	h.addSide(1, out, h.wave.right, &right)
}

func (h *head) addSide(side int, out []float32, pcm []int16, gain *slope) {
	if h.filter.on() {
		h.filter.addRun(&h.filter.past[side], out, pcm, h.at, h.step, gain, int(h.done)+1)
	} else {
		addRun(out, pcm, h.at, h.step, gain, int(h.done)+1)
	}
}

// last returns the level at which each side has stopped, once the wave has run out.
func (h *head) last() stereo {
	switch past := &h.filter.past; {
	case !h.filter.on():
		return h.wave.last()
	case h.wave.right == nil:
		return stereo{past[0][0], past[0][0]}.times(unitGain)
	default:
		return stereo{past[0][0], past[1][0]}.times(unitGain)
	}
}

// leaveSustain goes on from the same place in the sample without its sustain loop, if it has one.
func (h *head) leaveSustain() {
	if w := h.wave; w.released != nil {
		frame := w.sustain.Fold(float64(h.at) / float64(oneFrame))
		h.wave, h.at = w.released, w.released.wrap(position(frame*float64(oneFrame)))
	}
}

func framesIn(interleaved []float32) Frame { return Frame(len(interleaved) / 2) }
