package lights

import (
	"encoding/binary"
	"strings"
)

// The Distributed Display Protocol, as 3waylabs.com/ddp defines it and WLED's handleDDPPacket reads it.
const (
	ddpPort    = "4048"
	ddpHeader  = 10
	ddpMost    = 1440 // bytes of data in a packet: 480 LEDs
	ddpVersion = 0x40
	ddpPush    = 0x01 // show what has been sent
	ddpRGB8    = 0x0b // RGB, eight bits each
	ddpDisplay = 1    // the default output
)

// A packer cuts frames into packets.
type packer struct {
	sequence byte
	packet   [ddpHeader + ddpMost]byte
}

// pack passes each of a frame's packets to send. The last one has the frame shown.
func (p *packer) pack(frame []byte, send func(packet []byte)) {
	for offset := 0; offset < len(frame); offset += ddpMost {
		n, flags := copy(p.packet[ddpHeader:], frame[offset:]), byte(ddpVersion)
		if offset+n == len(frame) {
			flags |= ddpPush
		}
		p.sequence = p.sequence%15 + 1 // zero means that packets are not numbered
		header := append(p.packet[:0], flags, p.sequence, ddpRGB8, ddpDisplay)
		binary.BigEndian.PutUint16(binary.BigEndian.AppendUint32(header, uint32(offset))[8:ddpHeader], uint16(n))
		send(p.packet[:ddpHeader+n])
	}
}

// A dimmer turns colors into the bytes that LEDs take, within a cap, and keeps them from flashing.
type dimmer struct{ Guard }

// encode fills frame with three bytes for each color. It is called FrameRate times a second.
func (d *dimmer) encode(frame []byte, colors []Color, s *Settings) {
	scale := d.Share(colors, 1.0/FrameRate) * float32(255*s.Brightness/100)
	for i, channel := range ColorOrders[s.Colors] {
		from := strings.IndexRune("RGB", channel)
		for led, c := range colors {
			// An LED's light is in proportion to its byte, and WLED by default passes live data on as it is.
			frame[3*led+i] = byte(c[from]*c[from]*scale + 0.5)
		}
	}
}
