package main

import (
	"cmp"
	"slices"
	"time"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/timeline"
)

// extra is a sound that is added to a real song, as composers seldom name its kind: a drum loop,
// a recorded phrase of a tune, speech or an effect.
type extra struct {
	class model.Class
	wave  []float64
	rate  float64
	// rows is how often it may start.
	rows int
	// chopped extras start at several places in their sample.
	chopped bool
}

// addExtras adds up to two extras to an altered copy of a song, and to its labels.
func addExtras(seq *timeline.Song, labels map[timeline.SoundID]label, b songParts, speech []recording, d random) {
	if d.chance(0.5) {
		effect := recording{rate: float64(oneOf(d, sampleRates...))}
		effect.wave = synth{random: d, rate: effect.rate}.effect(oneOf(d, speech...))
		if d.chance(0.4) {
			effect = oneOf(d, speech...)
			effect.wave = slices.Clone(effect.wave)
			effect.rate *= d.around(0.7, 1.3)
		}
		effect.produce(d)
		extra{model.Melodic, effect.wave, effect.rate, oneOf(d, 8, 16, 32, 64, 64, 256), false}.join(seq, labels, d)
	}

	class, sounds := model.Loop, b.drums
	if d.chance(0.4) && len(b.tunes) > 0 {
		class, sounds = model.Melodic, []knownSound{oneOf(d, b.tunes...), oneOf(d, b.tunes...)}
	}
	if len(sounds) < 2 || d.chance(0.3) {
		return
	}
	r, ok := recorder{random: d, rate: oneOf(d, sampleRates...), speed: 1, loose: true}.record(sounds)
	if !ok || r.strokes[2].time > 0.9 {
		return
	}
	r.produce(d)
	if class == model.Loop && d.chance(0.5) {
		// The loop takes the place of the drums.
		seq.Voices = slices.DeleteFunc(seq.Voices, func(v timeline.Voice) bool {
			return slices.ContainsFunc(sounds, func(p knownSound) bool { return p.sound == v.Sound })
		})
	}
	g := extra{class, r.wave, r.rate, r.rows, d.chance(0.25)}
	if g.chopped {
		g.rows = oneOf(d, 4, 8, 8, 16)
	}
	g.join(seq, labels, d)
}

// join gives the extra an instrument and a channel of its own, and notes through a stretch of the song.
func (g extra) join(seq *timeline.Song, labels map[timeline.SoundID]label, d random) {
	id := timeline.SoundID{Instrument: len(seq.Instruments)}
	sample := timeline.Sample{PCM: quantize(g.wave, d.chance(0.5))}
	seq.Instruments = append(seq.Instruments, timeline.Instrument{Samples: []timeline.Sample{sample}})
	labels[id] = label{class: g.class, origin: made}

	gain := float32(0.3)
	if len(seq.Voices) > 0 {
		gain = float32(d.around(0.5, 1.5) * oneOf(d, seq.Voices...).Controls[0].Gain())
	}
	controls := []timeline.Control{{Rate: float32(g.rate), Left: gain/2 + 0.02, Right: gain/2 + 0.02}}
	first := d.IntN(len(seq.Rows)/2+1) / 16 * 16
	if g.class == model.Melodic && d.chance(0.5) {
		first += 2 * d.IntN(8)
	}
	last := min(len(seq.Rows), first+int(d.around(0.1, 2)*float64(len(seq.Rows))))
	for row := first; row < last; row += g.rows {
		v := timeline.Voice{
			Start: seq.Rows[row].Start, Cut: timeline.Tick(len(seq.Times) - 1), Row: int32(row),
			Channel: seq.Channels, Sound: id, Key: timeline.MiddleC, Controls: controls,
		}
		if row+g.rows < last {
			v.Cut = seq.Rows[row+g.rows].Start
		}
		if g.chopped {
			v.Offset = int32(len(g.wave) * d.IntN(4) / 4)
		}
		rest := time.Duration(float64(len(g.wave)-int(v.Offset)) / g.rate * float64(time.Second))
		v.End = min(v.Cut, seq.TickAt(seq.Times[v.Start]+rest)+1)
		v.Released = v.End
		seq.Voices = append(seq.Voices, v)
	}
	seq.Channels++
	slices.SortStableFunc(seq.Voices, func(a, b timeline.Voice) int { return cmp.Compare(a.Start, b.Start) })
}

// labeledParts returns those of a song's sounds that have labels.
func labeledParts(s *song, measured *survey) songParts {
	var b songParts
	for i, sound := range measured.sounds {
		p := knownSound{bank: s.bank, sound: sound.ID, role: drums.Perc, voices: sound.Voices, typical: sound.Typical}
		switch l := measured.labels[i]; {
		case l.class == model.Melodic && (l.origin != unlabeled || sound.Notes.Pitches > 6):
			b.tunes = append(b.tunes, p)
		case l.origin != unlabeled && l.class != model.Loop:
			b.drums = append(b.drums, p)
		}
	}
	return b
}
