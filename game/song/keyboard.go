package song

import (
	"math"

	"drumhero/game/chart"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Keyboard holds a Held sound for every MIDI key of one instrument, at the key's true pitch.
type Keyboard [chart.NumKeys]mix.Sound

// Sound returns what a key plays.
func (k *Keyboard) Sound(key uint8) mix.Sound { return k[key%chart.NumKeys] }

// Keyboard lays a melodic part's instrument over the MIDI keys. It returns nil if the song never plays it.
// A key beyond the instrument's range, or the samples that the song uses, transposes the nearest note.
func (s *Song) Keyboard(part chart.Part) *Keyboard {
	instrument := part.Instrument()
	if instrument < 0 || instrument >= len(s.Seq.Instruments) {
		return nil
	}
	heard := map[timeline.Key]int{}
	for written, zone := range s.Seq.Instruments[instrument].Zones {
		id := timeline.SoundID{Instrument: instrument, Sample: int(zone.Sample)}
		if s.soundsByID()[id] != nil && zone.Rate > 0 {
			heard[timeline.Key(written)] = written + int(math.Round(s.tuning(id)))
		}
	}
	if len(heard) == 0 {
		return nil
	}
	var k Keyboard
	for key := range k {
		nearest := math.MaxInt
		for note := range timeline.Key(timeline.NumKeys) {
			pitch, ok := heard[note]
			if distance := max(key-pitch, pitch-key); ok && distance < nearest {
				nearest = distance
				k[key] = mix.Sound{Kind: mix.Held, Bank: s.Bank, Instrument: instrument, Key: note}
				k[key].Transpose = key - pitch
			}
		}
	}
	return &k
}
