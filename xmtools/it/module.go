// Package it holds an Impulse Tracker module as plain data, and reads it from IT, MPTM and S3M files.
// Impulse Tracker grew out of Scream Tracker 3, so one model holds both.
package it

import "drumhero/xmtools/timeline"

// The ranges of a module's values.
const (
	FullVolume       = 64
	FullGlobalVolume = 128
	MiddlePan        = 128
	RightPan         = 256
	// OpenCutoff is the highest cutoff, and a channel's first.
	OpenCutoff = 127
	// NumKeys is the number of keys, from C-0 to B-9. They are numbered as in MIDI.
	NumKeys = 120
	// Unset is the value of a pan, cutoff or resonance that leaves the channel's own alone.
	Unset = -1
)

// Tracker is the program whose rules a song was written for.
type Tracker uint8

// The trackers.
const (
	// Impulse stands also for Schism Tracker and today's OpenMPT, which copy it.
	Impulse Tracker = iota
	// ModPlug stands also for OpenMPT without its compatible playback.
	ModPlug
	ScreamTracker
)

// Module is a tracker song: an order list of patterns, and the instruments or samples that they play.
type Module struct {
	Title   string
	Tracker Tracker
	// S3M reports that it was read from an S3M file.
	S3M bool
	Options
	// Speed is the ticks in a row at the start, and Tempo the tracker's "BPM".
	Speed, Tempo int
	TempoMode    TempoMode
	// RowsInBeat matters only to ModernTempo.
	RowsInBeat   int
	GlobalVolume int
	Channels     []Channel
	// Orders holds indexes into Patterns, and EndOfSong. Any other value is skipped.
	Orders   []uint8
	Patterns []Pattern
	// PatternNames may name only the first few patterns.
	PatternNames []string
	// Instruments is empty in sample mode, where a cell's Instrument is the number of a sample.
	Instruments []Instrument
	Samples     []Sample
	Macros      Macros
	// Remarks are sentences about what the file holds and the module does not.
	Remarks []string
}

// Options are the switches in a file's header.
type Options struct {
	// Linear makes a slide move by cents, rather than by Amiga periods.
	Linear bool
	// OldEffects makes vibrato, tremor and sample offsets work more as in Scream Tracker.
	OldEffects bool
	// CompatibleGxx gives portamento a memory of its own, and makes it treat instruments as FastTracker 2 does.
	CompatibleGxx bool
	// WideFilter is ModPlug Tracker's extended range of cutoffs.
	WideFilter bool
	// SoftPan is OpenMPT's pan law under which the nearer side stays as loud as in the middle.
	SoftPan bool
	// FastSlides makes a volume slide act on a row's first tick too, as in Scream Tracker 3.00.
	FastSlides bool
	// AmigaLimits holds pitches within ProTracker's three octaves.
	AmigaLimits bool
	// SoundBlaster reports that Scream Tracker played on that card, which can change the sample under a note.
	SoundBlaster bool
}

// EndOfSong is the order that ends a song. Another song may follow it.
const EndOfSong = 255

// TempoMode says how long a tick lasts. All but the first are OpenMPT's.
type TempoMode uint8

// The tempo modes.
const (
	// ClassicTempo makes a tick last 2.5/Tempo seconds.
	ClassicTempo TempoMode = iota
	// AlternativeTempo counts ticks in a second.
	AlternativeTempo
	// ModernTempo counts true beats in a minute, whatever the speed.
	ModernTempo
)

// Format returns the short name of the format that the module was read from.
func (m *Module) Format() string {
	if m.S3M {
		return "S3M"
	}
	return "IT"
}

// HasPattern reports whether a value in the order list names a pattern.
func (m *Module) HasPattern(order uint8) bool { return int(order) < len(m.Patterns) }

// Channel is how a column of the patterns starts.
type Channel struct {
	Pan, Volume     int
	Surround, Muted bool
}

// Pattern is a block of rows.
type Pattern struct {
	Rows int
	// Columns holds a cell for each row of each channel. A channel with nothing to do is nil or left off the end.
	Columns [][]Cell
}

// Cell returns what a channel is told on a row.
func (p *Pattern) Cell(row, channel int) Cell {
	if channel >= len(p.Columns) || p.Columns[channel] == nil {
		return Cell{}
	}
	return p.Columns[channel][row]
}

// Instrument is a set of samples spread over the keyboard, with envelopes that they share.
type Instrument struct {
	Name, FileName string
	Keys           [NumKeys]Mapping
	// NewNote is what becomes of a note when its channel strikes another.
	NewNote Action
	// Duplicate is what becomes of a note when its channel strikes one that DuplicateCheck finds to be the same.
	Duplicate      Action
	DuplicateCheck Check
	// Envelopes are indexed by VolumeEnvelope, PanEnvelope and PitchEnvelope.
	Envelopes [3]Envelope
	// FilterEnvelope makes the pitch envelope move the cutoff instead.
	FilterEnvelope bool
	// Fadeout is the volume lost on each tick of a fade, out of FullFade.
	Fadeout      int
	GlobalVolume int
	// Pan, Cutoff and Resonance may be Unset.
	Pan, Cutoff, Resonance int
	// Each semitone above PanCenter moves a note to the right by half of PanSeparation.
	PanSeparation, PanCenter int
	// VolumeSwing is the greatest random change of a note's volume, in percent, and PanSwing that of its pan.
	VolumeSwing, PanSwing int
}

// FullFade is the volume of a note that has not begun to fade.
const FullFade = 1024

// Mapping is what one key of an instrument plays.
type Mapping struct {
	// Sample counts from 1. Zero leaves the key unmapped.
	Sample uint16
	Key    timeline.Key
}

// Action is something done to a note that is sounding.
type Action uint8

// The actions.
const (
	Cut Action = iota
	Continue
	Release
	Fade
)

// Check says what makes two notes of one instrument duplicates.
type Check uint8

// The duplicate checks.
const (
	NoCheck Check = iota
	SameKey
	SameSample
	SameInstrument
)

// The indexes of an instrument's envelopes.
const (
	VolumeEnvelope = iota
	PanEnvelope
	PitchEnvelope
)

// Envelope is a shape whose values run from 0 to 1 for volume, and from -1 to 1 for pan and pitch.
type Envelope struct {
	timeline.Envelope
	// Enabled is how each note starts. An effect can switch it.
	Enabled bool
	// Carry makes a new note go on from the last one's place.
	Carry bool
}

// Sample is a recording with its tuning and levels.
type Sample struct {
	timeline.Sample
	// Rate is the frames a second at which C-5 plays it.
	Rate int
	// Volume is a note's first. GlobalVolume, also up to FullVolume, scales every note.
	Volume, GlobalVolume int
	// Pan may be Unset.
	Pan     int
	Vibrato Vibrato
}

// Vibrato is a sample's automatic vibrato. Its depth, in 64ths of a semitone, grows by Sweep/256 on each tick.
type Vibrato struct {
	Speed, Depth, Sweep, Wave uint8
}
