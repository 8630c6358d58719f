package mix

import (
	"math"
	"sync/atomic"
	"time"

	"drumhero/xmtools/timeline"
)

// Op is what a command does.
type Op uint8

// The commands.
const (
	// Start plays Sound on Bus at Gain, under ID.
	Start Op = iota
	// Release lifts the key of the Held sounds under ID.
	Release
	// Choke fades out the sounds under ID over Fade, and cancels those that would start from At on.
	// A Start that is given after it is not touched, so an ID may be choked and used again.
	Choke
	// SetGain moves the sounds under ID to Gain over Fade.
	SetGain
	// SetBus moves Bus to Gain. Buses start at 1.
	SetBus
	// SetReverb sets how much of PlayerBus goes to the room: Gain, from 0 to 1.
	SetReverb
	// Silence at once chokes every sound and drops every command that is still waiting.
	Silence
)

// Bus is a group of sounds with one volume.
type Bus uint8

// The buses.
const (
	MusicBus Bus = iota
	PlayerBus
	ClickBus
	NumBuses
)

// ID names sounds for later commands. Several sounds may share one. Zero names none.
type ID uint64

var lastID atomic.Uint64

// NewID returns an ID that nothing else in this process has.
func NewID() ID { return ID(lastID.Add(1)) }

// Command is one timed instruction, which a Mixer or Web Audio carries out.
type Command struct {
	Op Op
	// At is the output frame at which it takes effect. Zero, or any frame gone by, means at once.
	At    Frame
	ID    ID
	Bus   Bus
	Gain  float32
	Sound Sound
	// Fade is the length of a change. It is never less than ShortestFade, which does not click.
	Fade time.Duration
}

// Bounded returns the command with its values held to what its Op allows, as it is to be carried out.
func (c Command) Bounded() Command {
	if g := float64(c.Gain); math.IsNaN(g) || math.IsInf(g, 0) {
		c.Gain = 0
	}
	if c.Op == SetReverb {
		c.Gain = min(max(c.Gain, 0), 1)
	}
	if c.Op == Silence {
		c.At = 0
	}
	c.Fade = max(c.Fade, ShortestFade)
	return c
}

// SoundKind says how a Sound plays.
type SoundKind uint8

// The kinds of sound.
const (
	// Written plays Voice as the song does, to its written end.
	Written SoundKind = iota
	// Uncut plays Voice, but a sample with no loop rings out instead of being cut by what follows.
	Uncut
	// Held plays Key on Instrument through its envelopes until it is released or runs out.
	Held
	// Backing plays Passage.
	Backing
)

// Sound is something to play from a song's bank. Sounds are comparable.
type Sound struct {
	Kind       SoundKind
	Bank       *Bank
	Voice      timeline.VoiceID
	Instrument int // from 0
	Key        timeline.Key
	Passage    *Passage
	// From and To, if not zero, keep a Written sound to a stretch of its voice, in song time from its start.
	// Stretches that are placed end to end join without a click.
	From, To time.Duration
	// Recut says that the stretch is a slice of a drum loop, which starts with its own stroke at any speed.
	Recut bool
	// Speed stretches the ticks of a Written, Uncut or Held sound. Zero means 1.
	Speed float64
	// Transpose is in semitones.
	Transpose int
}

// Selection chooses a stretch of a song and the voices to hear in it.
type Selection struct {
	// From and To are times in the song at full speed. Notes held across From sound.
	From, To time.Duration
	// Speed stretches the ticks and leaves the pitch alone. Zero means 1.
	Speed float64
	// Transpose is in semitones.
	Transpose int
	// Treatment says what becomes of each voice. Nil plays them all as Pitched.
	Treatment func(timeline.VoiceID) Treatment
	// Onsets gives the times of a Recut voice's strokes, in order and from its start.
	// A voice for which there are none is cut at each row.
	Onsets func(timeline.VoiceID) []time.Duration
	// Pieces holds the voices of which only some pieces are heard, and those pieces, which may be none.
	// Passages that play the pieces of a voice between them add up to that voice exactly.
	Pieces map[timeline.VoiceID][]timeline.Piece
}

// Treatment is what a passage does with one voice.
type Treatment uint8

// The treatments.
const (
	// Pitched voices follow the passage's transposition.
	Pitched Treatment = iota
	// Unpitched voices ignore it.
	Unpitched
	// Recut voices are drum loops: unpitched, and cut afresh at each stroke to stay in time at any speed.
	Recut
	// Omitted voices are not heard.
	Omitted
)
