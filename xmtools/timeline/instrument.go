package timeline

import "math"

// Key is a note on a keyboard, numbered as in MIDI.
type Key uint8

const (
	// MiddleC is the key on which a tracker plays a sample at its own rate: C-4 in XM, and C-5 in IT.
	MiddleC Key = 60
	// NumKeys is the number of keys.
	NumKeys = 128
)

// SoundID names a sample by its indexes, from 0, in Song.Instruments and Instrument.Samples.
type SoundID struct {
	Instrument, Sample int
}

// Instrument is a set of samples spread over the keyboard. A song's voices need only its samples.
// The other fields tell a Player how to play it live.
type Instrument struct {
	Name string
	// Drum is the General MIDI key of the drum that it is, in a song with a Score. It is zero for any other.
	Drum    Key
	Samples []Sample
	// Zones says what each Key plays. It is empty for an instrument with no samples.
	Zones []Zone
	// Volume is a gain from 0 to 1. Pan runs from -1 to 1, as a share of the room between the note's
	// pan and the nearer side. Pitch is in semitones. Filter is the share of the way, in octaves,
	// from LowestCutoff to the note's own cutoff.
	Volume, Pan, Pitch, Filter Envelope
	// Fadeout is the share of full volume that is lost on each tick after a release.
	Fadeout float32
	// Cutoff and Resonance are as in a Control.
	Cutoff    uint16
	Resonance int8
	// EqualPower selects the pan law under which a sound is as loud in the middle as at a side.
	// Otherwise the two sides' gains add up to the volume.
	EqualPower bool
}

// Zone is what one key of an instrument plays.
type Zone struct {
	// Rate is in frames of the sample a second. It is zero if the key is silent.
	Rate float32
	// Volume is a gain. Pan runs from 0 at the left to 1 at the right.
	Volume, Pan float32
	Vibrato     Vibrato
	// Sample is an index into Instrument.Samples.
	Sample uint16
}

// Zone returns what a key plays, and reports whether that is anything.
func (in *Instrument) Zone(key Key) (Zone, bool) {
	if int(key) >= len(in.Zones) {
		return Zone{}, false
	}
	return in.Zones[key], in.Zones[key].Rate > 0
}

// Vibrato is a sine wave that an instrument adds to its own pitch.
type Vibrato struct {
	// Depth is in semitones, Speed in cycles a tick, and Sweep is the ticks that it takes to reach its depth.
	Depth, Speed, Sweep float32
}

// Sample is a recording. Its positions count frames.
type Sample struct {
	Name string
	// FileName is that of the file from which the composer loaded it, if the format keeps that.
	FileName string
	// PCM uses the full 16-bit range. For a stereo sample it is the mean of the two sides.
	PCM []int16
	// Left and Right are a stereo sample's sides, each as long as PCM. A mono sample has neither.
	Left, Right []int16
	// Sustain repeats until the voice is released, and Loop from then on.
	Loop, Sustain Loop
}

// Loop is a stretch of a sample that repeats. It lies within the sample. The zero Loop is off.
type Loop struct {
	Start, End int
	// PingPong plays it backwards and forwards in turn.
	PingPong bool
	// QuickTurn makes a ping-pong loop one frame shorter, by playing its last frame once, as Impulse Tracker does.
	QuickTurn bool
}

// On reports whether there is anything to repeat.
func (l Loop) On() bool { return l.End > l.Start }

// Period returns the number of frames after which the loop repeats.
func (l Loop) Period() int {
	length := l.End - l.Start
	switch {
	case !l.PingPong:
		return length
	case l.QuickTurn:
		return 2*length - 1
	}
	return 2 * length
}

// Fold returns the place in the sample that is reached by playing so many frames from its start.
func (l Loop) Fold(frames float64) float64 {
	if !l.On() || frames < float64(l.End) {
		return frames
	}
	along, period := frames-float64(l.Start), float64(l.Period())
	along = math.Mod(along, period)
	if l.PingPong {
		along = min(along, period-along)
	}
	return float64(l.Start) + along
}

// Looped reports whether the sample goes on for as long as its key is held.
func (s *Sample) Looped() bool { return s.Loop.On() || s.Sustain.On() }
