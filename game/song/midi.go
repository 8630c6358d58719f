package song

import (
	"sync"

	"drumhero/game/kit"
	"drumhero/tracks"
	"drumhero/xmtools/gm"
)

// midiOptions says how to play a MIDI file on a bank. With none, or for a sound that it lacks, ours is used.
func midiOptions(bank gm.Bank) gm.Options {
	o := gm.Options{Bank: tracks.Bank(), KitKey: kitKey}
	if bank != nil {
		o.Bank = firstOf{bank, o.Bank}
	}
	return o
}

// firstOf is a bank that plays each note on the first of some banks that has a sound for it.
type firstOf []gm.Bank

func (banks firstOf) Layers(p gm.Preset, key, velocity uint8) (layers []gm.Layer) {
	for i := 0; i < len(banks) && len(layers) == 0; i++ {
		layers = banks[i].Layers(p, key, velocity)
	}
	return layers
}

var kitNotes = sync.OnceValue(func() kit.Notes { return kit.PresetFor("").Notes })

// kitKey returns the General MIDI key for a note that a kit sends.
func kitKey(key uint8) uint8 { return kitNotes().GeneralMIDI(key) }
