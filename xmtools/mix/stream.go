package mix

import "drumhero/xmtools/timeline"

// Stream renders one sound by itself, piece by piece, exactly as a Mixer would at a gain of 1.
// It allocates nothing. The zero Stream is over.
type Stream struct {
	passage *Passage
	voice   voice
	held    heldNote
}

// Stream returns the sound ready to render. A sound that names nothing is over at once.
// A Backing sound keeps its passage's own rate.
func (s Sound) Stream(rate Rate) Stream {
	if s.Kind == Backing {
		return Stream{passage: s.Passage}
	}
	if s.Bank == nil {
		return Stream{}
	}
	p := s.Bank.pace(rate, s.Speed, s.Transpose)
	switch {
	case s.Kind == Held:
		return s.Bank.heldStream(s.Instrument, s.Key, p)
	case s.Voice < 0 || int(s.Voice) >= len(s.Bank.song.Voices):
		return Stream{}
	case s.Kind == Uncut:
		return Stream{voice: s.Bank.uncutVoice(s.Voice, p)}
	case s.Recut && p.speed != 1:
		return Stream{voice: s.Bank.sliceVoice(timeline.Piece{Voice: s.Voice, From: s.From, To: s.To}, p)}
	default:
		stream := Stream{voice: s.Bank.writtenVoice(s.Voice, p)}
		stream.voice.keepTo(s.From, s.To)
		return stream
	}
}

// Render overwrites out, interleaved stereo, with the start of the sound,
// and returns how many frames of it came before the sound was over.
func (s Sound) Render(rate Rate, out []float32) Frame {
	stream := s.Stream(rate)
	return stream.Render(out)
}

// Render overwrites out with the next frames, interleaved stereo. It returns how many came
// before the sound was over: fewer than out holds means that the rest, and all later, is silence.
func (s *Stream) Render(out []float32) Frame {
	clear(out)
	return s.add(out, 1)
}

// Release lifts the key of a Held sound, and does nothing to any other.
func (s *Stream) Release() { s.held.release(&s.voice) }

func (s *Stream) add(out []float32, volume float32) Frame {
	switch {
	case s.passage != nil:
		return s.passage.add(out, volume)
	case s.voice.wave == nil:
		return 0
	case s.held.tick > 0:
		return s.held.add(&s.voice, out, volume)
	default:
		return s.voice.add(out, volume)
	}
}

// Mono mixes a frame of the stream down to one side, in which a voice in surround does not cancel itself.
func (s *Stream) Mono(left, right float32) float32 {
	if s.voice.surround {
		return left - right
	}
	return left + right
}
