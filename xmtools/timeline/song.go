// Package timeline is a song as everything above the file readers sees it: the
// voices that sound, when, and how. The mixer, the drum finder and the chart all
// read this one result, so they cannot disagree.
package timeline

import (
	"math"
	"sort"
	"time"

	"drumhero/xmtools/xm"
)

// Tick counts the tracker's smallest steps of time.
type Tick int32

// VoiceID is an index into Song.Voices.
type VoiceID int32

// Song is one pass through a module, up to where it would first repeat.
// Nothing changes it once it is built, so goroutines may share it.
type Song struct {
	Module *xm.Module
	// Rows are in the order played.
	Rows []Row
	// Voices are in order of Start, and then of Channel. Each is audible at some time.
	Voices []Voice
	// Times holds the start of every tick at full speed, and then the song's end.
	// As in a tracker, a tick is rounded down to whole frames, here of 48 kHz.
	Times []time.Duration
	// Global holds every tick's global volume, from 0 to 64. The voices' gains include it.
	Global []uint8
	// Ramps are those of the tracker that the song was written in.
	Ramps Ramps
}

// Ramps say how long a sudden change of gain takes, so that it does not click.
type Ramps struct {
	// Rise is for a voice's start, and a change that makes either side louder. Fall is for any other, and a cut.
	Rise, Fall time.Duration
}

// Row is one playing of a pattern's row.
type Row struct {
	Start               Tick
	Order, Pattern, Row int32
	Speed, Tempo        int32
}

// Cell returns what one of a module's channels is told on the row, which is nothing if the module lacks the pattern.
func (r *Row) Cell(m *xm.Module, channel int) xm.Cell {
	if int(r.Pattern) < len(m.Patterns) {
		if rows := m.Patterns[r.Pattern].Rows; int(r.Row) < len(rows) && channel < len(rows[r.Row]) {
			return rows[r.Row][channel]
		}
	}
	return xm.Cell{}
}

// SoundID names a sample by its indexes, from 0, in Module.Instruments and Instrument.Samples.
type SoundID struct {
	Instrument, Sample int
}

// Voice is one sounding of one sample.
type Voice struct {
	// Start and End are the ticks at which it begins, and is cut or has run out.
	Start, End Tick
	// Cut is later than End if the sample ran out first: it is when the channel moves on. A voice that is
	// played lower, or among shorter ticks, has some of its sample left at End and may ring until then.
	Cut Tick
	// Row is the index in Song.Rows of the row on which it starts.
	Row     int32
	Channel int
	Sound   SoundID
	// Note is as written in the pattern, before the sample's own transposition.
	Note xm.Note
	// Offset is the frame of the sample from which it plays.
	Offset int32
	// Retriggered reports that an effect started it rather than a written note.
	Retriggered bool
	// Released is the tick of its key-off, or End if it has none.
	Released Tick
	// Controls are its pitch and loudness at each tick where they change. The first is at Start.
	Controls []Control
}

// Control is how a voice sounds from one tick on.
type Control struct {
	// After is the number of ticks since the voice's start.
	After Tick
	// Rate is the pitch, in frames of the sample a second. It is always above zero.
	Rate float32
	// Left and Right are linear gains that include every volume, envelope and pan.
	Left, Right float32
	// Glide reports that the gains are a step in a slide or an envelope, which takes the whole
	// tick to arrive. Any other change is as quick as it can be without a click.
	Glide bool
}

// Gain is the level of both sides together, which panning leaves much the same.
func (c Control) Gain() float64 { return math.Sqrt(float64(c.Left*c.Left + c.Right*c.Right)) }

// Silent reports whether both sides are at no gain.
func (c Control) Silent() bool { return c.Left == 0 && c.Right == 0 }

// Duration is the song's length at full speed.
func (s *Song) Duration() time.Duration { return s.Times[len(s.Times)-1] }

// TickAt returns the tick in progress at t, held within the song.
func (s *Song) TickAt(t time.Duration) Tick {
	next := sort.Search(len(s.Times), func(i int) bool { return s.Times[i] > t })
	return Tick(max(next-1, 0))
}

// Sample returns the sample that id names.
func (s *Song) Sample(id SoundID) *xm.Sample {
	return &s.Module.Instruments[id.Instrument].Samples[id.Sample]
}
