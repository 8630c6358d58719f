package overdub

import (
	"math"
	"slices"

	"drumhero/xmtools/xm"
)

// mostCopies is how many channels may play a note together, which is the one way past full volume.
const mostCopies = 6

// A note is a sound ready for a channel.
type note struct {
	cell xm.Cell
	// volume is on the volume column's scale, and may be past its top.
	volume       float32
	start        moment
	release, cut *moment
	// lastRow is the last that it sounds in.
	lastRow int
}

// A channel is one of those added for the notes.
type channel struct {
	instrument uint8
	lastRow    int
}

// write gives each note a channel that is free for as long as it sounds. With no more to add, it takes the one
// that is nearest to free.
func (s *unrolled) write(notes []note) error {
	slices.SortStableFunc(notes, func(a, b note) int { return a.start.row - b.start.row })
	first := s.module.Channels
	var channels []channel
	for _, n := range notes {
		const unheard = 2
		volume := min(int(math.Round(float64(n.volume))), mostCopies*xm.FullVolume)
		copies := max((volume-unheard+xm.FullVolume-1)/xm.FullVolume, 1)
		for part := range copies {
			free := func(c channel) bool { return c.lastRow < n.start.row }
			i := slices.IndexFunc(channels, func(c channel) bool { return free(c) && c.instrument == n.cell.Instrument })
			if i < 0 {
				i = slices.IndexFunc(channels, free)
			}
			if i < 0 && first+len(channels) < mostChannels {
				i, channels = len(channels), append(channels, channel{})
			}
			if i < 0 {
				i = s.steal(channels, first, n.start.row)
				if i < 0 {
					return ErrNoChannel
				}
			}
			channels[i] = channel{n.cell.Instrument, n.lastRow}
			s.writeNote(n, first+i, min((volume+part)/copies, xm.FullVolume))
		}
	}
	return nil
}

// steal clears, from a row on, the channel that would end soonest of those that start nothing there. It returns -1
// if there is none.
func (s *unrolled) steal(channels []channel, first, row int) int {
	best := -1
	for i, c := range channels {
		if s.cell(row, first+i).Instrument == 0 && (best < 0 || c.lastRow < channels[best].lastRow) {
			best = i
		}
	}
	for ; best >= 0 && row <= channels[best].lastRow; row++ {
		*s.cell(row, first+best) = xm.Cell{}
	}
	return best
}

func (s *unrolled) writeNote(n note, channel, volume int) {
	n.cell.Volume = xm.ColumnSilent + uint8(volume)
	if n.start.tick > 0 {
		n.cell.Effect, n.cell.Param = xm.Extended, xm.NoteDelay<<4|uint8(n.start.tick)
	}
	*s.cell(n.start.row, channel) = n.cell
	mark := func(m *moment, onTheRow, later xm.Cell) {
		if m == nil {
			return
		}
		if c := s.cell(m.row, channel); m.tick == 0 {
			*c = onTheRow
		} else {
			c.Effect, c.Param = later.Effect, later.Param|uint8(m.tick)
		}
	}
	mark(n.release, xm.Cell{Note: xm.KeyOff}, xm.Cell{Effect: xm.KeyOffAt})
	mark(n.cut, xm.Cell{Volume: xm.ColumnSilent}, xm.Cell{Effect: xm.Extended, Param: xm.NoteCut << 4})
}
