package overdub

import (
	"fmt"
	"time"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm"
)

// heldNotes writes a keyboard's sounds as a tracker would, on the nearest tick with their own
// instrument and a key-off, since no two are held for the same time and samples of each would not fit.
func (s *unrolled) heldNotes(t timeMap, own *mix.Bank, sounds []Playback) ([]note, error) {
	var notes []note
	borrowed := map[*xm.Instrument]uint8{}
	for _, sound := range sounds {
		if sound.Kind != mix.Held {
			continue
		}
		song, key := sound.Bank.Song(), ft2.NoteOf(int(sound.Key)+sound.Transpose)
		module := ft2.ModuleOf(song)
		if module == nil {
			return nil, fmt.Errorf("XM cannot hold an instrument from a song in %s format; choose WAV or MIDI",
				song.Source.Format())
		}
		_, sample, ok := ft2.Opening(module, sound.Instrument, key)
		if !ok {
			continue
		}
		number, in := uint8(sound.Instrument+1), &module.Instruments[sound.Instrument]
		if sound.Bank != own {
			if borrowed[in] == 0 {
				lent := *in
				if module.FromMOD() {
					lent = retuned(song, sound.Instrument, s.module)
				}
				var err error
				borrowed[in], err = s.add(lent)
				if err != nil {
					return nil, err
				}
			}
			number = borrowed[in]
		}
		n := note{start: t.nearest(sound.At), cell: xm.Cell{Note: key, Instrument: number}, lastRow: len(t.Rows) - 1}
		n.volume = float32(in.Samples[sample].Volume) * sound.Gain / globalAt(t.Song, t.TickAt(n.start.time))
		last := t.heard[len(t.heard)-1]
		end := sound.At + heldFor(sound, last)
		if end < last {
			n.cut = t.after(n.start, end)
			if n.cut != nil {
				n.lastRow = n.cut.row
			}
		}
		if sound.Released < end {
			n.release = t.after(n.start, sound.Released)
			if n.release != nil && n.cut != nil && n.release.row >= n.cut.row {
				n.release = nil
			}
		}
		notes = append(notes, n)
	}
	return notes, nil
}

// after returns where to end a note, or nil if that is past the last row. A cell holds one effect, so a delayed
// note lasts out its row.
func (t timeMap) after(start moment, at time.Duration) *moment {
	m := t.nearest(at)
	if m.row <= start.row && (start.tick > 0 || m.tick == 0) {
		m = moment{row: start.row + 1}
	}
	if m.row >= len(t.Rows) {
		return nil
	}
	return &m
}

// heldFor plays a sound coarsely to see how long it lasts, up to a time.
func heldFor(sound Playback, until time.Duration) time.Duration {
	const rate mix.Rate = 4000
	var block [2 * 16]float32
	stream, played := sound.Stream(rate), mix.Frame(0)
	for now := sound.At; now < min(until, sound.Cut); now = sound.At + rate.Duration(played) {
		if now >= sound.Released {
			stream.Release()
		}
		n := stream.Render(block[:])
		played += n
		if int(n) < len(block)/2 {
			break
		}
	}
	return rate.Duration(played)
}
