package it

import (
	"errors"
	"slices"

	"drumhero/xmtools/internal/raw"
	"drumhero/xmtools/timeline"
)

// The limits of a module. Those on channels, rows and samples are OpenMPT's.
const (
	maxChannels    = 127
	maxRows        = 1024
	maxInstruments = 255
	maxSamples     = 4000
	// maxPatterns are as many as an order can name.
	maxPatterns = 254
	maxOrders   = 4096
	usualRows   = 64
)

// ErrNoMusic is the refusal of a song with nothing to play.
var ErrNoMusic = errors.New("the song's order list has no pattern in it; add one in a tracker")

// block is a stretch of the file.
type block = raw.Block

// reader is what the readers of both formats share.
type reader struct {
	*Module
	file block
	// room is how many more bytes the song may unpack to. Packing, and many headers that
	// point to the same data, could otherwise make a small file take any amount of memory.
	room int
}

func newReader(file []byte, m *Module) *reader {
	return &reader{Module: m, file: file, room: raw.MaxFileSize}
}

// spend reports whether there is room for so many more bytes, and takes it.
func (r *reader) spend(bytes int) bool {
	r.room = max(r.room-bytes, -1)
	return r.room >= 0
}

// remark notes something that is not played, once.
func (r *reader) remark(sentence string) {
	if !slices.Contains(r.Remarks, sentence) {
		r.Remarks = append(r.Remarks, sentence)
	}
}

// put stores a cell in a pattern, and makes its column if it is the first there.
func (r *reader) put(p *Pattern, row, channel int, c Cell) {
	const cellSize = 6
	if c == (Cell{}) {
		return
	}
	for len(p.Columns) <= channel {
		p.Columns = append(p.Columns, nil)
	}
	if p.Columns[channel] == nil {
		if !r.spend(p.Rows * cellSize) {
			return
		}
		p.Columns[channel] = make([]Cell, p.Rows)
	}
	p.Columns[channel][row] = c
}

// finish drops the channels after the last that is used, and returns the module or the reason to refuse it.
func (r *reader) finish() (*Module, error) {
	if r.room < 0 {
		return nil, raw.ErrTooLarge
	}
	if !slices.ContainsFunc(r.Orders, r.HasPattern) {
		return nil, ErrNoMusic
	}
	r.Orders = r.Orders[:min(len(r.Orders), maxOrders)]
	used := 1
	for i := range r.Patterns {
		used = max(used, len(r.Patterns[i].Columns))
	}
	for len(r.Channels) < used {
		r.Channels = append(r.Channels, Channel{Pan: MiddlePan, Volume: FullVolume})
	}
	r.Channels = r.Channels[:used]
	return r.Module, nil
}

// loopWithin returns a loop that is held within a number of frames, and is off if nothing is left of it.
func loopWithin(start, end, frames int) timeline.Loop {
	end = min(end, frames)
	if start >= end {
		return timeline.Loop{}
	}
	return timeline.Loop{Start: start, End: end}
}
