package overdub

import (
	"slices"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// The limits of FastTracker 2, but for that on channels, which is libopenmpt's.
const (
	MostInstruments = 128
	mostSamples     = 16
	mostRows        = 256
	mostChannels    = 127
)

// unrolled is a module whose rows are laid out in the order played.
type unrolled struct {
	module *xm.Module
	rows   []row
	// free lists the instruments that nothing plays, from 0, in the order to use them.
	free []int
}

type row struct {
	// cells may be fewer than the module's channels.
	cells []xm.Cell
	// from is the row of the song that it was.
	from timeline.Row
}

// unroll copies a song's rows, without the jumps and loops that put them in that order.
func unroll(song *timeline.Song) *unrolled {
	s := &unrolled{module: ft2.ModuleOf(song).Clone(), rows: make([]row, len(song.Rows))}
	var named [256]bool
	for i, played := range song.Rows {
		cells := make([]xm.Cell, s.module.Channels)
		for j := range cells {
			cells[j] = ft2.CellAt(ft2.ModuleOf(song), &played, j)
			c := &cells[j]
			named[c.Instrument] = true
			if c.Effect == xm.Jump || c.Effect == xm.Break ||
				c.Effect == xm.Extended && c.Param>>4 == xm.PatternLoop {
				c.Effect, c.Param = 0, 0
			}
		}
		s.rows[i] = row{cells, played}
	}
	// New instruments come first, since the names of a song's unused ones often spell a message.
	for n := range MostInstruments {
		if index := (len(s.module.Instruments) + n) % MostInstruments; !named[index+1] {
			s.free = append(s.free, index)
		}
	}
	return s
}

// reserve keeps an instrument that no cell names yet.
func (s *unrolled) reserve(index int) {
	s.free = slices.DeleteFunc(s.free, func(free int) bool { return free == index })
}

// add finds room for an instrument, and returns its number in a cell.
func (s *unrolled) add(in xm.Instrument) (uint8, error) {
	if len(s.free) == 0 {
		return 0, ErrManySounds
	}
	index, m := s.free[0], s.module
	s.free = s.free[1:]
	m.Instruments = append(m.Instruments, make([]xm.Instrument, max(index+1-len(m.Instruments), 0))...)
	m.Instruments[index] = in
	return uint8(index + 1), nil
}

// cell returns a cell to write in, adding channels up to it.
func (s *unrolled) cell(row, channel int) *xm.Cell {
	r := &s.rows[row]
	r.cells = append(r.cells, make([]xm.Cell, max(channel+1-len(r.cells), 0))...)
	// FastTracker 2 has channels in pairs.
	s.module.Channels = max(s.module.Channels, min((channel+2)&^1, mostChannels))
	return &r.cells[channel]
}

// pack cuts the rows into patterns where the song's own began or, if those are too many, evenly.
func (s *unrolled) pack() (*xm.Module, error) {
	var starts []int
	for i, r := range s.rows {
		if i == 0 || r.from.Order != s.rows[i-1].from.Order || i-starts[len(starts)-1] == mostRows {
			starts = append(starts, i)
		}
	}
	if len(starts) > xm.MaxOrders {
		length := (len(s.rows) + xm.MaxOrders - 1) / xm.MaxOrders
		starts = nil
		if length > mostRows {
			return nil, ErrTooLong
		}
		for i := 0; i < len(s.rows); i += max(length, 64) {
			starts = append(starts, i)
		}
	}
	m := *s.module
	m.Orders, m.Patterns = nil, nil
	m.Restart = max(slices.IndexFunc(starts, func(i int) bool { return int(s.rows[i].from.Order) == s.module.Restart }), 0)
	for i, start := range starts {
		rows := s.rows[start:]
		if i+1 < len(starts) {
			rows = s.rows[start:starts[i+1]]
		}
		p := xm.NewPattern(len(rows), m.Channels)
		for j, r := range rows {
			copy(p.Rows[j], r.cells)
		}
		index := slices.IndexFunc(m.Patterns, func(q xm.Pattern) bool {
			return slices.EqualFunc(p.Rows, q.Rows, slices.Equal)
		})
		if index < 0 {
			index, m.Patterns = len(m.Patterns), append(m.Patterns, p)
		}
		m.Orders = append(m.Orders, uint8(index))
	}
	return &m, nil
}

func (s *unrolled) play() (*timeline.Song, error) {
	m, err := s.pack()
	if err != nil {
		return nil, err
	}
	return ft2.Play(m, nil)
}
