package gm

import (
	"errors"
	"math"
	"slices"
	"sort"
	"time"

	"drumhero/xmtools/smf"
	"drumhero/xmtools/timeline"
)

const (
	// maxRows is two hours of sixteenths at over 1,000 BPM.
	maxRows = 1 << 19
	// An order stands for so many bars, to whatever follows a song by its orders.
	barsInOrder = 4
	// usualTick is the longest that a tick lasts. Every note's start is a tick as well.
	usualTick = 5 * time.Millisecond
)

var errTooQuick = errors.New("the MIDI file's tempo is far too quick to count; export it again")

// sixteenth is a row before it has its tick.
type sixteenth struct {
	time       time.Duration
	order, row int32
}

// countBars follows the file's time signatures up to the end of the bar that holds a time.
func countBars(f *smf.File, last time.Duration) (*timeline.Score, []sixteenth, error) {
	var signatures []*smf.Event
	for i := range f.Events {
		if e := &f.Events[i]; e.Is(smf.TimeSignature) && len(e.Body) >= 2 && e.Body[0] > 0 && e.Body[1] <= 6 {
			signatures = append(signatures, e)
		}
	}
	score := &timeline.Score{}
	var rows []sixteenth
	place, quarters, eighths, row := 0.0, 4.0, false, int32(0)
	for f.TimeBetween(place) <= last {
		// A signature that comes a hair late still belongs to this bar.
		for len(signatures) > 0 && float64(signatures[0].Tick) < place+f.Quarter/8 {
			count, unit := signatures[0].Body[0], 1<<signatures[0].Body[1]
			quarters, eighths, signatures = max(4*float64(count)/float64(unit), 0.25), unit >= 8, signatures[1:]
		}
		end := place + quarters*f.Quarter
		if len(signatures) > 0 && float64(signatures[0].Tick) < end-f.Quarter/8 {
			end = float64(signatures[0].Tick)
		}
		if len(score.Bars)%barsInOrder == 0 {
			row = 0
		}
		rowsInBeat := 4
		if eighths {
			rowsInBeat = 2
		}
		bar := timeline.Bar{First: len(score.Beats), Eighths: eighths}
		for i := range max(int(math.Round(4*(end-place)/f.Quarter)), 1) {
			at := f.TimeBetween(place + float64(i)*f.Quarter/4)
			if i%rowsInBeat == 0 {
				score.Beats = append(score.Beats, wholeFrames(at))
				bar.Beats++
			}
			rows = append(rows, sixteenth{wholeFrames(at), int32(len(score.Bars) / barsInOrder), row})
			row++
		}
		score.Bars, place = append(score.Bars, bar), end
		if len(rows) > maxRows {
			return nil, nil, errTooQuick
		}
	}
	score.Beats = append(score.Beats, wholeFrames(f.TimeBetween(place)))
	for i := 1; i < len(rows); i++ {
		if rows[i].time == rows[i-1].time {
			return nil, nil, errTooQuick
		}
	}
	if score.Beats[len(score.Beats)-1] == rows[len(rows)-1].time {
		return nil, nil, errTooQuick
	}
	placeMarkers(f, score)
	return score, rows, nil
}

// placeMarkers gives each marker to the nearest bar line.
func placeMarkers(f *smf.File, score *timeline.Score) {
	for i := range f.Events {
		e := &f.Events[i]
		if !e.Is(smf.Marker) {
			continue
		}
		at := f.TimeAt(e.Tick)
		nearest := sort.Search(len(score.Bars), func(i int) bool {
			bar := score.Bars[i]
			return (score.Beats[bar.First]+score.Beats[bar.First+bar.Beats])/2 > at
		})
		if nearest < len(score.Bars) && score.Bars[nearest].Marker == "" {
			score.Bars[nearest].Marker = e.Words()
		}
	}
}

// wholeFrames rounds a time to a frame of 48 kHz, as the timeline's ticks are.
func wholeFrames(t time.Duration) time.Duration {
	const rate = 48000
	return (t*rate + time.Second/2) / time.Second * time.Second / rate
}

// layTicks returns the times of the ticks: every row and every note's start, and enough between them for envelopes.
func layTicks(rows []sixteenth, notes []*note, end time.Duration) []time.Duration {
	fixed := make([]time.Duration, 0, len(rows)+len(notes)+1)
	for _, row := range rows {
		fixed = append(fixed, row.time)
	}
	for _, n := range notes {
		fixed = append(fixed, min(wholeFrames(n.start), end))
	}
	slices.Sort(fixed)
	fixed = slices.Compact(append(fixed, end))
	times := make([]time.Duration, 0, len(fixed)+int(end/usualTick))
	for i, from := range fixed[:len(fixed)-1] {
		gap := fixed[i+1] - from
		ticks := (gap + usualTick - 1) / usualTick
		for tick := range ticks {
			times = append(times, wholeFrames(from+gap*tick/ticks))
		}
	}
	return append(times, end)
}

// placeRows gives each row its tick, and the speed and tempo with which a tracker would last as long.
func placeRows(sixteenths []sixteenth, song *timeline.Song) []timeline.Row {
	const speed = 6
	rows := make([]timeline.Row, len(sixteenths))
	for i, s := range sixteenths {
		end := song.Duration()
		if i+1 < len(sixteenths) {
			end = sixteenths[i+1].time
		}
		rows[i] = timeline.Row{
			Start: song.TickAt(s.time), Order: s.order, Pattern: s.order, Row: s.row,
			Speed: speed, Tempo: int32(math.Round(2.5 * speed / (end - s.time).Seconds())),
		}
	}
	return rows
}
