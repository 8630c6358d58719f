package arrange

import (
	"math"
	"slices"
	"sort"

	"drumhero/xmtools/timeline"
)

// slurs cuts a voice wherever a tone portamento carries it to a new note. Each piece is a voice in
// all but its attack, with the Note that it reaches. A voice with no slur is its own only piece.
func slurs(song *timeline.Song, v *timeline.Voice) []*timeline.Voice {
	pieces, goal := []*timeline.Voice{v}, v.Key
	for _, slur := range v.Slurs {
		r := song.Rows[slur.Row]
		last := pieces[len(pieces)-1]
		if slur.Key == goal || song.Times[r.Start]-song.Times[last.Start] <= oneMoment {
			continue
		}
		goal = slur.Key
		before, after := split(last, r.Start)
		after.Row, after.Key = slur.Row, goal
		pieces = append(pieces[:len(pieces)-1], before, after)
	}
	// A slow slide may be led elsewhere before it arrives.
	for _, piece := range pieces[1:] {
		wanted, nearest := float64(piece.Key)-float64(v.Key), math.Inf(1)
		for _, c := range piece.Controls {
			step := 12 * math.Log2(float64(c.Rate/v.Controls[0].Rate))
			if math.Abs(step-wanted) < math.Abs(nearest-wanted) {
				nearest = step
			}
		}
		piece.Key = timeline.Key(min(max(float64(v.Key)+math.Round(nearest), 1), math.MaxUint8))
	}
	return pieces
}

// split returns the parts of a voice before a tick and from it on.
func split(v *timeline.Voice, at timeline.Tick) (before, after *timeline.Voice) {
	before, after = new(*v), new(*v)
	next := sort.Search(len(v.Controls), func(i int) bool { return v.Start+v.Controls[i].After > at })
	before.End, before.Released, before.Controls = at, at, v.Controls[:next]
	after.Start, after.Controls = at, slices.Clone(v.Controls[next-1:])
	for i := range after.Controls {
		after.Controls[i].After = max(v.Start+after.Controls[i].After-at, 0)
	}
	return before, after
}

// melodyHits returns a hit for each note of a sound's voices, struck or slurred.
func (a *Arrangement) melodyHits(struck []hit) []hit {
	hits := make([]hit, 0, len(struck))
	for _, whole := range struck {
		notes := slurs(a.source.Song, whole.Voice)
		for i, note := range notes {
			h := whole
			h.Voice = note
			h.piece.From = a.source.Song.Times[note.Start] - whole.time
			if i+1 < len(notes) {
				h.piece.To = a.source.Song.Times[note.End] - whole.time
			}
			if h.measure(a.source.Song) {
				hits = append(hits, h)
			}
		}
	}
	return hits
}
