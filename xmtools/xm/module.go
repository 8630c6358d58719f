// Package xm holds a tracker module as plain data. It reads XM and MOD files
// into one Module type and writes XM.
package xm

import "slices"

// Module is a tracker song: an order list of patterns, and the instruments that they play.
type Module struct {
	Title    string
	Tracker  string
	Channels int
	// Linear selects the linear frequency table rather than Amiga periods.
	Linear bool
	// Speed is the ticks in a row at the start.
	Speed int
	// Tempo is the tracker's "BPM" at the start: a tick lasts 2.5/Tempo seconds.
	Tempo int
	// Restart is the position in Orders that follows the last one.
	Restart     int
	Orders      []uint8
	Patterns    []Pattern
	Instruments []Instrument
	// PatternNames may name only the first few patterns. Write leaves them out.
	PatternNames []string
}

// Clone returns a copy that is safe to edit. Only the samples' PCM is shared.
func (m *Module) Clone() *Module {
	c := *m
	c.Orders = slices.Clone(m.Orders)
	c.Patterns = slices.Clone(m.Patterns)
	for i, p := range m.Patterns {
		c.Patterns[i] = NewPattern(len(p.Rows), m.Channels)
		for r, row := range p.Rows {
			copy(c.Patterns[i].Rows[r], row)
		}
	}
	c.Instruments = slices.Clone(m.Instruments)
	for i := range c.Instruments {
		in := &c.Instruments[i]
		in.Samples = slices.Clone(in.Samples)
		in.Volume.Points = slices.Clone(in.Volume.Points)
		in.Pan.Points = slices.Clone(in.Pan.Points)
	}
	return &c
}

// Pattern is a block of rows, each with a cell for every channel. Rows that a file
// claims but does not hold share one blank row, so Clone a module before editing it.
type Pattern struct {
	Rows [][]Cell
}

// NewPattern returns an empty pattern.
func NewPattern(rows, channels int) Pattern {
	cells := make([]Cell, rows*channels)
	p := Pattern{Rows: make([][]Cell, rows)}
	for r := range p.Rows {
		p.Rows[r] = cells[r*channels:][:channels:channels]
	}
	return p
}

// Cell is what one channel is told on one row, in XM's own encoding. The zero Cell is empty.
type Cell struct {
	Note       Note
	Instrument uint8 // from 1; 0 is none
	Volume     uint8 // the volume column: 0x10 to 0x50 set the volume, higher values are effects
	Effect     uint8 // 0 to 9, then 10 for A up to 35 for Z
	Param      uint8
}

// Slurs reports whether the cell has a note that a portamento slides to, without striking it.
func (c Cell) Slurs() bool {
	portamento := c.Effect == Portamento || c.Effect == PortamentoFade || c.Volume>>4 == ColumnPortamento
	return portamento && c.Note != NoNote && c.Note != KeyOff
}

// Note is a semitone from 1 (C-0) to 96 (B-7), NoNote or KeyOff.
type Note uint8

// The notes with a meaning of their own.
const (
	NoNote Note = 0
	// C4 plays a sample with no transposition or finetune at 8,363 Hz.
	C4     Note = 49
	KeyOff Note = 97
)

// Instrument is a set of samples spread over the keyboard, with envelopes that they share.
type Instrument struct {
	Name string
	// Keymap gives an index into Samples for each Note, less one.
	Keymap  [96]uint8
	Samples []Sample
	Volume  Envelope
	Pan     Envelope
	Vibrato Vibrato
	// Fadeout is the volume lost on each tick after a key-off, out of 32,768.
	Fadeout int
}

// Envelope shapes volume or pan over a note's ticks. Sustain, LoopStart and LoopEnd index Points.
type Envelope struct {
	On, Sustained, Looped       bool
	Points                      []Point
	Sustain, LoopStart, LoopEnd int
}

// Point is a corner of an envelope. Value runs from 0 to 64.
type Point struct {
	Tick, Value int
}

// Vibrato is an instrument's automatic vibrato.
type Vibrato struct {
	Wave, Sweep, Depth, Rate uint8
}

// Loop says how a sample repeats.
type Loop uint8

// The kinds of loop.
const (
	NoLoop Loop = iota
	Forward
	PingPong
)

// Sample is a recording with its tuning. Its positions count frames.
type Sample struct {
	Name string
	// PCM uses the full 16-bit range whatever the file's depth. For a stereo sample it is the mean of the two sides.
	PCM []int16
	// Left and Right are the sides of a stereo sample, which is ModPlug Tracker's addition to the format.
	Left, Right []int16
	// EightBit reports that the file stores only the high byte of each frame.
	EightBit           bool
	Loop               Loop
	LoopStart, LoopEnd int
	Volume             uint8 // 0 to 64
	Pan                uint8 // 0 is left, 128 the middle
	Finetune           int8  // 128ths of a semitone
	Transpose          int8  // semitones
}

// Stereo reports whether the sample has two sides to go with its PCM.
func (s *Sample) Stereo() bool {
	return len(s.PCM) > 0 && len(s.Left) == len(s.PCM) && len(s.Right) == len(s.PCM)
}
