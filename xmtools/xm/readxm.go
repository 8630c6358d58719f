package xm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"drumhero/internal/turn"
	"drumhero/xmtools/internal/raw"
)

const (
	signature = "Extended Module: "
	// The song header's size is stored at songHeaderAt and counts from there.
	songHeaderAt     = 60
	songFieldsSize   = 20
	sampleHeaderSize = 40
	// Files before this version hold the instruments first, then the patterns, then all the PCM.
	currentVersion = 0x0104
	defaultRows    = 64
)

// IsXM reports whether a file has the signature of an XM.
func IsXM(data []byte) bool {
	return bytes.EqualFold(block(data).Part(0, len(signature)-1), []byte(signature[:len(signature)-1]))
}

func readXM(file block) (*Module, error) {
	version := file.U16(58)
	rest := file.Part(songHeaderAt, len(file))
	fields := rest.Part(0, songFieldsSize)
	header := rest.Take(max(rest.Size(0), songFieldsSize))
	if len(rest) == 0 && (len(fields) < songFieldsSize || fields.U16(10) > 0) {
		return nil, raw.ErrCutShort
	}
	m := &Module{
		Title:    file.Name(17, 20),
		Tracker:  file.Name(38, 20),
		Restart:  fields.U16(6),
		Channels: fields.U16(8),
		Linear:   fields.U16(14)&1 != 0,
		Speed:    cmp.Or(fields.U16(16), 6),
		Tempo:    cmp.Or(fields.U16(18), 125),
		Orders:   make([]uint8, min(max(fields.U16(4), 1), MaxOrders)),
	}
	if err := checkChannels(m.Channels); err != nil {
		return nil, err
	}
	copy(m.Orders, header.Part(songFieldsSize, MaxOrders))
	if m.Restart >= len(m.Orders) {
		m.Restart = 0
	}

	r := xmReader{rest: rest, version: version, room: MaxFileSize - len(file)}
	patterns, instruments := fields.U16(10), min(fields.U16(12), MaxInstruments)
	if version >= currentVersion {
		m.Patterns = r.patterns(patterns, m.Channels)
	}
	for len(m.Instruments) < instruments && len(r.rest) > 0 {
		m.Instruments = append(m.Instruments, r.instrument())
		if version >= currentVersion {
			r.samples()
		}
	}
	if version < currentVersion {
		m.Patterns = r.patterns(patterns, m.Channels)
		r.samples()
	}
	if r.err != nil {
		return nil, r.err
	}
	m.PatternNames = raw.PatternNames(r.rest)
	r.habits.zeroPaddedTitle = bytes.IndexByte(file.Part(17, 20), 0) >= 0
	r.habits.oddHeader = len(header) != songFieldsSize+MaxOrders
	m.Tracker = r.habits.tracker(m.Tracker)
	return m, nil
}

// xmReader walks the part of an XM file that follows the song header.
type xmReader struct {
	rest    block
	version int
	// waiting are the samples whose headers have been read, but not their PCM.
	waiting []storedSample
	// room is how much unpacking may add before the file is too large.
	room   int
	habits habits
	err    error
}

// refuse ends the reading, so that no more time or memory is spent on the file.
func (r *xmReader) refuse(why error) { r.err, r.rest, r.waiting = why, nil, nil }

var errOgg = errors.New("this is an OXM module, with Ogg Vorbis samples; open it in OpenMPT and save it as XM")

func (r *xmReader) patterns(count, channels int) []Pattern {
	var patterns []Pattern
	blank := make([]Cell, channels)
	for ; count > 0 && len(r.rest) > 0; count-- {
		turn.Give()
		rows, size, least := r.rest.U16(5), r.rest.U16(7), 9
		if r.version == 0x0102 {
			rows, size, least = int(r.rest.U8(5))+1, r.rest.U16(6), 8
		}
		r.rest.Take(max(r.rest.Size(0), least))
		packed := r.rest.Take(size)
		if rows > MaxRows {
			r.refuse(fmt.Errorf("a pattern has %d rows, over the limit of %d, so the file is damaged; "+
				"copy or download it again",
				rows, MaxRows))
			break
		}
		// The order list cannot name any later pattern.
		if len(patterns) < MaxPatterns {
			patterns = append(patterns, unpackPattern(packed, cmp.Or(rows, defaultRows), blank))
		}
	}
	return patterns
}

// A packed cell starts with a byte that has this bit set, and a low bit for each field that follows.
const packedCell = 0x80

func unpackPattern(packed block, rows int, blank []Cell) Pattern {
	channels := len(blank)
	// A cell takes at least a byte, which bounds the rows that the data can fill.
	filled := min(rows, (len(packed)+channels-1)/channels)
	cells := make([]Cell, filled*channels)
	for i, at := 0, 0; i < len(cells) && at < len(packed); i++ {
		present := packed[at]
		if present == packedCell {
			at++
			continue
		}
		if present&packedCell != 0 {
			at++
		} else {
			present = 0xFF
		}
		var fields [5]uint8
		for f := range fields {
			if present>>f&1 != 0 {
				fields[f] = packed.U8(at)
				at++
			}
		}
		if Note(fields[0]) > KeyOff {
			fields[0] = 0
		}
		cells[i] = Cell{Note(fields[0]), fields[1], fields[2], fields[3], fields[4]}
	}
	p := Pattern{Rows: make([][]Cell, rows)}
	for r := range p.Rows {
		p.Rows[r] = blank
		if r < filled {
			p.Rows[r] = cells[r*channels:][:channels:channels]
		}
	}
	return p
}
