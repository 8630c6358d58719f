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

// hit is one voice, or a piece of one, that might become a note.
type hit struct {
	*timeline.Voice
	piece timeline.Piece
	sound *drums.Sound
	role  drums.Role
	time  time.Duration
	place
	// gain is that of its attack, and level that gain over its sound's usual one.
	gain, level float64
	// A swell has no attack to play, an echo repeats an earlier hit, and an effect starts a retriggered one.
	swell, echo, retriggered bool
	// sliced marks a slice of a drum loop, and mixed one that holds other drums too.
	sliced, mixed bool
	// misfit marks a doubtful drum that does not fit the groove.
	misfit bool
	// grace is the number of grace notes that lead into it, and graces their layers.
	grace  uint8
	graces []timeline.Piece
}

// silence is the gain below which a voice is not heard.
const silence = 1e-3

// hitsOf returns a sound's audible voices that keep accepts.
func (a *Arrangement) hitsOf(sound *drums.Sound, keep func(*hit) bool) []hit {
	turn.Give()
	song := a.source.Song
	var hits []hit
	for i, id := range sound.Voices {
		v := &song.Voices[id]
		h := hit{
			Voice: v, piece: timeline.Piece{Voice: id}, sound: sound,
			role: sound.RoleOf(id), retriggered: v.Retriggered,
		}
		if v.End > v.Start && keep(&h) && h.measure(song) {
			hits = append(slices.Grow(hits, len(sound.Voices)-i), h)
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
	if h.Velocity > 0 { // It is the same with any bank of sounds.
		h.gain = float64(h.Velocity) / 127
		return true
	}
	var peak float64
	for _, c := range h.Controls {
		peak = max(peak, c.Gain())
		if song.Times[h.Start+c.After]-h.time < attack {
			h.gain = peak
		}
	}
	h.swell = peak > rise*h.gain
	if h.swell {
		h.gain = peak
	}
	return peak >= silence
}

// setLevels measures one sound's hits against its usual gain: the median, by loudness, of those that are played.
func setLevels(hits []hit) {
	gains := make([]series.Weighted, 0, len(hits))
	for _, h := range hits {
		if !h.echo && !h.retriggered {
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
		if sound.Role == drums.Melodic && len(sound.Uses) == 0 {
			continue
		}
		hits := a.hitsOf(sound, func(h *hit) bool { return h.role != drums.Melodic && h.role != drums.Loop })
		if sound.Role != drums.Loop && !a.source.KnownDrums {
			a.markDrumEchoes(hits)
		}
		setLevels(hits)
		for i := range hits {
			// A reversed cymbal that is started near its end is a stroke like any other.
			hits[i].swell = hits[i].swell || sound.Timbre.Swell && hits[i].Offset == 0
		}
		all = append(append(all, hits...), a.sliceHits(sound)...)
	}
	slices.SortStableFunc(all, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.piece.Voice, b.piece.Voice))
	})
	return all
}

// sliceHits returns a hit for each drum in each slice that a drum loop's voices play.
func (a *Arrangement) sliceHits(sound *drums.Sound) []hit {
	if len(sound.Slices) == 0 {
		return nil
	}
	song := a.source.Song
	var byRole [drums.NumRoles][]hit
	for _, whole := range a.hitsOf(sound, func(h *hit) bool { return h.role == drums.Loop }) {
		controls := whole.Controls
		for _, stroke := range sound.Strokes(song, whole.piece.Voice) {
			h := whole
			h.piece.From, h.piece.To, h.time = stroke.From, stroke.To, whole.time+stroke.From
			h.sliced, h.swell, h.retriggered = true, false, whole.retriggered && stroke.From == 0
			for len(controls) > 1 && song.Times[h.Start+controls[1].After] <= h.time+oneMoment {
				controls = controls[1:]
			}
			struck := 0
			for _, strength := range stroke.Drums {
				struck += one(strength > 0)
			}
			for role, strength := range stroke.Drums {
				h.role, h.gain, h.mixed = drums.Role(role), float64(strength)*controls[0].Gain(), struck > 1
				if h.role.Kit() && h.gain >= silence {
					byRole[role] = append(byRole[role], h)
				}
			}
		}
	}
	for _, hits := range byRole {
		setLevels(hits)
	}
	return slices.Concat(byRole[:]...)
}

// beatStrokes returns the hits that say where the beat is.
func beatStrokes(hits []hit) []beat.Stroke {
	strokes := make([]beat.Stroke, 0, len(hits))
	for _, h := range hits {
		if h.echo || h.retriggered {
			continue
		}
		s := beat.Stroke{Time: h.time, Role: h.role}
		if !h.swell {
			s.Level = h.level
		}
		strokes = append(strokes, s)
	}
	return strokes
}
