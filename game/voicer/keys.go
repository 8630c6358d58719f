package voicer

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// keyboard is one of the song's instruments, laid over the MIDI keys.
type keyboard struct {
	// sounds is nil if the song never plays the instrument.
	sounds *song.Keyboard
	// gain makes a plain stroke as loud as the levelled song usually plays the instrument.
	gain float32
}

func newKeyboard(s *song.Song, c *chart.Chart) keyboard {
	k := keyboard{sounds: s.Keyboard(c.Part), gain: s.Bank.Level()}
	var gains []float64
	for _, note := range slices.Concat(c.Notes, c.LeftOut) {
		if len(note.Pieces) == 0 || note.Velocity == 0 {
			continue
		}
		written, held := peakGains(s.Seq, &s.Seq.Voices[note.Pieces[0].Voice])
		if held > 0 {
			gains = append(gains, written/held*chart.PlainVelocity/float64(note.Velocity))
		}
	}
	if len(gains) > 0 {
		slices.Sort(gains)
		k.gain *= float32(gains[len(gains)/2])
	}
	return k
}

// peakGains returns the highest gain of a voice as it is written, and as its key would be if it were held for as long.
func peakGains(s *timeline.Song, voice *timeline.Voice) (written, held float64) {
	for _, control := range voice.Controls {
		written = max(written, control.Gain())
	}
	var player timeline.Player
	player.NoteOn(s, voice.Sound.Instrument, voice.Key)
	for range max(voice.End-voice.Start, 1) {
		held = max(held, player.Next().Gain())
	}
	return written, held
}

// sound returns what a press plays, and how loud.
func (k *keyboard) sound(g kit.Gesture) (mix.Sound, float32) {
	if k.sounds == nil {
		return mix.Sound{}, 0
	}
	return k.sounds.Sound(g.Key), k.gain * loudness(g.Velocity, chart.PlainVelocity)
}

// heldKeys is what is sounding on a keyboard.
type heldKeys struct {
	sounding [chart.NumKeys]mix.ID
	// lifted marks the keys that only the pedal holds.
	lifted  [chart.NumKeys]bool
	sustain bool
}

func (h *heldKeys) play(sink Sink, at mix.Frame, g kit.Gesture, k *keyboard) {
	key := g.Key % chart.NumKeys
	switch g.Action {
	case kit.Press:
		h.release(sink, at, key)
		h.sounding[key] = mix.NewID()
		sound, gain := k.sound(g)
		sink.Do(mix.Command{At: at, ID: h.sounding[key], Bus: mix.PlayerBus, Gain: gain, Sound: sound})
	case kit.Release:
		h.lifted[key] = true
		if !h.sustain {
			h.release(sink, at, key)
		}
	case kit.SustainOn:
		h.sustain = true
	case kit.SustainOff:
		h.sustain = false
		for key, lifted := range h.lifted {
			if lifted {
				h.release(sink, at, uint8(key))
			}
		}
	default:
	}
}

func (h *heldKeys) release(sink Sink, at mix.Frame, key uint8) {
	if id := h.sounding[key]; id != 0 {
		releaseKey(sink, at, id)
	}
	h.sounding[key], h.lifted[key] = 0, false
}

// longestRelease ends a released note whose instrument would never fade by itself.
const longestRelease = 4 * time.Second

func releaseKey(sink Sink, at mix.Frame, id mix.ID) {
	at = sink.Do(mix.Command{Op: mix.Release, At: at, ID: id})
	sink.Do(mix.Command{Op: mix.Choke, At: at + sink.Rate().Frames(longestRelease/2, 1), ID: id, Fade: longestRelease / 2})
}
