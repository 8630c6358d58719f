package xm

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"golang.org/x/text/encoding/charmap"

	"drumhero/internal/turn"
)

// Write encodes m as an XM file. Names are cut to the format's lengths, and characters outside
// code page 437 become question marks. It writes nothing if the format cannot hold the module.
// It translates nothing, so other players would play the cells of a MOD by XM's rules.
func Write(w io.Writer, m *Module) error {
	if err := m.checkWritable(); err != nil {
		return err
	}
	file := appendSongHeader(nil, m)
	for i, p := range m.Patterns {
		turn.Give()
		packed := packPattern(p, m.Channels)
		if len(packed) > math.MaxUint16 {
			return fmt.Errorf("pattern %d holds more than an XM file allows; split it in two", i)
		}
		file = append(file, 9, 0, 0, 0, 0) // the header's size, and a byte that is always zero
		file = append(append16(file, len(p.Rows), len(packed)), packed...)
	}
	for i := range m.Instruments {
		turn.Give()
		if _, err := w.Write(file); err != nil { // as it goes, since samples may come to 64 MiB
			return err
		}
		file = appendInstrument(file[:0], &m.Instruments[i])
	}
	_, err := w.Write(file)
	return err
}

func (m *Module) checkWritable() error {
	var err error
	check := func(what string, n, least, most int) {
		if err == nil && (n < least || n > most) {
			err = fmt.Errorf("an XM file holds %d to %d %s, not %d", least, most, what, n)
		}
	}
	check("channels", m.Channels, 1, MaxChannels)
	check("orders", len(m.Orders), 1, MaxOrders)
	check("patterns", len(m.Patterns), 0, MaxPatterns)
	check("instruments", len(m.Instruments), 0, MaxInstruments)
	for _, p := range m.Patterns {
		check("rows in a pattern", len(p.Rows), 1, MaxRows)
		for _, row := range p.Rows {
			check("cells in this song's rows", len(row), 0, m.Channels)
		}
	}
	for i := range m.Instruments {
		in := &m.Instruments[i]
		check("samples in an instrument", len(in.Samples), 0, MaxSamples)
		check("points in an envelope", max(len(in.Volume.Points), len(in.Pan.Points)), 0, MaxPoints)
	}
	return err
}

func appendSongHeader(file []byte, m *Module) []byte {
	file = appendName(append(file, signature...), m.Title, 20)
	tracker := m.Tracker
	if tracker == ModPlug {
		tracker = modPlugSignature
	}
	file = appendName(append(file, 0x1A), tracker, 20)
	file = append32(append16(file, currentVersion), songFieldsSize+MaxOrders)
	file = append16(file, len(m.Orders), m.Restart, m.Channels, len(m.Patterns), len(m.Instruments),
		int(bit(m.Linear, 1)), m.Speed, m.Tempo)
	var orders [MaxOrders]uint8
	copy(orders[:], m.Orders)
	return append(file, orders[:]...)
}

func packPattern(p Pattern, channels int) []byte {
	var packed []byte
	used := 0 // up to the end of the last cell that is not empty
	for _, row := range p.Rows {
		for _, c := range row {
			packed = appendCell(packed, c)
			if c != (Cell{}) {
				used = len(packed)
			}
		}
		packed = append(packed, bytes.Repeat([]byte{packedCell}, channels-len(row))...)
	}
	// Some players refuse a pattern whose data ends early. So the empty cells at its end are left off only if it has no
	// notes, or would be too large with them.
	if used == 0 || len(packed) > math.MaxUint16 {
		return packed[:used]
	}
	return packed
}

func appendCell(packed []byte, c Cell) []byte {
	fields := [...]uint8{uint8(c.Note), c.Instrument, c.Volume, c.Effect, c.Param}
	if c.Note < packedCell && bytes.IndexByte(fields[:], 0) < 0 {
		return append(packed, fields[:]...)
	}
	at := len(packed)
	packed = append(packed, packedCell)
	for f, value := range fields {
		if value != 0 {
			packed[at] |= 1 << f
			packed = append(packed, value)
		}
	}
	return packed
}

func appendInstrument(file []byte, in *Instrument) []byte {
	size := instrumentSize
	if len(in.Samples) == 0 {
		size = emptyInstrumentSize
	}
	header := appendName(append32(make([]byte, 0, size), size), in.Name, 22)
	header = append32(append16(append(header, 0), len(in.Samples)), sampleHeaderSize)
	if len(in.Samples) == 0 {
		return append(file, header...)
	}
	header = append(header, in.Keymap[:]...)[:instrumentSize]
	for which, e := range [...]*Envelope{&in.Volume, &in.Pan} {
		for i, p := range e.Points {
			copy(header[pointsAt+4*(which*MaxPoints+i):], append16(nil, p.Tick, p.Value))
		}
		header[pointCountAt+which] = uint8(len(e.Points))
		copy(header[envelopeMarksAt+3*which:], []byte{uint8(e.Sustain), uint8(e.LoopStart), uint8(e.LoopEnd)})
		header[envelopeFlagsAt+which] = bit(e.On, envelopeOn) |
			bit(e.Sustained, envelopeSustained) | bit(e.Looped, envelopeLooped)
	}
	copy(header[vibratoAt:], []byte{in.Vibrato.Wave, in.Vibrato.Sweep, in.Vibrato.Depth, in.Vibrato.Rate})
	copy(header[fadeoutAt:], append16(nil, in.Fadeout))
	file = append(file, header...)
	for i := range in.Samples {
		file = appendSampleHeader(file, &in.Samples[i])
	}
	for i := range in.Samples {
		s := &in.Samples[i]
		if s.Stereo() {
			file = appendDeltas(appendDeltas(file, s.Left, s.EightBit), s.Right, s.EightBit)
		} else {
			file = appendDeltas(file, s.PCM, s.EightBit)
		}
	}
	return file
}

func appendSampleHeader(file []byte, s *Sample) []byte {
	frame := s.frameSize()
	if s.Stereo() {
		frame *= 2
	}
	file = append32(file, len(s.PCM)*frame, s.LoopStart*frame, (s.LoopEnd-s.LoopStart)*frame)
	flags := bit(s.Loop == Forward, sampleForward) | bit(s.Loop == PingPong, samplePingPong)
	flags |= bit(!s.EightBit, sampleSixteen) | bit(s.Stereo(), sampleStereo)
	return appendName(append(file, s.Volume, uint8(s.Finetune), flags, s.Pan, uint8(s.Transpose), 0), s.Name, 22)
}

func appendDeltas(file []byte, pcm []int16, eightBit bool) []byte {
	var last int16
	for _, level := range pcm {
		if eightBit {
			file = append(file, uint8(level>>8-last>>8))
		} else {
			file = binary.LittleEndian.AppendUint16(file, uint16(level-last))
		}
		last = level
	}
	return file
}

func appendName(file []byte, name string, size int) []byte {
	field := make([]byte, 0, size)
	for _, r := range name {
		c, ok := charmap.CodePage437.EncodeRune(r)
		if !ok {
			c = '?'
		}
		field = append(field, c)
	}
	field = append(field, bytes.Repeat([]byte{' '}, size)...)
	return append(file, field[:size]...)
}

func append16(file []byte, values ...int) []byte {
	for _, v := range values {
		file = binary.LittleEndian.AppendUint16(file, uint16(v))
	}
	return file
}

func append32(file []byte, values ...int) []byte {
	for _, v := range values {
		file = binary.LittleEndian.AppendUint32(file, uint32(v))
	}
	return file
}

func bit(set bool, mask uint8) uint8 {
	if set {
		return mask
	}
	return 0
}
