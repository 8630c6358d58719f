// Package midi hears MIDI ports and reads MIDI files. It knows nothing of drums.
//
// It parses bytes itself because a port can deliver anything at all, and must do so
// without panicking or allocating.
package midi

import "drumhero/xmtools/smf"

// Message is a channel message, which is the same on a wire as in a file.
type Message = smf.Message

// The kinds of message.
const (
	NoteOff         = smf.NoteOff
	NoteOn          = smf.NoteOn
	KeyPressure     = smf.KeyPressure
	Control         = smf.Control
	Program         = smf.Program
	ChannelPressure = smf.ChannelPressure
	PitchBend       = smf.PitchBend
)

// Parser picks the channel messages out of a stream of bytes. The zero value is ready.
type Parser struct {
	// status is the running status. It is zero in system exclusive and system common messages.
	status, first byte
	hasFirst      bool
}

// Feed takes the next byte, and returns a message if the byte completes one.
func (p *Parser) Feed(b byte) (Message, bool) {
	switch {
	case b >= 0xF8: // Real-time bytes may come anywhere, and disturb nothing.
	case b >= 0xF0:
		*p = Parser{}
	case b >= 0x80:
		*p = Parser{status: b}
	case p.status == 0:
	case smf.DataBytes(p.status) == 1:
		return Message{Status: p.status, Data1: b}, true
	case p.hasFirst:
		p.hasFirst = false
		return Message{Status: p.status, Data1: p.first, Data2: b}, true
	default:
		p.first, p.hasFirst = b, true
	}
	return Message{}, false
}
