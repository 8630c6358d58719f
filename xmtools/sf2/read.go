// Package sf2 reads SoundFont 2 banks. It keeps a bank's description in memory,
// and reads a sample from the file only when a song plays it.
package sf2

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"drumhero/xmtools/gm"
	"drumhero/xmtools/internal/raw"
)

const (
	// MaxFileSize is the most bytes that a bank may have.
	MaxFileSize = 512 << 20
	// maxDescription is over what the format's 16-bit indexes can address.
	maxDescription = 16 << 20
	drumBank       = 128
)

// ErrTooLarge is the refusal of a bank of more than MaxFileSize bytes.
var ErrTooLarge = fmt.Errorf("the SoundFont is over the limit of %d MiB; choose a smaller one", MaxFileSize>>20)

// ErrNotSoundFont is the refusal of a file of another kind.
var ErrNotSoundFont = errors.New("this is not a SoundFont; choose an .sf2 file")

var (
	errCutShort   = errors.New("the SoundFont is cut short; copy or download it again")
	errDamaged    = errors.New("the SoundFont is damaged; copy or download it again")
	errCompressed = errors.New("the SoundFont's samples are compressed (.sf3); convert it to .sf2 in Polyphone")
)

// Bank is an open SoundFont. Goroutines may share it.
type Bank struct {
	// Name is the bank's own.
	Name    string
	pcm     *io.SectionReader
	presets []preset
	samples []sample
}

type preset struct {
	name          string
	bank, program int
	zones         []zone
}

// sample is a header. Its positions count frames from the start of all the bank's samples.
type sample struct {
	name                           string
	start, end, loopStart, loopEnd int
	rate, key, correction          int
}

// IsSoundFont reports whether the first twelve bytes of a file are those of a bank.
func IsSoundFont(head []byte) bool {
	return raw.Block(head).Has(0, "RIFF") && raw.Block(head).Has(8, "sfbk")
}

// Open reads a bank's description. The file must stay open for as long as the bank is used.
func Open(file io.ReaderAt, size int64) (*Bank, error) {
	head := make([]byte, 12)
	_, err := file.ReadAt(head, 0)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case !IsSoundFont(head):
		return nil, ErrNotSoundFont
	case size > MaxFileSize:
		return nil, ErrTooLarge
	}
	chunks := map[string]*io.SectionReader{}
	err = findChunks(io.NewSectionReader(file, 12, size-12), chunks, true)
	if err != nil {
		return nil, err
	}
	tables := map[string]raw.Block{}
	needed := [...]string{"ifil", "INAM", "phdr", "pbag", "pmod", "pgen", "inst", "ibag", "imod", "igen", "shdr"}
	for _, name := range needed {
		if chunk := chunks[name]; chunk != nil && chunk.Size() <= maxDescription {
			tables[name], err = io.ReadAll(chunk)
		}
		if err != nil {
			return nil, err
		}
	}
	if tables["ifil"].U16(0) == 3 {
		return nil, errCompressed
	}
	b := &Bank{Name: tables["INAM"].Name(0, 256), pcm: chunks["smpl"], samples: readSamples(tables["shdr"])}
	b.readPresets(tables)
	if b.pcm == nil || len(b.presets) == 0 || len(b.samples) == 0 {
		return nil, errDamaged
	}
	return b, nil
}

// findChunks notes where each chunk's data lies, looking inside lists if they are at the top.
func findChunks(from *io.SectionReader, chunks map[string]*io.SectionReader, top bool) error {
	const headerSize, mostChunks = 8, 256
	header := make([]byte, headerSize)
	for at, count := int64(0), 0; at+headerSize <= from.Size() && count < mostChunks; count++ {
		_, err := from.ReadAt(header, at)
		if err != nil {
			return err
		}
		name, size := string(header[:4]), int64(binary.LittleEndian.Uint32(header[4:]))
		at += headerSize
		switch {
		case at+size > from.Size() && chunks["shdr"] != nil: // Only something appended is wrong.
			return nil
		case at+size > from.Size():
			return errCutShort
		case name == "LIST" && top && size >= 4:
			err = findChunks(io.NewSectionReader(from, at+4, size-4), chunks, false)
		default:
			chunks[name] = io.NewSectionReader(from, at, size)
		}
		if err != nil {
			return err
		}
		at += size + size%2
	}
	return nil
}

// records splits a table into its records. The last of them only marks the end of the one before.
func records(table raw.Block, size int) []raw.Block {
	return slices.Collect(slices.Chunk(table[:len(table)/size*size], size))
}

func readSamples(table raw.Block) (samples []sample) {
	all := records(table, 46)
	for _, r := range all[:max(len(all)-1, 0)] {
		position := func(at int) int { return int(min(binary.LittleEndian.Uint32(r[at:]), MaxFileSize)) }
		s := sample{
			name: r.Name(0, 20), start: position(20), end: position(24), loopStart: position(28), loopEnd: position(32),
			rate: position(36), key: int(r[40]), correction: int(int8(r[41])),
		}
		const inROM = 0x8000
		if r.U16(44)&inROM != 0 {
			s.end = s.start
		}
		if s.key > 127 { // It has no pitch.
			s.key = 60
		}
		samples = append(samples, s)
	}
	return samples
}

func (b *Bank) readPresets(tables map[string]raw.Block) {
	var instruments [][]zone
	zones := zoneTables{records(tables["ibag"], 4), records(tables["igen"], 4), records(tables["imod"], 10), sampleID}
	headers := records(tables["inst"], 22)
	for i := 1; i < len(headers); i++ {
		instruments = append(instruments, zones.read(headers[i-1].U16(20), headers[i].U16(20), len(b.samples)))
	}
	zones = zoneTables{records(tables["pbag"], 4), records(tables["pgen"], 4), records(tables["pmod"], 10), instrumentID}
	headers = records(tables["phdr"], 38)
	for i := 1; i < len(headers); i++ {
		h := headers[i-1]
		p := preset{name: h.Name(0, 20), program: h.U16(20), bank: h.U16(22)}
		p.zones = zones.read(h.U16(24), headers[i].U16(24), len(instruments))
		for z := range p.zones {
			p.zones[z].inner = instruments[p.zones[z].target]
		}
		b.presets = append(b.presets, p)
	}
	slices.SortStableFunc(b.presets, func(a, b preset) int { return cmp.Or(a.bank-b.bank, a.program-b.program) })
}

// DrumSet is one of a bank's.
type DrumSet struct {
	Name    string
	Program uint8
}

// DrumSets lists the bank's drum sets.
func (b *Bank) DrumSets() (sets []DrumSet) {
	for _, p := range b.presets {
		if p.bank == drumBank && p.program < 128 {
			sets = append(sets, DrumSet{p.name, uint8(p.program)})
		}
	}
	return sets
}

// find returns the preset that a file asks for, or the plain one of its program, or the plain drum set. It may be nil.
func (b *Bank) find(wanted gm.Preset) *preset {
	program := int(wanted.Program)
	choices := [...][2]int{{int(wanted.Variation), program}, {0, program}}
	if wanted.Drums {
		choices = [...][2]int{{drumBank, program}, {drumBank, 0}}
	}
	for _, choice := range choices {
		i, found := slices.BinarySearchFunc(b.presets, choice, func(p preset, c [2]int) int {
			return cmp.Or(p.bank-c[0], p.program-c[1])
		})
		if found {
			return &b.presets[i]
		}
	}
	return nil
}
