package edit

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/printable"
	"drumhero/xmtools/smf"
	"drumhero/xmtools/timeline"
)

// The limits of an exercise.
const (
	SlowestBPM = 30
	FastestBPM = 300
	MostBeats  = 12
	MostBars   = 16
	MostTimes  = 16
)

// Exercise is a few bars that a player has written from nothing. It is kept as a MIDI file that any program can
// play. A text in that file holds what MIDI cannot say, such as the sticking.
type Exercise struct {
	// ID stays through every change, so that the exercise keeps its history.
	ID   string `json:"id"`
	Name string `json:"name"`
	// BPM counts quarter notes.
	BPM int `json:"bpm"`
	// Beats is the number in a bar, and Eighths reports that they are eighth notes.
	Beats   int  `json:"beats"`
	Eighths bool `json:"eighths"`
	// Bars are played through so many Times. Their rows are sixteenths.
	Bars  []Notes `json:"bars"`
	Times int     `json:"times"`
}

const exercisePrefix = "drumhero exercise 1 "

// Text returns the text that the exercise's MIDI file holds.
func (x Exercise) Text() string {
	text, _ := json.Marshal(x) // Every field can be encoded.
	return exercisePrefix + string(text)
}

// ExerciseIn returns the exercise that a song's file holds, or nil. A file that has
// gained or lost notes in another program is an ordinary MIDI file.
func ExerciseIn(song *timeline.Song) *Exercise {
	file, isMIDI := song.Source.(*smf.File)
	if !isMIDI {
		return nil
	}
	at := slices.IndexFunc(file.Events, func(e smf.Event) bool {
		return e.Is(smf.Text) && strings.HasPrefix(e.Body, exercisePrefix)
	})
	var x Exercise
	if at < 0 || json.Unmarshal([]byte(file.Events[at].Body[len(exercisePrefix):]), &x) != nil || !x.valid() {
		return nil
	}
	struck := 0
	for i := range file.Events {
		if file.Events[i].Kind() == smf.NoteOn {
			struck++
		}
	}
	if struck != x.Times*x.Notes() {
		return nil
	}
	x.Name = printable.Text(x.Name)
	x = x.Trimmed()
	return &x
}

func (x Exercise) valid() bool {
	within := func(value, least, most int) bool { return value >= least && value <= most }
	return regexp.MustCompile(`^[0-9a-f]{16}$`).MatchString(x.ID) && within(x.BPM, SlowestBPM, FastestBPM) &&
		within(x.Beats, 1, MostBeats) && within(len(x.Bars), 1, MostBars) && within(x.Times, 1, MostTimes)
}

// Notes counts the notes in the exercise's bars, played once.
func (x Exercise) Notes() int { return len(slices.Concat(x.Bars...)) }

func (x Exercise) rowsInBar() int {
	if x.Eighths {
		return 2 * x.Beats
	}
	return 4 * x.Beats
}

// Repeated returns the exercise with its repeats written out.
func (x Exercise) Repeated() Exercise {
	x.Bars, x.Times = slices.Repeat(x.Bars, x.Times), 1
	return x
}

// Grid returns the beat of the exercise's bars, played once.
func (x Exercise) Grid() chart.Grid {
	g := chart.Grid{BPM: float64(x.BPM), Swing: 0.5, SwingUnit: 2, Meter: x.Beats}
	for i := range x.Bars {
		g.Bars = append(g.Bars, chart.Bar{First: i * x.Beats, Beats: x.Beats, Eighths: x.Eighths})
	}
	g.Beats = x.times(x.rowsInBar() / x.Beats)
	return g
}

// Ruler returns a ruler for the exercise's bars, without their repeats.
func (x Exercise) Ruler() Ruler { return Ruler{clock: chart.Grid{Beats: x.times(1)}} }

// times returns the time of every so many rows, and then the end.
func (x Exercise) times(rows int) (times []time.Duration) {
	quarter := (time.Minute / time.Duration(x.BPM)).Round(time.Microsecond) // as a MIDI file has it
	for row := 0; row <= len(x.Bars)*x.rowsInBar(); row += rows {
		times = append(times, time.Duration(row)*quarter/4)
	}
	return times
}

// Edits returns the exercise's bars, played once, as edits of every level of the song that a ruler measures.
func (x Exercise) Edits(r Ruler) Edits {
	edits := Edits{}
	for i, notes := range x.Bars {
		for level := range chart.NumLevels {
			e := Edit{Level: level, From: float64(i * x.rowsInBar()), To: float64((i + 1) * x.rowsInBar()), Notes: notes}
			e.Pattern = r.patternAt(e.From)
			edits[e.key()] = e
		}
	}
	return edits
}

// WithBar returns the exercise with the notes of a span in one of its bars.
func (x Exercise) WithBar(index int, s Span) Exercise {
	x.Bars = slices.Clone(x.Bars)
	x.Bars[index] = x.Ruler().editOf(chart.Expert, s).Notes
	return x
}

// Trimmed returns the exercise without the notes that a longer meter has left beyond the ends of its bars.
func (x Exercise) Trimmed() Exercise {
	x.Bars = slices.Clone(x.Bars)
	for i, notes := range x.Bars {
		x.Bars[i] = slices.DeleteFunc(slices.Clone(notes), func(n Note) bool { return n.Row >= float64(x.rowsInBar()) })
	}
	return x
}
