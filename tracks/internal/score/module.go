package score

import (
	"errors"
	"fmt"
	"slices"

	"drumhero/tracks/internal/synth"
	"drumhero/xmtools/xm"
)

const (
	tracker = "Drum Hero"
	// quarterTicks makes the tracker's tempo equal to the quarter notes in a minute.
	quarterTicks = 24
	patternBars  = 4
	// middleC is the MIDI key that patches sound at xm.C4.
	middleC = 60

	slideSpeed = 0x14
)

// sheet is a module being written, with each channel as one column from start to end.
type sheet struct {
	*xm.Module
	rows     int
	channels [][]xm.Cell
}

func (sh *sheet) addChannel() []xm.Cell {
	sh.channels = append(sh.channels, make([]xm.Cell, sh.rows))
	return sh.channels[len(sh.channels)-1]
}

func (sh *sheet) addInstrument(in xm.Instrument) uint8 {
	sh.Instruments = append(sh.Instruments, in)
	return uint8(len(sh.Instruments))
}

// Module builds the score's samples and patterns.
func (s *Score) Module() (*xm.Module, error) {
	var drums groove
	notes := make([][]note, len(s.parts))
	for _, p := range s.form {
		g, err := s.drumming(p)
		if err != nil {
			return nil, fmt.Errorf("section %s, drums: %w", p.name, err)
		}
		for i, pt := range s.parts {
			notes[i], err = s.perform(notes[i], pt, p, len(drums), g)
			if err != nil {
				return nil, fmt.Errorf("section %s, %s: %w", p.name, pt.name, err)
			}
		}
		drums = append(drums, g...)
	}
	sh := &sheet{
		Module: &xm.Module{Title: s.Title, Tracker: tracker, Linear: true, Speed: s.stepTicks(), Tempo: s.Tempo},
		rows:   len(drums),
	}
	for p := range numPads {
		s.writePad(sh, p, drums)
		if err := s.writeGraces(sh, p, drums); err != nil {
			return nil, err
		}
	}
	for i, pt := range s.parts {
		sh.writePart(pt, notes[i], 0)
		if pt.echo > 0 {
			far := part{patch: pt.patch.Echo(), pan: 65}
			far.patch.Volume = pt.patch.Volume / 4
			if pt.pan > 0 {
				far.pan = -far.pan
			}
			sh.writePart(far, notes[i], pt.echo)
		}
	}
	// FastTracker 2 takes only an even number of channels.
	if len(sh.channels)%2 == 1 {
		sh.addChannel()
	}
	sh.Channels = len(sh.channels)
	start := 0
	for _, p := range s.form {
		for bars := range slices.Chunk(p.bars, patternBars) {
			sh.addPattern(start, len(bars)*s.barSteps())
			start += len(bars) * s.barSteps()
		}
	}
	return sh.Module, nil
}

// writePad gives a pad one channel, so that a closed hi-hat stops an open one.
func (s *Score) writePad(sh *sheet, p pad, drums groove) {
	var channel []xm.Cell
	for row, on := range drums {
		if on[p] == 0 {
			continue
		}
		if channel == nil {
			channel = sh.addChannel()
		}
		piece := pads[p].piece
		if on[p] == 'o' {
			piece = synth.OpenHat
		}
		channel[row] = s.strikeDrum(sh, piece, pads[p].note, s.touch(p, on[p], row))
		if pads[p].pan != 0 {
			channel[row].Effect, channel[row].Param = xm.SetPan, pads[p].pan
		}
	}
}

// writeGraces puts a pad's grace notes on the last ticks before their strokes. The two of a drag have a channel each.
func (s *Score) writeGraces(sh *sheet, p pad, drums groove) error {
	var channels [][]xm.Cell
	for row, on := range drums {
		for grace := range graces[on[p]] {
			if row == 0 {
				return errors.New("the first step has no room for a grace note")
			}
			if grace == len(channels) {
				channels = append(channels, sh.addChannel())
			}
			cell := s.strikeDrum(sh, pads[p].piece, pads[p].note, forces['g'])
			cell.Effect, cell.Param = xm.Extended, xm.NoteDelay<<4|uint8(s.stepTicks()-1-grace)
			channels[grace][row-1] = cell
		}
	}
	return nil
}

// strikeDrum is a note on a piece of the kit, which joins the module's instruments when it is first played.
func (s *Score) strikeDrum(sh *sheet, piece synth.Piece, n xm.Note, force int) xm.Cell {
	index := slices.IndexFunc(sh.Instruments, func(in xm.Instrument) bool { return in.Name == piece.String() })
	if index < 0 {
		index = int(sh.addInstrument(s.kit.Instrument(piece))) - 1
	}
	return strike(n, uint8(index+1), int(sh.Instruments[index].Samples[0].Volume), force)
}

// strike is a note at force percent of its sample's volume.
func strike(n xm.Note, instrument uint8, volume, force int) xm.Cell {
	cell := xm.Cell{Note: n, Instrument: instrument}
	if force != 100 {
		cell.Volume = xm.ColumnSilent + uint8((volume*force+50)/100)
	}
	return cell
}

// writePart gives each voice of a chord a channel, and fans them out around the part's place.
func (sh *sheet) writePart(pt part, notes []note, delay int) {
	in := pt.patch.Instrument(sh.Tempo)
	in.Samples[0].Volume, in.Samples[0].Pan = uint8(pt.patch.Volume), panByte(pt.pan)
	instrument := sh.addInstrument(in)
	var channels [][]xm.Cell
	for i, n := range notes {
		for voice, key := range n.keys {
			cell := strike(xm.Note(key-middleC+int(xm.C4)), instrument, pt.patch.Volume, n.force)
			if len(n.keys) > 1 && voice != 1 {
				cell.Effect, cell.Param = xm.SetPan, panByte(pt.pan+[]int{-45, 0, 45, -20}[voice])
			}
			if n.slide {
				cell.Instrument, cell.Effect, cell.Param = 0, xm.Portamento, slideSpeed
			}
			if len(n.keys) == 1 && pt.patch.Rings {
				voice = i % 2
			}
			for len(channels) <= voice {
				channels = append(channels, sh.addChannel())
			}
			column := channels[voice][min(n.from+delay, sh.rows):]
			if len(column) == 0 {
				continue
			}
			column[0] = cell
			// A slide stops when its effect does, so it is kept up for a second row.
			if n.slide && n.to-n.from > 1 && len(column) > 1 {
				column[1].Effect = xm.Portamento
			}
			if n.to-n.from < len(column) {
				column[n.to-n.from].Note = xm.KeyOff
			}
		}
	}
}

func panByte(pan int) uint8 { return uint8(max(1, min(255, 128+pan*128/100))) }

// addPattern appends some rows to the order list, as a new pattern unless an earlier one is the same.
func (sh *sheet) addPattern(start, length int) {
	rows := make([][]xm.Cell, length)
	for r := range rows {
		for _, channel := range sh.channels {
			rows[r] = append(rows[r], channel[start+r])
		}
	}
	index := slices.IndexFunc(sh.Patterns, func(p xm.Pattern) bool { return slices.EqualFunc(p.Rows, rows, slices.Equal) })
	if index < 0 {
		index = len(sh.Patterns)
		sh.Patterns = append(sh.Patterns, xm.Pattern{Rows: rows})
	}
	sh.Orders = append(sh.Orders, uint8(index))
}
