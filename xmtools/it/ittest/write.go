package ittest

import (
	"encoding/binary"
	"slices"

	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// file is a stretch of bytes that is filled in by place.
type file []byte

func (f file) put16(at int, values ...int) {
	for i, v := range values {
		binary.LittleEndian.PutUint16(f[at+2*i:], uint16(v))
	}
}

func (f file) put32(at int, values ...int) {
	for i, v := range values {
		binary.LittleEndian.PutUint32(f[at+4*i:], uint32(v))
	}
}

func (f file) put8(at int, values ...int) {
	for i, v := range values {
		f[at+i] = uint8(v)
	}
}

// flags makes each switch a bit, the first lowest.
func flags(switches ...bool) (bits int) {
	for i, on := range switches {
		if on {
			bits |= 1 << i
		}
	}
	return bits
}

// IT returns a module as a file from Impulse Tracker 2.14, with the default macros and 16-bit samples.
func IT(m *it.Module) []byte {
	pointer := 0xC0 + len(m.Orders)
	f := make(file, pointer+4*(len(m.Instruments)+len(m.Samples)+len(m.Patterns)))
	copy(f, "IMPM"+m.Title)
	f.put16(0x20, len(m.Orders), len(m.Instruments), len(m.Samples), len(m.Patterns), 0x214, 0x214)
	f.put16(0x2C, flags(true, false, len(m.Instruments) > 0, m.Linear, m.OldEffects, m.CompatibleGxx))
	f.put8(0x30, m.GlobalVolume, 48, m.Speed, m.Tempo)
	for i, c := range m.Channels {
		f.put8(0x40+i, c.Pan/4)
		f.put8(0x80+i, c.Volume)
	}
	copy(f[0xC0:], m.Orders)
	add := func(part file) {
		f.put32(pointer, len(f))
		f, pointer = append(f, part...), pointer+4
	}
	for i := range m.Instruments {
		add(instrument(&m.Instruments[i]))
	}
	for i := range m.Samples {
		add(sample(&m.Samples[i], len(f)))
	}
	for i := range m.Patterns {
		add(pattern(&m.Patterns[i]))
	}
	return f
}

func instrument(in *it.Instrument) file {
	f := make(file, 554)
	copy(f, "IMPI")
	copy(f[0x20:], in.Name)
	f.put8(0x11, int(in.NewNote), int(in.DuplicateCheck), max(int(in.Duplicate)-1, 0))
	f.put16(0x14, in.Fadeout)
	f.put8(0x16, in.PanSeparation, in.PanCenter, in.GlobalVolume, in.Pan>>2, in.VolumeSwing, in.PanSwing/4)
	f.put8(0x3A, in.Cutoff^0x80, in.Resonance^0x80)
	for key, mapping := range in.Keys {
		f.put8(0x40+2*key, int(mapping.Key), int(mapping.Sample))
	}
	for which, e := range in.Envelopes {
		at, scale := 0x130+82*which, [...]float32{64, 32, 32}[which]
		index := func(tick timeline.Tick) int {
			return max(slices.IndexFunc(e.Points, func(p timeline.Point) bool { return p.Tick == tick }), 0)
		}
		f.put8(at, flags(e.Enabled, e.Loop.On(), e.Sustain.On(), e.Carry)|flags(in.FilterEnvelope)<<7, len(e.Points))
		f.put8(at+2, index(e.Loop.From), index(e.Loop.To-1), index(e.Sustain.From), index(e.Sustain.To-1))
		for i, p := range e.Points {
			f.put8(at+6+3*i, int(p.Value*scale), int(p.Tick), int(p.Tick>>8))
		}
	}
	return f
}

func sample(s *it.Sample, at int) file {
	f := make(file, 80)
	copy(f, "IMPS"+s.FileName)
	copy(f[0x14:], s.Name)
	bits := flags(true, true, s.Right != nil, false, s.Loop.On(), s.Sustain.On(), s.Loop.PingPong, s.Sustain.PingPong)
	f.put8(0x11, s.GlobalVolume, bits, s.Volume)
	f.put8(0x2E, 1, s.Pan>>2^0x80)
	f.put32(0x30, len(s.PCM), s.Loop.Start, s.Loop.End, s.Rate, s.Sustain.Start, s.Sustain.End, at+len(f))
	copy(f[0x4C:], []byte{s.Vibrato.Speed, s.Vibrato.Depth, s.Vibrato.Sweep, s.Vibrato.Wave})
	pcm := s.PCM
	if s.Right != nil {
		pcm = slices.Concat(s.Left, s.Right)
	}
	for _, level := range pcm {
		f = binary.LittleEndian.AppendUint16(f, uint16(level))
	}
	return f
}

func pattern(p *it.Pattern) file {
	columnStarts := [...]uint8{0, 0, 128, 65, 75, 85, 95, 105, 115, 193, 203}
	f := make(file, 8)
	for row := range p.Rows {
		for channel := range p.Columns {
			c := p.Cell(row, channel)
			f = append(f, 0x81+uint8(channel), uint8(flags(c.Note != it.NoNote, true, c.Column != 0, true)))
			if c.Note.IsKey() {
				f = append(f, uint8(c.Note.Key()))
			} else if c.Note != it.NoNote {
				f = append(f, uint8(c.Note))
			}
			f = append(f, c.Instrument)
			if c.Column != 0 {
				f = append(f, columnStarts[c.Column]+c.Amount)
			}
			f = append(f, uint8(c.Effect), c.Param)
		}
		f = append(f, 0)
	}
	f.put16(0, len(f)-8, p.Rows)
	return f
}

// S3M returns a module in sample mode as a file from Scream Tracker 3.20, with 8-bit samples.
// Effects keep their parameters, and a sample with no PCM is written as an AdLib instrument.
func S3M(m *it.Module) []byte {
	pointer := 0x60 + len(m.Orders)
	f := make(file, pointer+2*(len(m.Samples)+len(m.Patterns)))
	copy(f, m.Title)
	f.put16(0x20, len(m.Orders), len(m.Samples), len(m.Patterns), 0, 0x1320, 2)
	copy(f[0x2C:], "SCRM")
	f.put8(0x30, m.GlobalVolume/2, m.Speed, m.Tempo, 0xB0, 16)
	for i := range m.Channels {
		f.put8(0x40+i, i%2*8)
	}
	copy(f[0x60:], m.Orders)
	nextParagraph := func() int {
		f = append(f, make(file, -len(f)&15)...)
		f.put16(pointer, len(f)/16)
		pointer += 2
		return len(f)
	}
	for _, s := range m.Samples {
		at := nextParagraph()
		f = append(f, make(file, 80)...)
		f.put8(at, 1+flags(s.PCM == nil))
		f.put16(at+0x0E, len(f)/16)
		f.put32(at+0x10, len(s.PCM), s.Loop.Start, s.Loop.End, s.Volume|flags(s.Loop.On())<<24, s.Rate)
		copy(f[at+0x30:], s.Name)
		for _, level := range s.PCM {
			f = append(f, uint8(level>>8)^0x80)
		}
	}
	for i := range m.Patterns {
		nextParagraph()
		f = append(f, s3mPattern(&m.Patterns[i])...)
	}
	return f
}

func s3mPattern(p *it.Pattern) file {
	const none = 255
	f := make(file, 2)
	for row := range p.Rows {
		for channel := range p.Columns {
			c := p.Cell(row, channel)
			note, volume := uint8(none), uint8(none)
			if key := uint8(c.Note.Key()); c.Note.IsKey() {
				note = (key/12-1)<<4 | key%12
			} else if c.Note == it.NoteCut {
				note = uint8(c.Note)
			}
			if c.Column == it.ColumnVolume {
				volume = c.Amount
			}
			f = append(f, 0xE0|uint8(channel), note, c.Instrument, volume, uint8(c.Effect), c.Param)
		}
		f = append(f, 0)
	}
	return append(f, make(file, 64-p.Rows)...)
}
