package round

import (
	"slices"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// keys is a MIDI keyboard that plays one of the song's instruments.
type keys struct {
	sounds *song.Keyboard
	// gain makes a plain stroke as loud as the song usually plays the instrument.
	gain float32
	fingers
}

// fingers is what is sounding on a keyboard.
type fingers struct {
	held [chart.NumKeys]mix.ID
	// lifted marks the keys that only the pedal holds.
	lifted  [chart.NumKeys]bool
	sustain bool
}

// longestRelease ends a released note whose instrument would never fade by itself.
const longestRelease = 4 * time.Second

func newKeys(s *song.Song, c *chart.Chart) keys {
	k := keys{sounds: s.Keyboard(c.Part), gain: 1}
	var gains []float64
	for _, n := range slices.Concat(c.Notes, c.LeftOut) {
		voice := &s.Seq.Voices[n.Pieces[0].Voice]
		written, held := 0.0, 0.0
		var player timeline.Player
		player.NoteOn(s.Seq, voice.Sound.Instrument, voice.Key)
		for _, control := range voice.Controls {
			written = max(written, control.Gain())
		}
		for range max(voice.End-voice.Start, 1) {
			held = max(held, player.Next().Gain())
		}
		if held > 0 {
			gains = append(gains, written/held*chart.PlainVelocity/float64(n.Velocity))
		}
	}
	if slices.Sort(gains); len(gains) > 0 {
		k.gain = float32(gains[len(gains)/2])
	}
	return k
}

func (k *keys) play(out audio.Output, at mix.Frame, g kit.Gesture, level float32) {
	key := g.Key % chart.NumKeys
	switch g.Action {
	case kit.Press:
		k.release(out, at, key)
		k.held[key] = mix.NewID()
		sound, gain := k.sound(g, level)
		out.Do(mix.Command{At: at, ID: k.held[key], Bus: mix.Player, Gain: gain, Sound: sound})
	case kit.Release:
		if k.lifted[key] = true; !k.sustain {
			k.release(out, at, key)
		}
	case kit.SustainOn:
		k.sustain = true
	case kit.SustainOff:
		k.sustain = false
		for key, lifted := range k.lifted {
			if lifted {
				k.release(out, at, uint8(key))
			}
		}
	default:
	}
}

func (k *keys) release(out audio.Output, at mix.Frame, key uint8) {
	if id := k.held[key]; id != 0 {
		releaseKey(out, at, id)
	}
	k.held[key], k.lifted[key] = 0, false
}

// lift releases every key.
func (k *keys) lift(out audio.Output, at mix.Frame) {
	for key := range uint8(chart.NumKeys) {
		k.release(out, at, key)
	}
}

func releaseKey(out audio.Output, at mix.Frame, id mix.ID) {
	at = out.Do(mix.Command{Op: mix.Release, At: at, ID: id})
	out.Do(mix.Command{Op: mix.Choke, At: at + out.Rate().Frames(longestRelease/2, 1), ID: id, Fade: longestRelease / 2})
}

// sound returns what a press plays, and how loud. It is nothing if the song never plays the instrument.
func (k *keys) sound(g kit.Gesture, level float32) (mix.Sound, float32) {
	if k.sounds == nil {
		return mix.Sound{}, 0
	}
	return k.sounds.Sound(g.Key), level * k.gain * loudness(g.Velocity, chart.PlainVelocity)
}
