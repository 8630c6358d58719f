package gm

import (
	"math"
	"strings"
	"time"

	"drumhero/xmtools/smf"
)

const (
	channelsInPort = 16
	// Each of a file's first eight ports has channels of its own.
	maxChannels = 8 * channelsInPort
	// drumChannel counts from 0.
	drumChannel = 9
	unreleased  = time.Duration(math.MaxInt64)
)

// note is one that a file plays.
type note struct {
	channel         int
	preset          Preset
	key, velocity   uint8
	start, released time.Duration
	// lifted says that its key is up, though the sustain pedal may hold it.
	lifted bool
	// orphaned counts the earlier notes of its key that it cut short, and whose note-offs are still to come.
	orphaned int
}

// performance is what a file's messages come to: notes, and the movements of each channel's controllers.
type performance struct {
	notes    []*note
	channels [maxChannels]*channel
	// end is the time of the last note-on, or just before the last note-off of anything but a drum.
	end time.Duration
	// gs says that the file has asked for Roland's GS, in which no bank number means drums.
	gs bool
}

func perform(f *smf.File) *performance {
	p := &performance{}
	ports := map[int32]int{}
	for i := range f.Events {
		switch e := &f.Events[i]; {
		case e.Is(smf.Port) && len(e.Body) == 1:
			ports[e.Track] = int(e.Body[0])
		case e.Status == smf.SystemExclusive:
			p.obeyExclusive(ports[e.Track], e.Body)
		case e.Status < smf.SystemExclusive:
			p.obey(channelIndex(ports[e.Track], e.Channel()-1), e.Message, f.TimeAt(e.Tick))
		}
	}
	for _, n := range p.notes {
		p.end = max(p.end, n.start)
		if !n.preset.Drums && n.released != unreleased {
			const rounding = 20 * time.Millisecond // A note that is held to the bar line starts no new bar.
			p.end = max(p.end, n.released-rounding)
		}
	}
	return p
}

func channelIndex(port, channel int) int { return (port*channelsInPort + channel) % maxChannels }

func (p *performance) channel(index int) *channel {
	if p.channels[index] == nil {
		p.channels[index] = newChannel(index%channelsInPort == drumChannel)
	}
	return p.channels[index]
}

func (p *performance) obey(index int, m smf.Message, now time.Duration) {
	c := p.channel(index)
	switch m.Kind() {
	case smf.NoteOn:
		p.strike(index, m.Data1, m.Data2, now)
	case smf.NoteOff:
		c.liftKeys(now, func(n *note) bool {
			// Sequencers may write a note's end just after the start of the next on its key.
			const overlap = 10 * time.Millisecond
			if n.key == m.Data1 && n.orphaned > 0 && now-n.start < overlap {
				n.orphaned--
				return false
			}
			return n.key == m.Data1
		})
	case smf.Program:
		p.selectProgram(c, m.Data1)
	default:
		c.obey(m, now)
	}
}

func (p *performance) strike(index int, key, velocity uint8, now time.Duration) {
	c := p.channel(index)
	n := &note{channel: index, preset: c.preset, key: key, velocity: velocity, start: now, released: unreleased}
	c.release(now, func(earlier *note) bool {
		if earlier.key == key && !earlier.lifted {
			n.orphaned++
		}
		return earlier.key == key
	})
	c.sounding, p.notes = append(c.sounding, n), append(p.notes, n)
}

// selectProgram also takes up the bank, by which Yamaha's XG and General MIDI 2 put drums on any channel.
func (p *performance) selectProgram(c *channel, program uint8) {
	const gm2Drums, gm2Melodic, xgDrums = 120, 121, 127
	c.preset.Program, c.preset.Variation = program, c.bank
	if !p.gs && (c.bank == xgDrums || c.bank == gm2Drums) {
		c.preset.Drums, c.drumsByBank = true, c.drumsByBank || !c.preset.Drums
	} else if c.drumsByBank {
		c.preset.Drums, c.drumsByBank = false, false
	}
	if c.preset.Drums || c.bank == gm2Melodic {
		c.preset.Variation = 0
	}
}

// obeyExclusive follows the messages by which GS and XG make a channel play drums.
// After the maker's number comes a device's, which does not matter.
func (p *performance) obeyExclusive(port int, body string) {
	const roland, yamaha = 0x41, 0x43
	if len(body) < 7 {
		return
	}
	switch rest := body[2:]; {
	case body[0] == roland && strings.HasPrefix(rest, "\x42\x12\x40\x00\x7F"):
		p.gs = true
	case body[0] == roland && strings.HasPrefix(rest, "\x42\x12\x40") &&
		len(rest) > 5 && rest[3]>>4 == 1 && rest[4] == 0x15:
		// GS numbers its parts with the drums first.
		part := [channelsInPort]int{drumChannel, 0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15}[rest[3]&0xF]
		p.channel(channelIndex(port, part)).preset.Drums = rest[5] != 0
	case body[0] == yamaha && strings.HasPrefix(rest, "\x4C\x00\x00\x7E"):
		p.gs = false
	case body[0] == yamaha && strings.HasPrefix(rest, "\x4C\x08") && rest[3] == 0x07:
		p.channel(channelIndex(port, int(rest[2]&0xF))).preset.Drums = rest[4] != 0
	}
}
