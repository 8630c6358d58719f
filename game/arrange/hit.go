package arrange

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/beat"
	"drumhero/internal/series"
	"drumhero/internal/turn"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

const ms = time.Millisecond

// hit is one voice that might become a note.
type hit struct {
	*timeline.Voice
	piece timeline.Piece
	sound *drums.Sound
	role  drums.Role
	time  time.Duration
	// gain is that of its attack, and level that gain over its sound's usual one.
	gain, level float64
	// A swell has no attack to play, and an echo repeats an earlier hit.
	swell, echo bool
}

// silence is the gain below which a voice is not heard.
const silence = 1e-3

// hitsOf returns a sound's audible voices that keep accepts.
func (a *Arrangement) hitsOf(sound *drums.Sound, keep func(timeline.VoiceID) (drums.Role, bool)) []hit {
	turn.Give()
	song := a.source.Song
	hits := make([]hit, 0, len(sound.Voices))
	for _, id := range sound.Voices {
		role, ok := keep(id)
		v := &song.Voices[id]
		if !ok || v.End <= v.Start {
			continue
		}
		if h := (hit{Voice: v, piece: timeline.Piece{Voice: id}, sound: sound, role: role}); h.measure(song) {
			hits = append(hits, h)
		}
	}
	return hits
}

// measure reads a hit's time and gain from its voice, and reports whether it is audible.
func (h *hit) measure(song *timeline.Song) bool {
	const (
		attack = 65 * ms
		rise   = 3
	)
	h.time = song.Times[h.Start]
	var peak float64
	for _, c := range h.Controls {
		peak = max(peak, c.Gain())
		if song.Times[h.Start+c.After]-h.time < attack {
			h.gain = peak
		}
	}
	if h.swell = peak > rise*h.gain; h.swell {
		h.gain = peak
	}
	return peak >= silence
}

// setLevels measures one sound's hits against its usual gain: the median, by loudness, of those that are played.
func setLevels(hits []hit) {
	gains := make([]series.Weighted, 0, len(hits))
	for _, h := range hits {
		if !h.echo && !h.Retriggered {
			gains = append(gains, series.Weighted{Value: h.gain, Weight: h.gain})
		}
	}
	usual, ok := series.Median(gains)
	for i := range hits {
		hits[i].level = 1
		if ok {
			hits[i].level = hits[i].gain / usual
		}
	}
}

// drumHits returns every hit of the song's drums and percussion, in order.
func (a *Arrangement) drumHits() []hit {
	var all []hit
	for i := range a.source.Sounds {
		sound := &a.source.Sounds[i]
		if sound.Role == drums.Melodic {
			continue
		}
		hits := a.hitsOf(sound, func(id timeline.VoiceID) (drums.Role, bool) {
			if sound.Role == drums.Loop {
				role, single := sound.Uses[id]
				return role, single
			}
			return sound.Role, true
		})
		if sound.Role != drums.Loop {
			a.markDrumEchoes(hits)
		}
		setLevels(hits)
		for i := range hits {
			// A reversed cymbal that is started near its end is a stroke like any other.
			hits[i].swell = hits[i].swell || sound.Timbre.Swell && hits[i].Offset == 0
		}
		all = append(all, hits...)
	}
	slices.SortFunc(all, func(a, b hit) int { return cmp.Compare(a.piece.Voice, b.piece.Voice) })
	return all
}

// beatStrokes returns the hits that say where the beat is.
func beatStrokes(hits []hit) []beat.Stroke {
	strokes := make([]beat.Stroke, 0, len(hits))
	for _, h := range hits {
		if h.echo || h.Retriggered {
			continue
		}
		s := beat.Stroke{Time: h.time, Row: h.Row, Role: h.role}
		if !h.swell {
			s.Level = h.level
		}
		strokes = append(strokes, s)
	}
	return strokes
}
