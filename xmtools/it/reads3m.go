package it

import (
	"cmp"
	"slices"

	"drumhero/internal/turn"
	"drumhero/xmtools/internal/raw"
)

// The places of fields in an S3M file's header, and its flags, from Scream Tracker's TECH.DOC.
const (
	s3mCountsAt    = 0x20
	s3mFlagsAt     = 0x26
	s3mWrittenByAt = 0x28
	s3mChannelsAt  = 0x40
	s3mHeaderSize  = 0x60
	s3mChannels    = 32

	s3mAmigaLimits = 0x10
	s3mFastSlides  = 0x40
)

// IsS3M reports whether a file has the signature of an S3M file.
func IsS3M(file []byte) bool { return block(file).Has(44, "SCRM") }

// ReadS3M decodes an S3M file. What a damaged file still holds is kept.
func ReadS3M(data []byte) (*Module, error) {
	// A pointer counts paragraphs of 16 bytes.
	const paragraph, pansFollow = 16, 0xFC
	file := block(data)
	rest := file.From(s3mHeaderSize)
	orders := rest.Take(file.U16(s3mCountsAt))
	samples := rest.Take(2 * file.U16(s3mCountsAt+2))
	patterns := rest.Take(2 * file.U16(s3mCountsAt+4))
	if len(rest) == 0 {
		return nil, raw.ErrCutShort
	}
	if file.U8(0x35) != pansFollow {
		rest = nil
	}
	r := newReader(file, readS3MHeader(file, rest))
	r.Orders = slices.Clone(orders)

	cardAddresses, sounding := 0, 0
	r.Samples = make([]Sample, min(len(samples)/2, maxInstruments))
	for i := range r.Samples {
		turn.Give()
		header := r.at(paragraph * samples.U16(2*i))
		r.readS3MSample(header, &r.Samples[i])
		if len(r.Samples[i].PCM) > 0 {
			cardAddresses |= header.U16(0x28)
			sounding++
		}
	}
	// Scream Tracker saves where each sample lay in the memory of a Gravis card, and 1 if it had none.
	r.SoundBlaster = r.Tracker == ScreamTracker && cardAddresses == 1 && sounding > 1

	r.Patterns = make([]Pattern, min(len(patterns)/2, maxPatterns))
	for i := range r.Patterns {
		turn.Give()
		r.readS3MPattern(r.at(paragraph*patterns.U16(2*i)), &r.Patterns[i])
	}
	return r.finish()
}

func readS3MHeader(file, pans block) *Module {
	const stereo, muted, onRight, panGiven = 0x80, 0x80, 0x08, 0x20
	flags, writer := file.U16(s3mFlagsAt), file.U16(s3mWrittenByAt)
	m := &Module{
		Title:   file.Name(0, 28),
		Tracker: trackerOfS3M(file),
		S3M:     true,
		Options: Options{
			OldEffects:    true,
			CompatibleGxx: true,
			FastSlides:    flags&s3mFastSlides != 0 || writer == 0x1300,
			AmigaLimits:   flags&s3mAmigaLimits != 0,
		},
		GlobalVolume: 2 * min(int(file.U8(0x30)), FullVolume),
		Speed:        6,
		Tempo:        125,
		Channels:     make([]Channel, s3mChannels),
	}
	if m.GlobalVolume == 0 && writer < 0x1320 {
		m.GlobalVolume = FullGlobalVolume
	}
	if speed := file.U8(0x31); speed != 0 && speed != 255 {
		m.Speed = int(speed)
	}
	if tempo := file.U8(0x32); tempo > 32 {
		m.Tempo = int(tempo)
	}
	if m.Tracker != ScreamTracker {
		m.Macros = DefaultMacros()
	}
	for i := range m.Channels {
		setting, pan := file.U8(s3mChannelsAt+i), pans.U8(i)
		c := Channel{Pan: MiddlePan, Volume: FullVolume, Muted: setting&muted != 0}
		switch {
		case pan&panGiven != 0:
			c.Pan = PanOfDigit(int(pan & 0xF))
		case file.U8(0x33)&stereo == 0 && m.Tracker != ModPlug:
		case setting&onRight != 0:
			c.Pan = PanOfDigit(0xC)
		default:
			c.Pan = PanOfDigit(0x3)
		}
		m.Channels[i] = c
	}
	return m
}

// PanOfDigit returns the pan that a value from 0 to 15 stands for.
func PanOfDigit(digit int) int { return (digit*RightPan + 8) / 15 }

// trackerOfS3M goes by the first digit of the version. ModPlug Tracker signed as Scream Tracker 3.20,
// but left out a setting that the real one always has.
func trackerOfS3M(file block) Tracker {
	const impulse, schism, clickRemovalAt = 3, 4, 0x34
	writer := file.U16(s3mWrittenByAt)
	switch {
	case writer>>12 == impulse || writer>>12 == schism:
		return Impulse
	case writer == 0x1320 && file.U8(clickRemovalAt) == 0 && file.U16(0x3E) == 0 && file.U16(s3mCountsAt)%16 == 0:
		return ModPlug
	}
	return ScreamTracker
}

func (r *reader) readS3MSample(header block, s *Sample) {
	const recorded, lastAdLib, looped, stereo, sixteen, adpcm, signed = 1, 7, 1, 2, 4, 4, 1
	*s = Sample{
		Volume:       min(int(header.U8(0x1C)), FullVolume),
		GlobalVolume: FullVolume,
		Pan:          Unset,
		Rate:         max(cmp.Or(header.Size(0x20), usualRate), 1024),
	}
	s.Name, s.FileName = header.Name(0x30, 28), header.Name(1, 12)
	kind, flags := header.U8(0), header.U8(0x1F)
	if kind != recorded {
		if kind > recorded && kind <= lastAdLib {
			r.remark(adLibRemark)
		}
		return
	}
	data := r.at(int(header.U8(0x0D))<<20 | header.U16(0x0E)<<4)
	r.readPCM(&data, s, storage{
		frames:   header.Size(0x10),
		sixteen:  flags&sixteen != 0,
		stereo:   flags&stereo != 0,
		unsigned: r.file.U16(0x2A) != signed,
		adpcm:    header.U8(0x1E) == adpcm && flags&(sixteen|stereo) == 0,
	})
	if flags&looped != 0 {
		s.Loop = loopWithin(header.Size(0x14), header.Size(0x18), len(s.PCM))
	}
}

// readS3MPattern unpacks a pattern. Its stated length is often wrong, so it goes by the ends of rows.
func (r *reader) readS3MPattern(data block, p *Pattern) {
	const channelBits, hasNote, hasColumn, hasEffect = 0x1F, 0x20, 0x40, 0x80
	// A row cannot tell more than every channel everything, so a pattern that goes on longer is damaged.
	const longest = usualRows * (6*s3mChannels + 1)
	p.Rows, data = usualRows, data.Part(2, longest)
	for row := 0; row < p.Rows && len(data) > 0; {
		lead := data.Take(1)[0]
		if lead == 0 {
			row++
			continue
		}
		var c Cell
		if lead&hasNote != 0 {
			fields := data.Take(2)
			c.Note, c.Instrument = noteOfS3M(fields.U8(0)), fields.U8(1)
		}
		if lead&hasColumn != 0 {
			c.Column, c.Amount = columnOfS3M(data.Take(1).U8(0))
		}
		if lead&hasEffect != 0 {
			fields := data.Take(2)
			c.Effect, c.Param = effectOfS3M(Effect(fields.U8(0)), fields.U8(1))
		}
		// Scream Tracker ignores even the effects of a channel that is off.
		if channel := int(lead & channelBits); !r.Channels[channel].Muted || r.Tracker != ScreamTracker {
			r.put(p, row, channel, c)
		}
	}
}

// noteOfS3M takes an octave and a semitone. Scream Tracker's C-4 is Impulse Tracker's C-5.
func noteOfS3M(stored uint8) Note {
	if Note(stored) == NoteCut {
		return NoteCut
	}
	key := 12*(stored>>4+1) + stored&0xF
	if key >= NumKeys {
		return NoNote
	}
	return Note(key + 1)
}

func columnOfS3M(stored uint8) (Column, uint8) {
	const none = 255
	switch {
	case stored == none:
		return 0, 0
	case stored >= 128 && stored <= 192:
		return ColumnPan, stored - 128
	}
	return ColumnVolume, min(stored, FullVolume)
}

// effectOfS3M rewrites the effects whose parameters Impulse Tracker counts differently.
func effectOfS3M(effect Effect, param uint8) (Effect, uint8) {
	const sevenBitRight, surround = 0x80, 0xA4
	row := 10*(param>>4) + param&0xF
	switch {
	case effect == Break && row < usualRows:
		return Break, row
	case effect == SetGlobalVolume && param <= FullVolume:
		return SetGlobalVolume, 2 * param
	case effect == SetPan && param <= sevenBitRight:
		return SetPan, uint8(min(2*int(param), 255))
	case effect == SetPan && param == surround:
		return Special, SoundControl<<4 | 1
	case effect == Break || effect == SetGlobalVolume || effect == SetPan || effect > RunMacro:
		return 0, 0
	}
	return effect, param
}
