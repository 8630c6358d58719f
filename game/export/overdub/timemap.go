package overdub

import (
	"math"
	"slices"
	"sort"
	"time"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// mostDelay is the latest tick of a row that a note delay or a note cut can name.
const mostDelay = 15

// A timeMap finds the rows and ticks of the new module.
type timeMap struct {
	*timeline.Song
	// heard holds the real time at which the game plays each tick. A slowed song's own times differ a little, as
	// tempos are whole.
	heard []time.Duration
}

// arrange keeps the rows that the backing plays, pass after pass and at its speed.
func (s *unrolled) arrange(b Backing) (timeMap, error) {
	song := b.Bank.Song()
	nearestRow := func(t time.Duration) int {
		return sort.Search(len(song.Rows), func(i int) bool {
			return song.Times[song.Rows[i].Start]+song.Times[rowEnd(song, i)] > 2*t
		})
	}
	first := min(nearestRow(b.Span.From), len(song.Rows)-1)
	end := max(nearestRow(b.Span.To), first+1)
	whole, t := s.rows, timeMap{heard: []time.Duration{b.real(song.Times[song.Rows[first].Start])}}
	s.rows = nil
	var seams []int
	more := func() bool { return len(s.rows) == 0 || t.heard[len(t.heard)-1] < b.Length-time.Millisecond }
	for pass := 0; b.Span.HasPass(pass) && more(); pass++ {
		if pass > 0 || first > 0 {
			seams = append(seams, len(s.rows))
		}
		for i := first; i < end && more(); i++ {
			s.rows = append(s.rows, row{slices.Clone(whole[i].cells), whole[i].from})
			for _, tickEnd := range song.Times[song.Rows[i].Start+1 : rowEnd(song, i)+1] {
				heardEnd := b.real(tickEnd + time.Duration(pass)*b.Span.Period())
				t.heard = append(t.heard, max(heardEnd, t.heard[len(t.heard)-1]+1))
			}
		}
	}
	if s.module.Channels+3 > mostChannels && len(seams) > 0 {
		return t, ErrNoChannel
	}
	for _, seam := range seams {
		s.join(seam, song, whole[:first])
	}
	s.scaleTempo(b.Speed)
	var err error
	t.Song, err = s.play()
	if err == nil && len(t.Times) != len(t.heard) {
		err = ErrLongRows
	}
	return t, err
}

func rowEnd(song *timeline.Song, row int) timeline.Tick {
	if row+1 < len(song.Rows) {
		return song.Rows[row+1].Start
	}
	return timeline.Tick(len(song.Times) - 1)
}

// join prepares the first row of a pass. It writes in the speed, tempo, global volume and instruments that the skipped
// rows would have set, and silences the notes left from the previous pass.
func (s *unrolled) join(seam int, song *timeline.Song, before []row) {
	r, channels := s.rows[seam], ft2.ModuleOf(song).Channels
	for channel := range channels {
		c := &r.cells[channel]
		if c.Note == xm.NoNote {
			c.Volume = xm.ColumnSilent
		}
		for i := len(before) - 1; i >= 0 && c.Instrument == 0; i-- {
			c.Instrument = before[i].cells[channel].Instrument
		}
	}
	for i, c := range [...]xm.Cell{
		{Effect: xm.SetSpeed, Param: uint8(min(r.from.Speed, xm.FirstTempo-1))},
		{Effect: xm.SetSpeed, Param: uint8(min(r.from.Tempo, math.MaxUint8))},
		{Effect: xm.SetGlobalVolume, Param: song.Global[r.from.Start]},
	} {
		*s.cell(seam, channels+i) = c
	}
}

func (s *unrolled) scaleTempo(speed float64) {
	if speed == 1 {
		return
	}
	scaled := func(tempo int) int {
		return min(max(int(math.Round(float64(tempo)*speed)), xm.FirstTempo), math.MaxUint8)
	}
	s.module.Tempo = scaled(s.module.Tempo)
	for _, r := range s.rows {
		for i, c := range r.cells {
			if c.Effect == xm.SetSpeed && c.Param >= xm.FirstTempo {
				r.cells[i].Param = uint8(scaled(int(c.Param)))
			}
		}
	}
}

// A moment is a time in the new module.
type moment struct {
	// row and tick are the last place at or before the moment where a cell can start a note. rest is the time from
	// there to the moment.
	row, tick int
	rest      time.Duration
	// time is from the module's start.
	time time.Duration
}

// at returns the moment of a real time, to the nearest of so many steps in a tick.
func (t timeMap) at(heard time.Duration, steps int) moment {
	last := len(t.heard) - 2
	tick := min(max(sort.Search(len(t.heard), func(i int) bool { return t.heard[i] > heard })-1, 0), last)
	share := float64(min(heard, t.heard[tick+1])-t.heard[tick]) / float64(t.heard[tick+1]-t.heard[tick])
	step := max(int(math.Round(share*float64(steps))), 0)
	if step == steps && tick < last {
		tick, step = tick+1, 0
	}
	m := moment{time: t.Times[tick] + (t.Times[tick+1]-t.Times[tick])*time.Duration(step)/time.Duration(steps)}
	m.row = t.rowAt(m.time - time.Duration(step/steps))
	r := t.Rows[m.row]
	// In a row that a pattern delay repeats, a delayed note would strike in each repeat.
	if int32(rowEnd(t.Song, m.row)-r.Start) == r.Speed {
		m.tick = min(tick-int(r.Start), mostDelay)
	}
	m.rest = m.time - t.Times[int(r.Start)+m.tick]
	return m
}

// nearest returns the moment that a cell can name that is nearest to a real time.
func (t timeMap) nearest(heard time.Duration) moment {
	m := t.at(heard, 1)
	if next := t.Times[rowEnd(t.Song, m.row)]; m.rest > next-m.time && m.row+1 < len(t.Rows) {
		return moment{row: m.row + 1, time: next}
	}
	return moment{row: m.row, tick: m.tick, time: m.time - m.rest}
}

// rowAt returns the row in progress at a time in the module, or the last.
func (t timeMap) rowAt(at time.Duration) int {
	return max(sort.Search(len(t.Rows), func(i int) bool { return t.Times[t.Rows[i].Start] > at })-1, 0)
}

// globalAt returns the global volume at a tick as a gain, which is never quite zero.
func globalAt(song *timeline.Song, tick timeline.Tick) float32 {
	return float32(max(song.Global[min(int(tick), len(song.Global)-1)], 1)) / xm.FullVolume
}
