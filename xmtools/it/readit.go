package it

import (
	"bytes"
	"cmp"
	"slices"

	"drumhero/internal/turn"
	"drumhero/xmtools/internal/raw"
)

// The places of fields in an IT file's header, and its flags, from Impulse Tracker's ITTECH.TXT.
const (
	itCountsAt         = 0x20
	itWrittenByAt      = 0x28
	itCompatibleWithAt = 0x2A
	itFlagsAt          = 0x2C
	itSpecialAt        = 0x2E
	itReservedAt       = 0x3C
	itPansAt           = 0x40
	itVolumesAt        = 0x80
	itHeaderSize       = 0xC0

	flagInstruments   = 0x04
	flagLinear        = 0x08
	flagOldEffects    = 0x10
	flagCompatibleGxx = 0x20
	flagMacros        = 0x80
	flagWideFilter    = 0x1000

	specialHistory = 0x02
	specialMacros  = 0x08
)

// IsIT reports whether a file has the signature of an IT or MPTM file.
func IsIT(file []byte) bool { return block(file).Has(0, "IMPM") }

// ReadIT decodes an IT file, or as much of an MPTM file as is IT. What a damaged file still holds is kept.
func ReadIT(data []byte) (*Module, error) {
	file := block(data)
	rest := file.From(itHeaderSize)
	orders := rest.Take(file.U16(itCountsAt))
	instruments := takePointers(&rest, file.U16(itCountsAt+2))
	samples := takePointers(&rest, file.U16(itCountsAt+4))
	patterns := takePointers(&rest, file.U16(itCountsAt+6))
	if len(rest) == 0 {
		return nil, raw.ErrCutShort
	}
	r := newReader(file, readITHeader(file))
	r.Orders = slices.Clone(orders)

	// Macros and plugins lie between the pointers and the first thing that they point to.
	gap := len(rest)
	for _, at := range slices.Concat(instruments, samples, patterns) {
		if from := at - (len(file) - len(rest)); from >= 0 {
			gap = min(gap, from)
		}
	}
	r.readITSettings(rest[:gap])

	end := 0
	r.Samples = make([]Sample, min(len(samples), maxSamples))
	for i := range r.Samples {
		turn.Give()
		end = max(end, r.readITSample(samples[i], &r.Samples[i]))
	}
	if file.U16(itFlagsAt)&flagInstruments != 0 {
		r.Instruments = make([]Instrument, min(len(instruments), maxInstruments))
	}
	for i := range r.Instruments {
		r.readInstrument(instruments[i], &r.Instruments[i])
	}
	r.Patterns = make([]Pattern, min(len(patterns), maxPatterns))
	for i := range r.Patterns {
		turn.Give()
		r.readITPattern(patterns[i], &r.Patterns[i])
	}
	r.readExtensions(file.From(end))
	for i := range r.Samples {
		s := &r.Samples[i]
		s.Loop.QuickTurn = s.Loop.PingPong && r.Tracker == Impulse
		s.Sustain.QuickTurn = s.Sustain.PingPong && r.Tracker == Impulse
	}
	return r.finish()
}

func takePointers(from *block, count int) []int {
	table := from.Take(4 * count)
	pointers := make([]int, len(table)/4)
	for i := range pointers {
		pointers[i] = table.Size(4 * i)
	}
	return pointers
}

// at returns the file from a pointer on. A pointer of zero stands for nothing.
func (r *reader) at(pointer int) block {
	if pointer == 0 {
		return nil
	}
	return r.file.From(pointer)
}

func readITHeader(file block) *Module {
	const surround, muted, absent = 100, 0x80, 0xFF
	flags := file.U16(itFlagsAt)
	m := &Module{
		Title:   file.Name(4, 26),
		Tracker: trackerOfIT(file),
		Options: Options{
			Linear:        flags&flagLinear != 0,
			OldEffects:    flags&flagOldEffects != 0,
			CompatibleGxx: flags&flagCompatibleGxx != 0,
			WideFilter:    flags&flagWideFilter != 0,
		},
		GlobalVolume: min(int(file.U8(0x30)), FullGlobalVolume),
		Speed:        cmp.Or(int(file.U8(0x32)), 6),
		Tempo:        max(int(file.U8(0x33)), 31),
		Channels:     make([]Channel, itVolumesAt-itPansAt),
	}
	for i := range m.Channels {
		c, pan := Channel{Pan: MiddlePan, Volume: FullVolume}, file.U8(itPansAt+i)
		if pan != absent {
			c.Volume = min(int(file.U8(itVolumesAt+i)), FullVolume)
			c.Muted, c.Surround = pan&muted != 0, pan&^muted == surround
			if pan&^muted <= 64 {
				c.Pan = 4 * int(pan&^muted)
			}
		}
		m.Channels[i] = c
	}
	return m
}

// trackerOfIT tells ModPlug Tracker and early OpenMPT by the version numbers that only they wrote.
func trackerOfIT(file block) Tracker {
	writer, oldest := file.U16(itWrittenByAt), file.U16(itCompatibleWithAt)
	unsigned := file.Size(itReservedAt) == 0
	switch {
	case oldest == 0x888 || writer == 0x888 || file.Has(itReservedAt, "OMPT"):
		return ModPlug
	case unsigned && writer == 0x217 && oldest == 0x200, unsigned && writer == 0x214 && oldest == 0x202:
		return ModPlug
	}
	return Impulse
}

// readITSettings reads what follows the header's pointers.
func (r *reader) readITSettings(data block) {
	const historyEntrySize, firstWithFilters = 8, 0x214
	special := r.file.U16(itSpecialAt)
	// Some trackers claim a history and write none.
	if history := 2 + data.U16(0)*historyEntrySize; special&specialHistory != 0 && history <= len(data) {
		data.Take(history)
	}
	hasMacros := special&specialMacros != 0 || r.file.U16(itFlagsAt)&flagMacros != 0
	switch {
	case r.file.U16(itWrittenByAt) < firstWithFilters:
	case hasMacros && len(data) >= macrosSize:
		r.Macros = readMacros(data.Take(macrosSize))
	default:
		r.Macros = DefaultMacros()
	}
	r.PatternNames = raw.PatternNames(data)
	if bytes.Contains(data, []byte("FX00")) {
		r.remark("The song's plugins are not played.")
	}
}

// readExtensions reads the song's properties that OpenMPT adds after the samples. Each has
// a code of four letters, most of them written backwards, and a size.
func (r *reader) readExtensions(data block) {
	const softPanMixing, compatiblePlayback = 3, 0x01
	_, data, found := bytes.Cut(data, []byte("STPM"))
	for found && len(data) > 6 {
		code := string(data.Take(4))
		value := data.Take(data.Take(2).U16(0))
		switch code {
		case "..TD":
			r.Tempo = max(value.Size(0), 31)
		case ".BPR":
			r.RowsInBeat = value.Size(0)
		case "..MT":
			r.TempoMode = min(TempoMode(value.U8(0)), ModernTempo)
		case ".MMP":
			r.SoftPan = value.U8(0) == softPanMixing
		case ".FSM":
			if value.U8(0)&compatiblePlayback != 0 {
				r.Tracker = Impulse
			}
		}
	}
}
