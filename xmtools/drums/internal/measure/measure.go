// Package measure describes each sound of a song in numbers: how it sounds as
// the song plays it, and how the song uses it. It never reads a name.
//
// The trained model depends on the order and meaning of the features, so any
// change to them needs "make model".
package measure

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"drumhero/internal/turn"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Sound is one sample that a song plays, or one of its uses.
type Sound struct {
	ID timeline.SoundID
	// Voices are its soundings, in order.
	Voices []timeline.VoiceID
	// Typical is a loud, long sounding at its usual pitch. It is the one listened to.
	Typical timeline.VoiceID
	Shape   Shape
	Color   Color
	Notes   Notes
	// Features are the model's inputs.
	Features Features
	// places are where its voices are written.
	places []place
}

// place is a row, as an index into the song's Rows, and a channel.
type place struct{ row, channel int32 }

// Features are numbers of modest size, in an order fixed by this package.
type Features []float32

func (f *Features) add(values ...float64) {
	for _, v := range values {
		*f = append(*f, float32(v))
	}
}

// Survey measures the sounds of one song. It is for one goroutine.
type Survey struct {
	Song     *timeline.Song
	renderer *Renderer
	analyzer *analyzer
	pulse    pulse
}

// NewSurvey prepares to measure a bank's song.
func NewSurvey(bank *mix.Bank) *Survey {
	song := bank.Song()
	return &Survey{Song: song, renderer: NewRenderer(bank), analyzer: newAnalyzer(), pulse: findPulse(song)}
}

// Sounds measures every sample that the song plays, in order of instrument and sample.
func (s *Survey) Sounds() []Sound {
	voices := map[timeline.SoundID][]timeline.VoiceID{}
	for i := range s.Song.Voices {
		id := s.Song.Voices[i].Sound
		voices[id] = append(voices[id], timeline.VoiceID(i))
	}
	ids := slices.SortedFunc(maps.Keys(voices), func(a, b timeline.SoundID) int {
		return cmp.Or(a.Instrument-b.Instrument, a.Sample-b.Sample)
	})
	sounds := make([]Sound, len(ids))
	for i, id := range ids {
		sounds[i] = s.Measure(voices[id])
	}
	return sounds
}

// Measure describes one or more voices of one sample.
func (s *Survey) Measure(voices []timeline.VoiceID) Sound {
	turn.Give()
	sound := Sound{
		ID:       s.Song.Voices[voices[0]].Sound,
		Voices:   voices,
		Typical:  typical(s.Song, voices),
		Features: make(Features, 0, 200),
		places:   make([]place, len(voices)),
	}
	for i, id := range voices {
		sound.places[i] = place{s.Song.Voices[id].Row, int32(s.Song.Voices[id].Channel)}
	}
	voice := &s.Song.Voices[sound.Typical]
	written := Length(s.Song, voice)
	wave := s.renderer.Voice(sound.Typical)
	sound.Shape, wave = shape(&sound.Features, wave, written)
	sound.Color = s.analyzer.color(&sound.Features, wave)
	source(&sound.Features, s.Song, voice)
	sound.Notes = notes(&sound.Features, s.Song, s.pulse, voices)
	return sound
}

// Length is how long a voice is heard in the song: to its end, or until it falls silent for good.
func Length(song *timeline.Song, v *timeline.Voice) time.Duration {
	end := v.End
	for _, c := range slices.Backward(v.Controls) {
		if c.Left+c.Right > 0 {
			break
		}
		end = min(end, v.Start+c.After)
	}
	return song.Times[end] - song.Times[v.Start]
}

// octaves is the logarithm to base 2 of x, or of floor if that is greater.
func octaves(x, floor float64) float64 { return math.Log2(max(x, floor)) }

// bels is the logarithm of a ratio of powers, no lower than -50 dB.
func bels(power, reference float64) float64 { return math.Log10(share(power, reference) + 1e-5) }

// share is part/whole, or 0 of nothing.
func share[T int | float64](part, whole T) float64 {
	if whole <= 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

func flag(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// quantile sorts values and returns the one a fraction q of the way up, or 0 of none.
func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(q*float64(len(values)-1)+0.5)]
}

// thin returns at most limit of the voices, taken evenly through the song.
func thin(voices []timeline.VoiceID, limit int) []timeline.VoiceID {
	if len(voices) <= limit {
		return voices
	}
	kept := make([]timeline.VoiceID, limit)
	for i := range kept {
		// Equal steps could pick the same beat of every bar. Steps of the golden ratio cannot.
		_, at := math.Modf(float64(i) * math.Phi)
		kept[i] = voices[int(at*float64(len(voices)))]
	}
	return kept
}
