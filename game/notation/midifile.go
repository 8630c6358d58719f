package notation

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"gitlab.com/gomidi/midi"
	"gitlab.com/gomidi/midi/midimessage/channel"
	"gitlab.com/gomidi/midi/midimessage/meta"
	"gitlab.com/gomidi/midi/smf"
	"gitlab.com/gomidi/midi/smf/smfwriter"

	"drumhero/game/chart"
	"drumhero/internal/work"
)

// MIDIFile is a performance on a song's tempo map. Its time 0 is the song's start.
type MIDIFile struct {
	Title string
	Grid  chart.Grid
	// Events need not be in order, but those at one time keep theirs.
	Events []MIDIEvent
}

// MIDIEvent is a message at a time in the song.
type MIDIEvent struct {
	Time    time.Duration
	Message midi.Message
}

const (
	// resolution is the ticks in a quarter note: 960 times 32, which keeps a stroke to within a frame of sound.
	resolution = 30720
	// drumLength is how long a drum's note lasts: shorter than the gap between two strokes.
	drumLength = 20 * time.Millisecond
)

// Add adds a message at a time.
func (f *MIDIFile) Add(at time.Duration, message midi.Message) {
	f.Events = append(f.Events, MIDIEvent{at, message})
}

// Strike adds a note on General MIDI's drum channel.
func (f *MIDIFile) Strike(at time.Duration, key, velocity uint8) {
	f.Add(at, channel.Channel9.NoteOn(key, velocity))
	f.Add(at+drumLength, channel.Channel9.NoteOff(key))
}

// tempoChange is the length of a quarter note from some place on.
// Its time is that place's, as a reader of the file will work it out.
type tempoChange struct {
	quarters     float64
	time, length time.Duration
}

func (c tempoChange) timeAt(quarters float64) time.Duration {
	return c.time + time.Duration((quarters-c.quarters)*float64(c.length))
}

// tempoMap has a change wherever the last tempo would put a beat audibly out of place. marks are the grid's QuarterMarks.
func tempoMap(grid chart.Grid, marks []float64) []tempoChange {
	const (
		slack = 50 * time.Microsecond
		// A tempo is a number of microseconds in three bytes.
		longest = (1<<24 - 1) * time.Microsecond
	)
	changes := []tempoChange{{length: 500 * time.Millisecond}}
	for beat := range len(marks) - 1 {
		last, end := changes[len(changes)-1], grid.Beats[beat+1]
		if beat == 0 || (last.timeAt(marks[beat+1])-end).Abs() > slack {
			at := last.timeAt(marks[beat])
			length := time.Duration(float64(end-at) / (marks[beat+1] - marks[beat])).Round(time.Microsecond)
			length = min(max(length, time.Microsecond), longest)
			changes = append(changes[:min(beat, len(changes))], tempoChange{marks[beat], at, length})
		}
	}
	return changes
}

func tickAt(quarters float64) int { return int(math.Round(quarters * resolution)) }

type ticked struct {
	tick    int
	message midi.Message
}

// Write writes a type 1 file: a track of tempos, meters and sections, and one of notes.
func (f *MIDIFile) Write(w io.Writer, progress work.Progress) error {
	conductor := []ticked{{0, meta.TrackSequenceName(f.Title)}}
	marks := f.Grid.QuarterMarks()
	for i, bar := range f.Grid.Bars {
		if before := f.Grid.Bars[max(i-1, 0)]; i == 0 || bar.Beats != before.Beats || bar.Eighths != before.Eighths {
			meter := meta.TimeSig{
				Numerator: uint8(bar.Beats), Denominator: uint8(bar.Unit()),
				ClocksPerClick: uint8(24 * bar.Quarters()), DemiSemiQuaverPerQuarter: 8,
			}
			conductor = append(conductor, ticked{tickAt(marks[bar.First]), meter})
		}
	}
	for _, section := range f.Grid.Sections {
		conductor = append(conductor, ticked{tickAt(marks[f.Grid.Bars[section.First].First]), meta.Marker(section.Name)})
	}
	tempos := tempoMap(f.Grid, marks)
	for _, change := range tempos {
		conductor = append(conductor, ticked{tickAt(change.quarters), meta.Tempo(change.length.Microseconds())})
	}
	var notes []ticked
	for _, event := range f.Events {
		at := max(event.Time, 0)
		next, _ := slices.BinarySearchFunc(tempos, at+1, func(c tempoChange, t time.Duration) int {
			return cmp.Compare(c.time, t)
		})
		tempo := tempos[next-1]
		notes = append(notes, ticked{tickAt(tempo.quarters + float64(at-tempo.time)/float64(tempo.length)), event.Message})
	}

	file := smfwriter.New(w, smfwriter.NumTracks(2), smfwriter.TimeFormat(smf.MetricTicks(resolution)))
	err := writeTrack(file, conductor, progress.Uncounted())
	if err == nil {
		err = writeTrack(file, notes, progress)
	}
	if errors.Is(err, smf.ErrFinished) { // That is how the writer says that the last track is written.
		return nil
	}
	return err
}

func writeTrack(file smf.Writer, events []ticked, progress work.Progress) error {
	slices.SortStableFunc(events, func(a, b ticked) int { return a.tick - b.tick })
	now := 0
	for i, event := range events {
		if err := progress.StepAt(i, len(events)); err != nil {
			return err
		}
		file.SetDelta(uint32(event.tick - now))
		if err := file.Write(event.message); err != nil {
			return err
		}
		now = event.tick
	}
	return file.Write(meta.EndOfTrack)
}
