package arrange

import (
	"cmp"
	"slices"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/internal/work"
	"drumhero/xmtools/drums"
)

// MelodyKind is a guess at what a melodic part does in its song.
type MelodyKind uint8

// The kinds of part.
const (
	Lead MelodyKind = iota
	Bass
	Chords
)

// Label returns the kind's name on a screen.
func (k MelodyKind) Label() string { return [...]string{"Lead", "Bass", "Chords"}[k] }

// Melody describes a melodic part.
type Melody struct {
	Part chart.Part
	Kind MelodyKind

	// prominence is its loudness summed over the time that it sounds.
	prominence float64
}

// Melodies lists the melodic parts that are worth playing, the most prominent first.
func (a *Arrangement) Melodies(progress work.Progress) ([]Melody, error) {
	done := 0
	var melodies []Melody
	sameInstrument := func(a, b drums.Sound) bool { return a.ID.Instrument == b.ID.Instrument }
	for sounds := range series.Runs(a.source.Sounds, sameInstrument) {
		if err := progress.Step(done, len(a.source.Sounds)); err != nil {
			return nil, err
		}
		done += len(sounds)
		melodic, all := 0, 0
		for _, sound := range sounds {
			all += len(sound.Voices)
			if sound.Role == drums.Melodic {
				melodic += len(sound.Voices)
			}
		}
		if melodic < fewestPlayed || 2*melodic < all {
			continue
		}
		if m, ok := a.melody(chart.PartOf(sounds[0].ID.Instrument)); ok {
			melodies = append(melodies, m)
		}
	}
	slices.SortStableFunc(melodies, func(a, b Melody) int { return cmp.Compare(b.prominence, a.prominence) })
	return melodies, nil
}

func (a *Arrangement) melody(part chart.Part) (m Melody, worthPlaying bool) {
	const (
		fewestKeys = 3
		// highestBass is the E below middle C, under which most of a bass line lies.
		highestBass = 52
	)
	m.Part = part
	strokes := where(a.melodyStrokes(m.Part), (*stroke).playable)
	if len(strokes) < fewestPlayed || len(keysOf(strokes)) < fewestKeys {
		return m, false
	}
	chords, moments := 0, 0
	var tops []series.Weighted
	for chord := range series.Runs(strokes, sameTime) {
		top := chord[len(chord)-1]
		tops = append(tops, series.Weighted{Value: float64(top.Key), Weight: 1})
		m.prominence += top.lead.gain * min(top.Length.Seconds(), 0.5)
		moments++
		if len(chord) > 2 || (top.Key-chord[0].Key)%12 != 0 || arpeggiated(top.lead) {
			chords++
		}
	}
	switch middle, _ := series.Median(tops); {
	case middle < highestBass:
		m.Kind = Bass
	case 2*chords > moments:
		m.Kind = Chords
	}
	return m, true
}

// arpeggiated reports whether a voice is a chip chord: a pitch that jumps on every tick.
func arpeggiated(h *hit) bool {
	const wholeTone = 1.12
	if len(h.Controls) < 4 {
		return false
	}
	root, next := h.Controls[0].Rate, h.Controls[1].Rate
	returns := h.Controls[2].Rate == root || h.Controls[3].Rate == root
	return next > wholeTone*root && returns
}
