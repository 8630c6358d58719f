package xm

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"drumhero/xmtools/internal/raw"
)

// This file has the formats that are a MOD with a difference, and those that only look like one.

// isModsGrave tells a song of Mod's Grave, which has eight channels under the tag for four, by its size.
// Its converter gave every sample full volume and no finetune, and left the restart position at zero.
func isModsGrave(file block, table []uint8, sampleBytes int) bool {
	l := modLayout{samples: 31, channels: 8}
	size := l.patternsAt() + (int(slices.Max(table))+1)*l.patternSize() + sampleBytes
	if !file.Has(modTagAt, "M.K.") || len(file)&^1 != size || file.U8(l.ordersAt()-1) != 0 {
		return false
	}
	for i := range l.samples {
		header := sampleHeader(file, i)
		if header.Words(22) > 0 && (header.U8(24) != 0 || header.U8(25) != FullVolume) {
			return false
		}
	}
	// In a song of four channels with something appended, the later patterns would be samples.
	return !isGibberish(file.Part(l.patternsAt(), size-sampleBytes-l.patternsAt()), false)
}

var (
	errUNIC   = errors.New("this is a MOD packed by UNIC Tracker; convert it to a plain MOD with ProWizard")
	errPacked = errors.New("this is a MOD whose patterns are packed, as by NoiseRunner, or damaged; " +
		"convert it to a plain MOD with ProWizard, or download it again")
)

// checkUnpacked refuses the packers that keep a MOD's header and tag, whose patterns would play as noise.
// room is the size of the file less its header and samples.
func checkUnpacked(patterns block, orders []uint8, room int, l modLayout) error {
	const unicPatternSize = defaultRows * 4 * 3 // three bytes a cell
	if l.channels != 4 || l == soundtracker {
		return nil
	}
	played := int(slices.Max(orders)) + 1
	unicSize := room >= played*unicPatternSize && room%unicPatternSize == 0
	switch {
	case unicSize && isGibberish(patterns.Part(0, played*unicPatternSize), true):
		return errUNIC
	case isGibberish(patterns.Part(0, min(played*l.patternSize(), max(room, l.patternSize()))), false):
		return errPacked
	}
	return nil
}

// isGibberish reports whether most of the notes in some patterns lie between the semitones. A converted song may
// have such notes, so unless there is other cause for suspicion, some cells must be impossible as well.
func isGibberish(patterns block, suspected bool) bool {
	const lowestPeriod, highestPeriod, inTune = 54, 1814, 0.08
	var notes, odd, impossible int
	for cell := range slices.Chunk(patterns, modCellSize) {
		period := periodOf(cell)
		switch semitones := semitonesOf(period); {
		case cell[0] >= 0x20: // an instrument above 31
			impossible++
		case noteOfPeriod(period) == NoNote:
			continue
		case math.Abs(semitones-math.Round(semitones)) < inTune:
		case period < lowestPeriod || period > highestPeriod:
			impossible++
		default:
			odd++
		}
		notes++
	}
	return 2*(odd+impossible) > notes && (suspected || 10*impossible > notes)
}

// ProTracker 3.6 wraps a MOD in an IFF file.
func isProTracker36(file block) bool { return file.Has(0, "FORM") && file.Has(8, "MODL") }

func readProTracker36(file block) (*Module, error) {
	const headerSize, tempoAt, flagsAt, hasTempo = 8, 40, 42, 0x01
	var info block
	// A chunk's size includes its header, and the first one's also the "MODL" before it.
	for rest, extra := file.From(12), 4; len(rest) > headerSize; extra = 0 {
		size := int(min(binary.BigEndian.Uint32(rest[4:]), MaxFileSize))
		chunk := rest.Take(max(size-extra, headerSize))
		body := chunk.From(headerSize)
		if chunk.Has(0, "INFO") {
			info = body
		}
		layout, tagged := taggedMOD(body)
		if !chunk.Has(0, "PTDT") || !tagged {
			continue
		}
		m, err := readMOD(body, layout)
		if err != nil {
			return nil, err
		}
		m.Title = cmp.Or(info.Name(0, 32), m.Title)
		if info.U8(flagsAt)&hasTempo != 0 {
			m.Tempo = cmp.Or(int(info.U8(tempoAt+1)), m.Tempo)
		}
		return m, nil
	}
	return nil, raw.ErrCutShort
}

// Soundtracker 2.6 and Ice Tracker have no patterns. Each position names a track for each of the four channels.
const trackTableAt, trackTagAt = 952, 1464

func isSoundtracker26(file block) bool {
	return file.Has(trackTagAt, "MTN\x00") || file.Has(trackTagAt, "IT10")
}

func readSoundtracker26(file block) (*Module, error) {
	const trackSize = defaultRows * modCellSize
	tracks := file.From(trackTagAt + 4)
	if len(tracks) == 0 {
		return nil, raw.ErrCutShort
	}
	m := newMOD(file, 4)
	for position := range min(max(int(file.U8(trackTableAt-2)), 1), modOrders) {
		p := NewPattern(defaultRows, m.Channels)
		for channel := range m.Channels {
			track := tracks.Part(int(file.U8(trackTableAt+4*position+channel))*trackSize, trackSize)
			for row := range p.Rows {
				p.Rows[row][channel] = readMODCell(track.Part(row*modCellSize, modCellSize))
			}
		}
		m.Orders, m.Patterns = append(m.Orders, uint8(position)), append(m.Patterns, p)
	}
	m.readMODSamples(file, tracks.From(int(file.U8(trackTableAt-1))*trackSize), modLayout{samples: 31})
	m.translateSoundtracker26()
	return m, nil
}

// translateSoundtracker26 drops the effects that the tracker lacks, and spells out its swing:
// a speed with two digits gives each of them to every other row.
func (m *Module) translateSoundtracker26() {
	var speeds [2]uint8
	for _, p := range m.Patterns {
		for _, row := range p.Rows {
			for i := range row {
				c := &row[i]
				if c.Effect == SetSpeed {
					first, second := c.Param>>4, c.Param&0xF
					speeds = [2]uint8{cmp.Or(first, second), cmp.Or(second, first)}
					c.Param = speeds[0]
				}
				if c.Effect >= PortamentoFade && c.Effect <= SampleOffset ||
					c.Effect == Extended && c.Param>>4 != AmigaFilter {
					c.Effect, c.Param = 0, 0
				}
			}
			free := slices.IndexFunc(row, func(c Cell) bool { return c.Effect == 0 && c.Param == 0 })
			if speeds[0] != speeds[1] && free >= 0 {
				row[free].Effect, row[free].Param = SetSpeed, speeds[0]
			}
			speeds[0], speeds[1] = speeds[1], speeds[0]
		}
	}
}
