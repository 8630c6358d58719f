package it

// readITPattern unpacks a pattern. Each cell has a mask, whose low four bits say which of its
// fields follow, and whose high four say which are the same as the channel's last.
func (r *reader) readITPattern(pointer int, p *Pattern) {
	const hasNote, hasInstrument, hasColumn, hasEffect, hasMask = 1, 2, 4, 8, 0x80
	header := r.at(pointer)
	p.Rows = header.U16(2)
	if p.Rows == 0 || p.Rows > maxRows {
		p.Rows = usualRows
		return
	}
	data, at := header.Part(8, header.U16(0)), 0
	next := func() uint8 {
		at++
		return data.U8(at - 1)
	}
	var masks [maxChannels]uint8
	var lasts [maxChannels]Cell
	for row := 0; row < p.Rows && at < len(data); {
		lead := next()
		if lead == 0 {
			row++
			continue
		}
		channel := max(int(lead&^hasMask)-1, 0)
		if lead&hasMask != 0 {
			masks[channel] = next()
		}
		mask, last := masks[channel], &lasts[channel]
		if mask&hasNote != 0 {
			last.Note = noteOfIT(next())
		}
		if mask&hasInstrument != 0 {
			last.Instrument = next()
		}
		if mask&hasColumn != 0 {
			last.Column, last.Amount = columnOfIT(next())
		}
		if mask&hasEffect != 0 {
			last.Effect = Effect(next())
			last.Param = next()
		}
		var c Cell
		mask |= mask >> 4
		if mask&hasNote != 0 {
			c.Note = last.Note
		}
		if mask&hasInstrument != 0 {
			c.Instrument = last.Instrument
		}
		if mask&hasColumn != 0 {
			c.Column, c.Amount = last.Column, last.Amount
		}
		if mask&hasEffect != 0 && last.Effect != 0 {
			c.Effect, c.Param = last.Effect, last.Param
		}
		if c.Note != pluginNote {
			r.put(p, row, channel, c)
		}
	}
}

// pluginNote marks a cell of an MPTM file whose other fields hold a plugin's parameter.
const pluginNote Note = 252

func noteOfIT(stored uint8) Note {
	switch note := Note(stored); {
	case note < NumKeys:
		return note + 1
	case note == NoteOff || note == NoteCut:
		return note
	case note == pluginNote || note == pluginNote-1:
		return pluginNote
	}
	return NoteFade
}

func columnOfIT(stored uint8) (Column, uint8) {
	switch {
	case stored <= 64:
		return ColumnVolume, stored
	case stored <= 124:
		return ColumnFineUp + Column((stored-65)/10), (stored - 65) % 10
	case stored >= 128 && stored <= 192:
		return ColumnPan, stored - 128
	case stored >= 193 && stored <= 212:
		return ColumnPortamento + Column((stored-193)/10), (stored - 193) % 10
	}
	return 0, 0
}
