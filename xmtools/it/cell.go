package it

import "drumhero/xmtools/timeline"

// Cell is what one channel is told on one row. The zero Cell is empty.
type Cell struct {
	Note Note
	// Instrument counts from 1.
	Instrument uint8
	// Column and Amount are the volume column.
	Column Column
	Amount uint8
	Effect Effect
	Param  uint8
}

// Note is one more than a key, or one of the constants below.
type Note uint8

// The notes that are not keys.
const (
	NoNote   Note = 0
	NoteFade Note = 253
	NoteCut  Note = 254
	NoteOff  Note = 255
)

// IsKey reports whether the note has a pitch.
func (n Note) IsKey() bool { return n != NoNote && n <= NumKeys }

// Key returns the key of a note that has a pitch.
func (n Note) Key() timeline.Key { return timeline.Key(n - 1) }

// Column is a command of the volume column.
type Column uint8

// The volume column's commands. The first two have amounts up to 64, and the others up to 9.
const (
	ColumnVolume Column = iota + 1
	ColumnPan
	ColumnFineUp
	ColumnFineDown
	ColumnSlideUp
	ColumnSlideDown
	ColumnPitchDown
	ColumnPitchUp
	ColumnPortamento
	ColumnVibrato
)

// Effect is the number of an effect's letter, from 1 for A.
type Effect uint8

// The effects.
const (
	SetSpeed Effect = iota + 1
	Jump
	Break
	VolumeSlide
	PitchDown
	PitchUp
	Portamento
	PitchVibrato
	Tremor
	Arpeggio
	VibratoSlide
	PortamentoSlide
	SetChannelVolume
	ChannelVolumeSlide
	SampleOffset
	PanSlide
	Retrigger
	Tremolo
	Special
	SetTempo
	FineVibrato
	SetGlobalVolume
	GlobalVolumeSlide
	SetPan
	Panbrello
	RunMacro
	// SmoothMacro is OpenMPT's RunMacro that glides over the row.
	SmoothMacro Effect = 28
)

// The kinds of Special, which are the first digit of its parameter.
const (
	Glissando = iota + 1
	SetFinetune
	VibratoWave
	TremoloWave
	PanbrelloWave
	TickDelay
	NoteControl
	CoarsePan
	SoundControl
	HighOffset
	PatternLoop
	CutAfter
	NoteDelay
	RowDelay
	SelectMacro
)

// Slides reports whether the cell has a portamento, so that its note is slid to and not struck.
func (c Cell) Slides() bool {
	return c.Effect == Portamento || c.Effect == PortamentoSlide || c.Column == ColumnPortamento
}
