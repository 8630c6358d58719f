package song

import (
	"math"

	"drumhero/game/chart"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// Keyboard holds a Held sound for every MIDI key of one instrument, at the key's true pitch.
type Keyboard [chart.NumKeys]mix.Sound

// Sound returns what a key plays.
func (k *Keyboard) Sound(key uint8) mix.Sound { return k[key%chart.NumKeys] }

// Keyboard lays a melodic part's instrument over the MIDI keys. It returns nil if the song never plays it.
// A key beyond the tracker's eight octaves, or the samples that the song uses, transposes the nearest note.
func (s *Song) Keyboard(part chart.Part) *Keyboard {
	instrument := int(part) - 1
	if instrument < 0 || instrument >= len(s.Seq.Module.Instruments) {
		return nil
	}
	heard := map[xm.Note]int{}
	for i, sample := range s.Seq.Module.Instruments[instrument].Keymap {
		id := timeline.SoundID{Instrument: instrument, Sample: int(sample)}
		if _, played := s.roles()[id]; played {
			heard[xm.Note(i+1)] = i + 1 + int(math.Round(s.tuning(id)))
		}
	}
	if len(heard) == 0 {
		return nil
	}
	var k Keyboard
	for key := range k {
		nearest := math.MaxInt
		for note := xm.Note(1); note < xm.KeyOff; note++ {
			pitch, ok := heard[note]
			if distance := max(key-pitch, pitch-key); ok && distance < nearest {
				nearest = distance
				k[key] = mix.Sound{Kind: mix.Held, Bank: s.Bank, Instrument: instrument, Note: note, Transpose: key - pitch}
			}
		}
	}
	return &k
}
