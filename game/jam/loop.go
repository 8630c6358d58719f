package jam

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/game/voicer"
	"drumhero/xmtools/mix"
)

// The limits of a loop.
const (
	MinLength   = 250 * time.Millisecond
	MaxLength   = 5 * time.Minute
	MaxBeats    = 2048
	MaxDivision = 8
)

// Loop is a recording in layers.
type Loop struct {
	// ID is given when the loop is saved.
	ID    string
	Saved time.Time
	// Song is what was jammed on, with its Effects, and Start the place in it at which a pass begins.
	Song    take.SongRef
	Effects take.Effects
	Start   time.Duration
	timing
	Layers []*Layer

	// serial tells apart the loops of one jam, each of which has a file of its own.
	serial int
}

// timing places a loop's notes in time.
type timing struct {
	// Rate is the sample rate at which the loop counts frames.
	Rate mix.Rate
	// Length is in frames. It is whole for a loop in free time; bars may end between two frames.
	Length float64
	Beats  int
	Quantize
}

// Quantize moves notes toward a grid as they are played back. The notes themselves never change.
type Quantize struct {
	// Strength runs from 0, as played, to 1, on the grid.
	Strength float64
	// Division is the number of steps in a beat.
	Division int
}

// Patch is what a layer is played on.
type Patch struct {
	Part chart.Part
	// Kit is the song whose drums were borrowed, if any.
	Kit take.SongRef

	instrument *voicer.Instrument
}

// PatchOf returns the patch of a song's part. It may have to chart it, so call it off the frame.
func PatchOf(s *song.Song, part chart.Part) Patch {
	p := Patch{Part: part, instrument: voicer.JamInstrument(s, part)}
	if part == chart.Drums {
		p.Kit = take.RefOf(s.Lender)
	}
	return p
}

// Layer is one recording or overdub.
type Layer struct {
	Patch
	Muted bool
	// Notes are in the order played.
	Notes []Note

	// shown is how the notes were last drawn, under the timing shownAt.
	shown   LayerView
	shownAt timing
}

// Note is a stroke or a key.
type Note struct {
	// At is the frame of the loop on which it was heard. One that anticipates the loop's start is negative.
	At mix.Frame
	// Held is how long it lasted until it was released, or choked over Fade. It is zero for a drum that rings out.
	Held mix.Frame
	Fade time.Duration
	kit.Gesture

	// id names the sound that was recorded, until that has ended.
	id mix.ID
	// first is the first pass that plays the note back, and next is the first pass for which it is not yet scheduled.
	first, next int
}

// Duration returns the length of a pass.
func (l *timing) Duration() time.Duration {
	return time.Duration(l.Length / float64(l.Rate) * float64(time.Second))
}

// BPM returns the tempo that the length and the number of beats make.
func (l *timing) BPM() float64 { return float64(l.Beats) / l.Duration().Minutes() }

// place returns the frame of the loop on which a note plays, which may be just outside it.
func (l *timing) place(n *Note) mix.Frame {
	if l.Strength == 0 || l.Length == 0 {
		return n.At
	}
	step, at := l.Length/float64(l.Beats*l.Division), float64(n.At)
	return whole(at + l.Strength*(math.Round(at/step)*step-at))
}

// passStart is worked out afresh for each pass, so that no rounding adds up.
func (l *timing) passStart(pass int) mix.Frame { return whole(float64(pass) * l.Length) }

// passFrom returns the first pass that starts on or after a frame.
func (l *timing) passFrom(f mix.Frame) int { return int(math.Ceil((float64(f) - 0.5) / l.Length)) }

func whole(frames float64) mix.Frame { return mix.Frame(math.Floor(frames + 0.5)) }

// clone returns a copy that shares nothing that changes.
func (l *Loop) clone() *Loop {
	c := *l
	c.Layers = make([]*Layer, len(l.Layers))
	for i, layer := range l.Layers {
		c.Layers[i] = &Layer{Patch: layer.Patch, Muted: layer.Muted, Notes: slices.Clone(layer.Notes)}
	}
	return &c
}

// convert counts the loop, and more layers of it, in another rate's frames. It returns the ratio of the two.
func (l *Loop) convert(rate mix.Rate, more ...*Layer) float64 {
	ratio := float64(rate) / float64(l.Rate)
	for _, layer := range slices.Concat(l.Layers, more) {
		for i := range layer.Notes {
			n := &layer.Notes[i]
			n.At, n.Held = whole(float64(n.At)*ratio), max(whole(float64(n.Held)*ratio), min(n.Held, 1))
		}
	}
	l.Rate, l.Length = rate, l.Length*ratio
	return ratio
}

// likelyBeats guesses how many beats a loop in free time has: the power of two that makes a moderate tempo.
func likelyBeats(length time.Duration) int {
	const slowest = 75 // beats a minute
	beats := 1
	for float64(beats) < slowest*length.Minutes() {
		beats *= 2
	}
	return beats
}

// These stand in for a loop's length in bars.
const (
	LooperOff = -1
	// FreeTime lets the first pass set the length.
	FreeTime = 0
)

// LoopLengths lists the lengths that a player is offered, in bars.
var LoopLengths = []int{LooperOff, FreeTime, 1, 2, 4, 8, 16, 32}
