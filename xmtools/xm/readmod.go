package xm

import (
	"math"
	"slices"
	"strconv"

	"drumhero/xmtools/internal/raw"
)

const (
	modTitleSize  = 20
	modSampleSize = 30
	modOrders     = 128
	modTagAt      = 1080
	modCellSize   = 4
	// ProTracker's three octaves, whose middle one starts at C4.
	lowestAmigaNote, highestAmigaNote = C4 - 12, C4 + 23
)

// modLayout is what sets the kinds of MOD file apart.
type modLayout struct {
	samples, channels int
	// paired is StarTrekker's way to have eight channels: two patterns of four play side by side.
	paired bool
	// extra is the number of bytes between the tag and the patterns.
	extra int
}

// soundtracker is the layout of the first MODs, which have no tag.
var soundtracker = modLayout{samples: 15, channels: 4}

func (l modLayout) ordersAt() int { return modTitleSize + l.samples*modSampleSize + 2 }

func (l modLayout) patternsAt() int {
	if l == soundtracker {
		return l.ordersAt() + modOrders
	}
	return modTagAt + 4 + l.extra
}

func (l modLayout) patternSize() int { return defaultRows * l.channels * modCellSize }

func taggedMOD(file block) (modLayout, bool) {
	tag := string(file.Part(modTagAt, 4))
	if len(tag) < 4 {
		return modLayout{}, false
	}
	var digits string
	switch {
	case slices.Contains([]string{"M.K.", "M!K!", "M&K!", "N.T.", "FEST", "PATT", "NSMS", "LARD"}, tag):
		digits = "4"
	case tag == "OKTA" || tag == "OCTA":
		digits = "8"
	case tag == "FA04" || tag == "FA06" || tag == "FA08": // Digital Tracker
		return modLayout{samples: 31, channels: int(tag[3] - '0'), extra: 4}, true
	case tag == "CD61" || tag == "CD81":
		digits = tag[2:3]
	case tag[1:] == "CHN":
		digits = tag[:1]
	case tag[2:] == "CH" || tag[2:] == "CN":
		digits = tag[:2]
	case tag[:3] == "FLT" || tag[:3] == "EXO" || tag[:3] == "TDZ":
		digits = tag[3:]
	}
	channels, err := strconv.Atoi(digits)
	paired := tag == "FLT8" || tag == "EXO8"
	return modLayout{samples: 31, channels: channels, paired: paired}, err == nil && channels > 0
}

// IsMOD reports whether a file has the tag of a MOD or of a close relative.
func IsMOD(file []byte) bool {
	_, tagged := taggedMOD(file)
	return tagged || isProTracker36(file) || isSoundtracker26(file)
}

// IsSoundtracker tells an untagged MOD from other files by whether its header and first pattern make sense.
func IsSoundtracker(data []byte) bool {
	file, l := block(data), soundtracker
	length := int(file.U8(l.ordersAt() - 2))
	if len(file) < l.patternsAt()+l.patternSize() || length < 1 || length > modOrders ||
		slices.Max(file.Part(l.ordersAt(), length)) >= 64 {
		return false
	}
	sounds := false
	for i := range l.samples {
		header := sampleHeader(file, i)
		if header[24] > 15 || header[25] > 64 {
			return false
		}
		sounds = sounds || header.Words(22) > 2
	}
	for cell := range slices.Chunk(file.Part(l.patternsAt(), l.patternSize()), modCellSize) {
		if cell[0] > 0x07 {
			return false
		}
	}
	return sounds
}

func readMOD(file block, l modLayout) (*Module, error) {
	if len(file) <= l.patternsAt() {
		return nil, raw.ErrCutShort
	}
	stored := sampleBytes(file, l.samples)
	table := slices.Clone(file.Part(l.ordersAt(), modOrders))
	if l.paired {
		for i := range table {
			table[i] /= 2
		}
	}
	if isModsGrave(file, table, stored) {
		l.channels = 8
	}
	m := newMOD(file, l.channels)
	m.Orders = table[:min(max(file.U8(l.ordersAt()-2), 1), modOrders)]
	// This byte is also where some trackers keep a tempo or a mark of their own.
	if restart := int(file.U8(l.ordersAt() - 1)); restart < len(m.Orders) && restart != 0x78 && l != soundtracker {
		m.Restart = restart
	}

	rest := file.Part(l.patternsAt(), len(file))
	if err := checkUnpacked(rest, m.Orders, len(rest)-stored, l); err != nil {
		return nil, err
	}
	for range countMODPatterns(table, len(m.Orders), len(rest)-stored, l) {
		if len(rest) > 0 {
			m.Patterns = append(m.Patterns, readMODPattern(rest.Take(l.patternSize()), l))
		}
	}
	m.readMODSamples(file, rest, l)
	if !m.fitsAmiga() {
		m.Tracker = WideMOD
	}
	m.translatePans()
	if l == soundtracker {
		m.translateSoundtracker(file.U8(l.ordersAt() - 1))
	} else if m.Tracker == AmigaMOD {
		m.translateLoops()
	}
	return m, nil
}

func newMOD(file block, channels int) *Module {
	return &Module{Title: file.Name(0, modTitleSize), Tracker: AmigaMOD, Channels: channels, Speed: 6, Tempo: 125}
}

func sampleHeader(file block, index int) block {
	return file.Part(modTitleSize+index*modSampleSize, modSampleSize)
}

// sampleBytes returns the size of all the samples, as their headers give it.
func sampleBytes(file block, samples int) (size int) {
	for i := range samples {
		size += sampleHeader(file, i).Words(22)
	}
	return size
}

// readMODSamples takes the headers from the file, and the frames from data.
func (m *Module) readMODSamples(file, data block, l modLayout) {
	m.Instruments = make([]Instrument, l.samples)
	for i := range m.Instruments {
		s := readMODSample(sampleHeader(file, i), &data, l)
		m.Instruments[i] = Instrument{Name: s.Name, Samples: []Sample{s}}
	}
}

// countMODPatterns works out what the file does not say. ProTracker stores every pattern up to
// the highest in the whole table, but some files have rubbish in the part that is not played.
// room is the size of the file less its header and samples.
func countMODPatterns(table []uint8, length, room int, l modLayout) int {
	played := int(slices.Max(table[:length])) + 1
	all := played
	for _, p := range table {
		if p < modOrders {
			all = max(all, int(p)+1)
		}
	}
	if room < all*l.patternSize() && room/l.patternSize() == played && room%l.patternSize() < 16 {
		return played
	}
	return all
}

func readMODPattern(data block, l modLayout) Pattern {
	p := NewPattern(defaultRows, l.channels)
	for i := range len(data) / modCellSize {
		row, channel := i/l.channels, i%l.channels
		if l.paired {
			row, channel = i/4%defaultRows, i%4+i/(4*defaultRows)*4
		}
		p.Rows[row][channel] = readMODCell(data.Part(i*modCellSize, modCellSize))
	}
	return p
}

func readMODCell(cell block) Cell {
	return Cell{
		Note:       noteOfPeriod(periodOf(cell)),
		Instrument: cell.U8(0)&0x10 | cell.U8(2)>>4,
		Effect:     cell.U8(2) & 0xF,
		Param:      cell.U8(3),
	}
}

func periodOf(cell block) int { return int(cell.U8(0)&0xF)<<8 | int(cell.U8(1)) }

// semitonesOf returns how far a period is above C4.
func semitonesOf(period int) float64 {
	const c4Period = 428
	return 12 * math.Log2(c4Period/float64(period))
}

func noteOfPeriod(period int) Note {
	if period == 0 || period == 0xFFF {
		return NoNote
	}
	note := float64(C4) + math.Round(semitonesOf(period))
	return Note(min(max(note, 1), float64(KeyOff-1)))
}

func readMODSample(header block, from *block, l modLayout) Sample {
	s := Sample{
		Name:     header.Name(0, 22),
		EightBit: true,
		Finetune: int8(header.U8(24) << 4),
		Volume:   min(header.U8(25), 64),
		Pan:      128,
	}
	size, start, loop := header.Words(22), header.Words(26), header.Words(28)
	if size > 0 && from.Has(0, "ADPCM") {
		from.Take(len("ADPCM"))
		s.PCM = raw.ADPCM(from, size)
	} else {
		data := from.Take(size)
		s.PCM = raw.NewPCM(len(data))
		for i, level := range data {
			s.PCM[i] = int16(level) << 8
		}
	}
	// Soundtracker counts the loop's start in bytes, and files converted from it may still do so.
	if l == soundtracker || start+loop > size && start/2+loop <= size {
		start /= 2
	}
	// A loop of one word is how a MOD says that there is none.
	if loop > 2 {
		s.Loop, s.LoopStart, s.LoopEnd = Forward, start, start+loop
	}
	s.fitLoop()
	return s
}
