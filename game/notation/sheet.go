// Package notation writes a drum chart as sheet music: a text tab, General MIDI, MusicXML
// and PDF. One transcription serves them all, and one engraving serves the PDF and the screen.
package notation

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
)

// Sheet is a chart in bars and note values.
type Sheet struct {
	Title string
	// Teaching is a lesson's words. A sheet that has them is also counted.
	Teaching string
	Chart    *chart.Chart
	Grid     chart.Grid
	Bars     []Bar
}

// Bar is one bar of a sheet.
type Bar struct {
	// Count and Unit are its time signature.
	Count, Unit int
	Beats       []Beat
	// Section is the name of the section that starts here, or empty.
	Section string
	// BPM is the tempo from here on, or zero if it has not changed.
	BPM int
	// Dotted reports that each of its beats, and of its tempo's, is a dotted quarter.
	Dotted bool
	// NewMeter reports that the bar is the first, or has another time signature than the one before.
	NewMeter bool
	// Repeat reports that it has notes, and just those of the bar before.
	Repeat bool
}

// Beat is what one beam can span: a quarter note, or a group of eighths.
type Beat struct {
	// Eighths is its length, from 1 to 3.
	Eighths int
	// Slots cut it equally, and hold the notes that are struck in each.
	Slots []Chord
}

// Chord is the notes of one moment, at most one for each lane, from the lowest on the staff up.
type Chord []*chart.Note

// Transcribe fits a drum chart to its song's grid.
func Transcribe(title string, c *chart.Chart, grid chart.Grid) *Sheet {
	s := &Sheet{Title: title, Chart: c, Grid: grid}
	beats := quantize(c.Notes, grid)
	tempo, before := 0.0, Bar{}
	for i, bar := range grid.Bars {
		b := Bar{Count: bar.Beats, Unit: bar.Unit(), Beats: beats[i]}
		if grid.Compound {
			b = b.compounded(before.Unit == 4)
		}
		b.Section = grid.NameAt(i)
		b.NewMeter = b.Count != before.Count || b.Unit != before.Unit
		if bpm := barTempo(grid, i); math.Abs(bpm-tempo) > noticedTempo*tempo || b.Dotted != before.Dotted {
			tempo, b.BPM = bpm, int(math.Round(bpm))
		}
		b.Repeat = !b.marked() && !b.Empty() && slices.EqualFunc(b.Beats, before.Beats, Beat.equal)
		s.Bars, before = append(s.Bars, b), b
	}
	return s
}

// noticedTempo is the share by which a tempo must change to be marked.
const noticedTempo = 0.04

// barTempo goes by a bar's middle beat in length, as the song's first and last beats may be cut short.
func barTempo(grid chart.Grid, index int) float64 {
	bar := grid.Bars[index]
	lengths := make([]time.Duration, bar.Beats)
	for i := range lengths {
		lengths[i] = grid.Beats[bar.First+i+1] - grid.Beats[bar.First+i]
	}
	slices.Sort(lengths)
	if len(lengths) == 1 {
		return grid.BPM
	}
	return bar.Quarters() * float64(time.Minute) / float64(max(lengths[len(lengths)/2], time.Millisecond))
}

// marked reports whether a section, a meter or a tempo starts with the bar.
func (b Bar) marked() bool { return b.Section != "" || b.NewMeter || b.BPM != 0 }

// Empty reports whether the bar has no notes.
func (b Bar) Empty() bool {
	return !slices.ContainsFunc(b.Beats, func(beat Beat) bool {
		return slices.ContainsFunc(beat.Slots, func(c Chord) bool { return len(c) > 0 })
	})
}

func (b Beat) equal(other Beat) bool {
	return slices.EqualFunc(b.Slots, other.Slots, func(x, y Chord) bool {
		return slices.EqualFunc(x, y, func(m, n *chart.Note) bool {
			return m.Lane == n.Lane && m.Open == n.Open && m.Dynamic == n.Dynamic && m.Grace == n.Grace && m.Hand == n.Hand
		})
	})
}

// restsFrom returns how many bars from one on are empty, with no mark between them.
func (s *Sheet) restsFrom(first int) int {
	count := 0
	for _, bar := range s.Bars[first:] {
		if !bar.Empty() || count > 0 && bar.marked() {
			break
		}
		count++
	}
	return count
}

// feel describes a swing that the written values do not show, or is empty.
func (s *Sheet) feel() string {
	if s.Grid.Swing <= 0.5 || s.Grid.Shuffled() {
		return ""
	}
	if s.Grid.SwingUnit == sixteenths {
		return "swung sixteenths"
	}
	return "swung eighths"
}

// subtitle gives the level and the feel.
func (s *Sheet) subtitle() string {
	subtitle := "Drums, " + s.Chart.Level.Label()
	if s.Chart.AsWritten {
		subtitle += ", as written"
	}
	if feel := s.feel(); feel != "" {
		subtitle += ", " + feel
	}
	return subtitle
}
