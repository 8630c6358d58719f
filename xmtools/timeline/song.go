// Package timeline is a song as everything above the file readers sees it: the
// voices that sound, when, and how. The mixer, the drum finder and the chart all
// read this one result, so they cannot disagree. It knows no file format.
package timeline

import (
	"sort"
	"time"
)

// Tick counts a song's smallest steps of time.
type Tick int32

// Song is one pass through a file's music, up to where it would first repeat.
// Nothing changes it once it is built, so goroutines may share it.
type Song struct {
	Title string
	// Source is the decoded file that it was played from, if any.
	Source Source
	// Remarks are sentences for the player, about whatever in the file is not played as written.
	Remarks []string
	// Channels is more than any voice's Channel.
	Channels    int
	Instruments []Instrument
	// Rows are in the order played.
	Rows []Row
	// PatternNames holds the composer's names, by Row.Pattern. It may stop short, and a name may be empty.
	PatternNames []string
	// Voices are in order of Start, and then of Channel. Each is audible at some time.
	Voices []Voice
	// Times holds the start of every tick at full speed, and then the song's end.
	// As in a tracker, a tick is rounded down to whole frames, here of 48 kHz.
	Times []time.Duration
	// Global holds every tick's global volume, from 0 to 64. The voices' gains include it.
	Global []uint8
	// Score is nil unless the file states its beat, its drums and its pitches, as a MIDI file does.
	Score *Score
	// Ramps are those of the tracker that the song was written in.
	Ramps Ramps
}

// Source is a decoded file. Only an export to the same format looks inside it.
type Source interface {
	// Format is the short name of the file's format, such as "XM".
	Format() string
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

// Duration is the song's length at full speed.
func (s *Song) Duration() time.Duration { return s.Times[len(s.Times)-1] }

// TickAt returns the tick in progress at t, held within the song.
func (s *Song) TickAt(t time.Duration) Tick {
	next := sort.Search(len(s.Times), func(i int) bool { return s.Times[i] > t })
	return Tick(max(next-1, 0))
}

// Sample returns the sample that id names.
func (s *Song) Sample(id SoundID) *Sample {
	return &s.Instruments[id.Instrument].Samples[id.Sample]
}

// Polyphony returns the most voices that sound on one tick, counting each through the tick of its Cut, as it fades.
func (s *Song) Polyphony() int {
	stopping := make([]int32, len(s.Times))
	most, sounding, tick := 0, 0, Tick(0)
	for i := range s.Voices {
		v := &s.Voices[i]
		for ; tick < v.Start; tick++ {
			sounding -= int(stopping[tick])
		}
		sounding++
		stopping[v.Cut]++
		most = max(most, sounding)
	}
	return most
}

// SoundingChannels counts the channels that have a voice.
func (s *Song) SoundingChannels() int {
	sounding := map[int]bool{}
	for i := range s.Voices {
		sounding[s.Voices[i].Channel] = true
	}
	return len(sounding)
}
