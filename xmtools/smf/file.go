// Package smf reads standard MIDI files, as sloppily as sequencers write them.
package smf

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"drumhero/xmtools/internal/raw"
)

// The limits of a file.
const (
	MaxFileSize = raw.MaxFileSize
	maxEvents   = 1_000_000
	maxLength   = 24 * time.Hour
)

// The status bytes of the events that are no channel messages.
const (
	SystemExclusive = 0xF0
	Meta            = 0xFF
)

// The kinds of meta event that matter here, which an Event has in Data1.
const (
	Text          = 0x01
	TrackName     = 0x03
	Marker        = 0x06
	Port          = 0x21
	endOfTrack    = 0x2F
	Tempo         = 0x51
	TimeSignature = 0x58
)

// File is a standard MIDI file with its tracks merged.
type File struct {
	// Events are in order of their ticks, and then of their tracks.
	Events []Event
	// Quarter is the number of ticks in a quarter note.
	Quarter float64
	// Damage says why some of the file could not be read, if so. Events has all that could.
	Damage error

	tempos []tempoChange
}

// Event is a channel message, a meta event or a system exclusive message.
type Event struct {
	Tick int64
	// Body is the data of an event that is no channel message.
	Body  string
	Track int32
	Message
}

// Is reports whether the event is a meta event of some kind.
func (e *Event) Is(kind byte) bool { return e.Status == Meta && e.Data1 == kind }

// Format names the file's format.
func (*File) Format() string { return "MIDI" }

var (
	errNotMIDI  = errors.New("not a MIDI file; export it as a standard MIDI file (.mid)")
	errCutShort = errors.New("the MIDI file is cut short; export or copy it again")
	errDamaged  = errors.New("the MIDI file is damaged; export it again")
	errTooLarge = fmt.Errorf("the MIDI file is over the limit of %d MiB; export fewer tracks", MaxFileSize>>20)
	errTooMany  = fmt.Errorf("the MIDI file is over the limit of %d messages; export fewer tracks", maxEvents)
	errTooLong  = fmt.Errorf("the MIDI file is over the limit of %.0f hours; export the song alone", maxLength.Hours())
)

const chunkHeader = 8

// IsMIDI reports whether the first bytes of a file are those of a MIDI file.
func IsMIDI(head []byte) bool { return start(head) >= 0 }

// start returns where the header chunk begins, or -1. An .rmi file and a Macintosh's MacBinary file wrap it.
func start(data raw.Block) int {
	const macBinaryHeader = 128
	switch {
	case data.Has(0, "MThd"):
		return 0
	case data.Has(0, "RIFF") && data.Has(8, "RMID"):
		return bytes.Index(data, []byte("MThd"))
	case data.Has(macBinaryHeader, "MThd\x00\x00\x00\x06"):
		return macBinaryHeader
	}
	return -1
}

// Read decodes a file of type 0 or 1. It trusts neither the count of tracks nor the lengths of chunks.
func Read(data []byte) (*File, error) {
	at := start(data)
	switch {
	case len(data) > MaxFileSize:
		return nil, errTooLarge
	case at < 0:
		return nil, errNotMIDI
	case len(data) < at+chunkHeader+6:
		return nil, errCutShort
	}
	header := data[at+chunkHeader:]
	if format := binary.BigEndian.Uint16(header); format > 1 && binary.BigEndian.Uint16(header[2:]) > 1 {
		return nil, fmt.Errorf("a MIDI file of type %d has no single timeline; export it as type 0 or 1", format)
	}
	f := &File{Events: make([]Event, 0, min(len(data)/3, maxEvents))}
	err := f.readTracks(header[6:])
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(f.Events, func(a, b Event) int { return cmp.Compare(a.Tick, b.Tick) })
	err = f.mapTempos(binary.BigEndian.Uint16(header[4:]))
	if err != nil {
		return nil, err
	}
	return f, nil
}

var trackName = []byte("MTrk")

func (f *File) readTracks(rest []byte) error {
	for track := int32(0); ; track++ {
		at := bytes.Index(rest, trackName)
		switch {
		case at < 0 && track == 0:
			return errCutShort
		case at < 0:
			return nil
		case len(rest) < at+chunkHeader:
			f.Damage = errCutShort
			return nil
		}
		claimed := int64(binary.BigEndian.Uint32(rest[at+4:]))
		rest = rest[at+chunkHeader:]
		c := cursor{rest: rest[:trackLength(rest, claimed)]}
		length := len(c.rest)
		ended := f.readTrack(&c, track)
		if len(f.Events) > maxEvents {
			return errTooMany
		}
		if !ended && length == len(rest) && claimed > int64(length) {
			c.err = errCutShort
		}
		f.Damage = cmp.Or(f.Damage, c.err)
		rest = rest[length-len(c.rest):]
	}
}

// trackLength returns how far a track may reach: as far as it claims if the next one starts there,
// and otherwise up to the next one or the end of the file.
func trackLength(rest []byte, claimed int64) int {
	if claimed <= int64(len(rest)) && bytes.HasPrefix(rest[claimed:], trackName) {
		return int(claimed)
	}
	if next := bytes.Index(rest, trackName); next >= 0 {
		return next
	}
	return len(rest)
}

// readTrack appends a track's events, and reports whether it found the one that ends the track.
func (f *File) readTrack(c *cursor, track int32) (ended bool) {
	e := Event{Track: track}
	var running byte // It is kept across other events, which some writers rely on.
	for len(c.rest) > 0 && len(f.Events) <= maxEvents {
		e.Tick += c.number()
		e.Body = ""
		switch b := c.byte(); {
		case b == Meta:
			e.Message = Message{Status: Meta, Data1: c.byte()}
			if e.Data1 == endOfTrack {
				return true
			}
			e.Body = string(c.take(c.number()))
		case b == SystemExclusive || b == 0xF7:
			e.Message, e.Body = Message{Status: SystemExclusive}, string(c.take(c.number()))
		case b >= 0xF8: // A clock or active sensing byte, recorded as it came.
			continue
		case b > SystemExclusive || b < 0x80 && running == 0:
			c.err = cmp.Or(c.err, errDamaged)
		default:
			if b >= 0x80 {
				running, b = b, c.byte()
			}
			e.Message = Message{Status: running, Data1: min(b, 127)}
			if DataBytes(running) == 2 {
				e.Data2 = min(c.byte(), 127)
			}
		}
		if c.err != nil {
			break
		}
		f.Events = append(f.Events, e)
	}
	return false
}

// cursor reads through bytes. Past their end it yields zeros and sets err.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) take(n int64) []byte {
	if n > int64(len(c.rest)) {
		c.rest, c.err = nil, errCutShort
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) byte() byte {
	if b := c.take(1); b != nil {
		return b[0]
	}
	return 0
}

// number reads a variable-length quantity, which has four bytes at most.
func (c *cursor) number() (n int64) {
	for range 4 {
		b := c.byte()
		n = n<<7 | int64(b&0x7F)
		if b < 0x80 {
			return n
		}
	}
	c.err = errDamaged
	return 0
}
