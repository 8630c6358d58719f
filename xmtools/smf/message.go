package smf

import "fmt"

// Message is a channel message. Data2 is zero in those that have one data byte.
type Message struct{ Status, Data1, Data2 byte }

// The kinds of message: a status byte without its channel.
const (
	NoteOff         = 0x80
	NoteOn          = 0x90
	KeyPressure     = 0xA0
	Control         = 0xB0
	Program         = 0xC0
	ChannelPressure = 0xD0
	PitchBend       = 0xE0
)

// Kind returns the kind of message. A note-on of velocity 0 is a NoteOff.
func (m Message) Kind() byte {
	kind := m.Status & 0xF0
	if kind == NoteOn && m.Data2 == 0 {
		return NoteOff
	}
	return kind
}

// Channel returns the channel, from 1 to 16.
func (m Message) Channel() int { return int(m.Status&0x0F) + 1 }

// String says what the message is, without its channel.
func (m Message) String() string {
	switch m.Kind() {
	case NoteOff:
		return fmt.Sprintf("note %d off", m.Data1)
	case NoteOn:
		return fmt.Sprintf("note %d velocity %d", m.Data1, m.Data2)
	case KeyPressure:
		return fmt.Sprintf("note %d pressure %d", m.Data1, m.Data2)
	case Control:
		return fmt.Sprintf("CC%d = %d", m.Data1, m.Data2)
	case Program:
		return fmt.Sprintf("program %d", m.Data1+1)
	case ChannelPressure:
		return fmt.Sprintf("pressure %d", m.Data1)
	case PitchBend:
		return fmt.Sprintf("pitch bend %d", int(m.Data2)<<7+int(m.Data1)-8192)
	}
	return fmt.Sprintf("% X", []byte{m.Status, m.Data1, m.Data2})
}

// DataBytes returns how many follow a status byte in a channel message.
func DataBytes(status byte) int {
	if kind := status & 0xF0; kind == Program || kind == ChannelPressure {
		return 1
	}
	return 2
}
