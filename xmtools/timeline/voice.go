package timeline

import (
	"math"
	"time"
)

// VoiceID is an index into Song.Voices.
type VoiceID int32

// Voice is one sounding of one sample.
type Voice struct {
	// Start and End are the ticks at which it begins, and is cut or has run out.
	Start, End Tick
	// Cut is later than End if the sample ran out first: it is when the song would have stopped it. A voice
	// that is played lower, or among shorter ticks, has some of its sample left at End and may ring until then.
	Cut Tick
	// Row is the index in Song.Rows of the row on which it starts.
	Row int32
	// Channel is the one on which it was written. Voices of one channel may overlap.
	Channel int
	Sound   SoundID
	// Offset is the frame of the sample from which it plays.
	Offset int32
	// Released is the tick of its key-off, or End if it has none.
	Released Tick
	// Key is as written, before the sample's own tuning.
	Key Key
	// Velocity is that of its note in a song with a Score, from 1 to 127. Otherwise it is zero.
	Velocity uint8
	// Retriggered reports that an effect started it rather than a written note.
	Retriggered bool
	// Surround reports that its right side is upside down, which spreads it wide. Its gains do not show that.
	Surround bool
	// Controls are how it sounds from each tick at which that changes. The first is at Start.
	Controls []Control
	// Slurs are the later notes that it slides to without being struck again, in order and before Released.
	Slurs []Slur
}

// Slur is a written note that a voice slides to.
type Slur struct {
	// Row is the index in Song.Rows of the row at whose start the slide begins.
	Row int32
	Key Key
}

// Control is how a voice sounds from one tick on.
type Control struct {
	// After is the number of ticks since the voice's start.
	After Tick
	// Rate is the pitch, in frames of the sample a second. It is always above zero.
	Rate float32
	// Left and Right are linear gains that include every volume, envelope and pan.
	Left, Right float32
	// Cutoff is the frequency of a two-pole low-pass filter, in hertz, or zero for no filter.
	Cutoff uint16
	// Resonance is the filter's gain at its cutoff, in steps of ResonanceStep.
	Resonance int8
	// Glide is the number of ticks that the gains take to arrive, if they are a step in a slide
	// or an envelope. With none, the change is as quick as it can be without a click.
	Glide uint8
}

const (
	// LowestCutoff is the frequency, in hertz, to which a filter envelope can close a filter.
	LowestCutoff = 131
	// ResonanceStep is the unit of a Resonance, in decibels.
	ResonanceStep = 24.0 / 128
)

// Setting is all that a control sets, without when or how quickly. Controls that sound alike have equal settings.
type Setting [2]uint64

// Setting packs the control's values, so that they can be compared and hashed.
func (c Control) Setting() Setting {
	return Setting{
		uint64(math.Float32bits(c.Left))<<32 | uint64(math.Float32bits(c.Right)),
		uint64(math.Float32bits(c.Rate))<<32 | uint64(c.Cutoff)<<8 | uint64(uint8(c.Resonance)),
	}
}

// Gain is the level of both sides together, which panning leaves much the same.
func (c Control) Gain() float64 { return math.Sqrt(float64(c.Left*c.Left + c.Right*c.Right)) }

// Silent reports whether both sides are at no gain.
func (c Control) Silent() bool { return c.Left == 0 && c.Right == 0 }

// FrameAt returns how far a voice has come through its sample at a time in the song, as if the sample
// had no loop, and the index of the control that is then in force.
func (s *Song) FrameAt(v *Voice, t time.Duration) (frame float64, control int) {
	frame, since := float64(v.Offset), s.Times[v.Start]
	for ; control+1 < len(v.Controls); control++ {
		next := s.Times[v.Start+v.Controls[control+1].After]
		if next > t {
			break
		}
		frame += float64(v.Controls[control].Rate) * (next - since).Seconds()
		since = next
	}
	return frame + float64(v.Controls[control].Rate)*max(t-since, 0).Seconds(), control
}
