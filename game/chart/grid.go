package chart

import (
	"math"
	"sort"
	"time"
)

// Grid is a song's beat, as a drummer would count it.
type Grid struct {
	// Beats holds the time of every beat at full speed, and then the end of the last.
	Beats []time.Duration
	// Bars cover every beat, in order. The first may be a short pick-up.
	Bars []Bar
	// Sections cover every bar, in order. A grid that is no song's has none.
	Sections []Section
	// RowTimes holds the time of each of the tracker's rows, and then the end. It may be empty.
	RowTimes []time.Duration
	// BPM is the tempo of most of the song, in quarter notes.
	BPM float64
	// Swing is where in a pair of notes the second falls: 0.5 is straight and 2/3 a shuffle.
	Swing float64
	// SwingUnit is the number of notes to a quarter that Swing pairs up: 2 for eighths and 4 for sixteenths.
	SwingUnit int
	// Compound reports that all three parts of a shuffled beat are played, as in a quick 6/8.
	Compound bool
	// Meter is the number of beats in most bars.
	Meter int
}

// Shuffled reports whether the swing is that of eighth-note triplets.
func (g Grid) Shuffled() bool { return g.SwingUnit != 4 && math.Abs(g.Swing-2.0/3) < 0.03 }

// Bar is a run of beats that starts with a downbeat.
type Bar struct {
	// First is the index in Grid.Beats of the downbeat, and Beats the number of them.
	First, Beats int
	// Eighths reports that its beats are eighth notes, and not quarters.
	Eighths bool
}

// Unit returns the lower number of the bar's time signature.
func (b Bar) Unit() int {
	if b.Eighths {
		return 8
	}
	return 4
}

// Quarters returns the length of one of the bar's beats in quarter notes.
func (b Bar) Quarters() float64 { return 4 / float64(b.Unit()) }

// Group returns how many beats from one on, counted within the bar, are felt together. Quarters stand
// alone. Eighths go in threes in 6/8 and 12/8, and otherwise in twos, with a three at the end of an odd bar.
func (b Bar) Group(from int) int {
	switch left := b.Beats - from; {
	case !b.Eighths:
		return 1
	case left <= 3 || b.Beats%6 == 0:
		return min(left, 3)
	}
	return 2
}

// QuarterMarks returns the number of quarter notes that come before each of Beats.
func (g Grid) QuarterMarks() []float64 {
	marks := make([]float64, 1, len(g.Beats)+1)
	for _, bar := range g.Bars {
		for range bar.Beats {
			marks = append(marks, marks[len(marks)-1]+bar.Quarters())
		}
	}
	return marks
}

// RowAt returns the number of rows that have gone by at t, which no change of speed bends.
// Without RowTimes it is in proportion to t.
func (g Grid) RowAt(t time.Duration) float64 { return Grid{Beats: g.RowTimes}.BeatAt(t) }

// defaultBeat is the length of a beat in a grid that has none.
const defaultBeat = 500 * time.Millisecond

// BeatAt returns the number of beats, from 0, that have gone by at t.
// The first and last beats repeat outside the song.
func (g Grid) BeatAt(t time.Duration) float64 {
	next := sort.Search(len(g.Beats), func(i int) bool { return g.Beats[i] > t })
	beat, start, length := g.nearestBeat(next - 1)
	return float64(beat) + float64(t-start)/float64(length)
}

// TimeAt is the inverse of BeatAt.
func (g Grid) TimeAt(beat float64) time.Duration {
	whole, start, length := g.nearestBeat(int(math.Floor(beat)))
	return start + time.Duration(math.Round((beat-float64(whole))*float64(length)))
}

func (g Grid) nearestBeat(i int) (beat int, start, length time.Duration) {
	if len(g.Beats) < 2 {
		return 0, 0, defaultBeat
	}
	beat = min(max(i, 0), len(g.Beats)-2)
	start, length = g.Beats[beat], g.Beats[beat+1]-g.Beats[beat]
	// A song may open with part of a beat, which would make a count-in race.
	if i < 0 && len(g.Beats) > 2 {
		length = max(length, g.Beats[2]-g.Beats[1])
	}
	return beat, start, length
}

// BarAt returns the index of the bar in progress at t. Outside the song the first and
// last bars repeat, so the result is negative before it and len(Bars) or more after it.
func (g Grid) BarAt(t time.Duration) int {
	beat := int(math.Floor(g.BeatAt(t)))
	next := sort.Search(len(g.Bars), func(i int) bool { return g.Bars[i].First > beat })
	index, bar := g.nearestBar(next - 1)
	return index + int(math.Floor(float64(beat-bar.First)/float64(bar.Beats)))
}

// BarTime returns when a bar starts. Bar len(Bars) gives the end of the last.
func (g Grid) BarTime(bar int) time.Duration {
	index, nearest := g.nearestBar(bar)
	return g.TimeAt(float64(nearest.First + (bar-index)*nearest.Beats))
}

func (g Grid) nearestBar(i int) (index int, bar Bar) {
	if len(g.Bars) == 0 {
		return 0, Bar{Beats: commonMeter}
	}
	index = min(max(i, 0), len(g.Bars)-1)
	return index, g.Bars[index]
}

// commonMeter is the number of beats in a bar where nothing says otherwise.
const commonMeter = 4

// Adjustment is the player's correction to the beat that was found.
type Adjustment struct {
	// Doublings doubles the BPM that many times, or halves it if negative, up to MostDoublings either way.
	Doublings int `json:"doublings"`
	// Downbeat moves every bar line that many beats later, or earlier if negative.
	Downbeat int `json:"downbeat"`
	// Rows moves every beat, and the bar lines with them, that many rows later, or earlier if negative.
	Rows int `json:"rows,omitempty"`
}

// MostDoublings is how far the BPM can be doubled or halved.
const MostDoublings = 2
