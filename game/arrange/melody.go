package arrange

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// melodyStrokes returns an instrument's notes by time and key, with its echoes as spare ones.
func (a *Arrangement) melodyStrokes(part chart.Part) []*stroke {
	var hits []hit
	for i := range a.source.Sounds {
		if sound := &a.source.Sounds[i]; sound.ID.Instrument == part.Instrument() {
			hits = append(hits, a.hitsOf(sound, func(h *hit) bool {
				// The player may ask for a drum's part, but a tune is without the uses of its sample as a drum.
				return !h.retriggered && (h.role == drums.Melodic || len(sound.Uses) == 0)
			})...)
		}
	}
	hits = a.melodyHits(hits)
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Channel, b.Channel))
	})
	a.markEchoChannels(hits, loudestEcho)
	markTails(hits, false)
	markRepeats(hits, 0.45)
	setLevels(hits)
	for i := range hits {
		hits[i].place = a.ruler.placeOf(hits[i].time)
	}

	strokes := make([]*stroke, 0, len(hits))
	for moment := range moments(hits) {
		first := &moment[max(slices.IndexFunc(moment, func(h hit) bool { return !h.echo }), 0)]
		chord := len(strokes)
		for i := range moment {
			h := &moment[i]
			if h.time < first.time {
				continue
			}
			key := a.keyOf(h)
			same := slices.IndexFunc(strokes[chord:], func(s *stroke) bool { return s.Key == key })
			if same < 0 {
				same, strokes = len(strokes)-chord, append(strokes, newStroke(h, first, chart.Snare))
			} else {
				strokes[chord+same].layer(h)
			}
			s := strokes[chord+same]
			s.Key, s.Length = key, max(s.Length, a.endOf(h)-s.Time)
		}
	}
	sortStrokes(strokes)
	return strokes
}

// keyOf returns the MIDI key that is heard, moved by octaves if it is beyond a piano's.
func (a *Arrangement) keyOf(h *hit) uint8 {
	const lowest, highest = 21, 108
	key := int(h.Key) + int(math.Round(a.source.Tuning(h.Sound)))
	for key < lowest {
		key += 12
	}
	for key > highest {
		key -= 12
	}
	return uint8(key)
}

// endOf returns when a note is released or cut, or has died away.
func (a *Arrangement) endOf(h *hit) time.Duration {
	const diedAway = 0.08
	end := min(max(h.Released, h.Start+1), h.End)
	for _, c := range slices.Backward(h.Controls) {
		if c.Gain() > diedAway*h.gain {
			break
		}
		end = min(end, h.Start+max(c.After, 1))
	}
	return a.source.Song.Times[end]
}

// melodyLimits are what a level asks of the hands in a melodic part.
var melodyLimits = [chart.NumLevels]struct {
	gap     time.Duration
	deepest depth
	// chord is the most keys at once, and lanes the number of pads.
	chord, lanes int
}{
	chart.Easy:   {360 * ms, onBeat, 1, 3},
	chart.Medium: {190 * ms, onEighth, 2, 4},
	chart.Hard:   {115 * ms, onSixteenth, 3, 5},
	chart.Expert: {75 * ms, offGrid, 6, 5},
}

func (a *Arrangement) chartMelody(c *chart.Chart, pads chart.Lanes) {
	all := a.melodyStrokes(c.Part)
	if !c.Keyed {
		all = joinChords(all)
	}
	expert := a.thinMelody(where(all, (*stroke).playable), chart.Expert)
	asked := expert
	for level := chart.Expert; level > c.Level; level-- {
		asked = a.thinMelody(asked, level-1)
	}
	if c.Keyed {
		pads = chart.AllLanes
	}
	lanes := contourLanes(pads, melodyLimits[c.Level].lanes)
	foldContour(all, asked, lanes)
	struck := where(asked, func(s *stroke) bool { return s.lead.piece.From == 0 })
	for _, lane := range lanes {
		c.Usual[lane] = usualOf(where(struck, func(s *stroke) bool { return s.Lane == lane }))
		if c.Usual[lane].Velocity == 0 {
			c.Usual[lane] = usualOf(struck)
		}
	}
	setNotes(c, entriesOf(all, expert, asked))
	clipLengths(c)
}

// joinChords makes each chord one stroke, with the key of its top note.
func joinChords(strokes []*stroke) []*stroke {
	joined := make([]*stroke, 0, len(strokes))
	for moment := range series.Runs(strokes, sameTime) {
		chord := where(moment, (*stroke).playable)
		if len(chord) == 0 {
			chord = moment
		}
		top := chord[len(chord)-1]
		for _, s := range chord[:len(chord)-1] {
			top.Pieces = append(top.Pieces, s.Pieces...)
			top.setLevel(max(top.level, s.level))
		}
		slices.SortFunc(top.Pieces, func(a, b timeline.Piece) int { return cmp.Compare(a.Voice, b.Voice) })
		joined = append(joined, top)
	}
	return joined
}

// thinMelody returns the notes that a level keeps of the level above, bar by bar as for drums.
func (a *Arrangement) thinMelody(strokes []*stroke, level chart.Level) []*stroke {
	l := melodyLimits[level]
	var kept []*stroke
	later := where(strokes, func(s *stroke) bool { return level == chart.Expert || !s.faint })
	for bar := range series.Runs(later, sameBar) {
		end := a.Grid.BarTime(bar[0].bar + 1)
		later = later[len(bar):]
		if len(later) > 0 {
			end = min(end, later[0].Time)
		}
		var times []time.Duration
		for _, s := range heaviestFirst(bar, melodyWeight) {
			// A long note is too important to drop for being off the beat.
			placed := s.depth() <= l.deepest || s.Length >= l.gap || len(times) == 0
			crowded := func(t time.Duration) bool { return tooClose(t-s.Time, l.gap) }
			if placed && !crowded(end) && !slices.ContainsFunc(times, crowded) {
				times = append(times, s.Time)
			}
		}
		for chord := range series.Runs(bar, sameTime) {
			if slices.Contains(times, chord[0].Time) {
				kept = append(kept, withinReach(chord, l.chord)...)
			}
		}
	}
	if len(kept) == 0 && len(strokes) > 0 {
		return strokes[:1]
	}
	return kept
}

func melodyWeight(s *stroke) float64 {
	w := float64(offGrid-s.depth()) + 3*min(s.Length.Seconds(), 0.6)
	if s.Dynamic == chart.Ghost {
		w -= 1.5
	}
	return w
}

// withinReach keeps the top of a chord, up to some number of keys that two hands can span.
func withinReach(chord []*stroke, most int) []*stroke {
	const octave, fingers = 12, 4
	var kept []*stroke
	hands, held, top := 0, fingers, uint8(0)
	for _, s := range slices.Backward(chord) {
		if held == fingers || top-s.Key > octave {
			hands, held, top = hands+1, 0, s.Key
		}
		if hands > 2 || len(kept) == most {
			break
		}
		held++
		kept = append(kept, s)
	}
	slices.Reverse(kept)
	return kept
}

// clipLengths ends each note by the time that its key, or its pad, is next needed.
func clipLengths(c *chart.Chart) {
	next := map[uint8]time.Duration{}
	for i := len(c.Notes) - 1; i >= 0; i-- {
		n := &c.Notes[i]
		finger := n.Key
		if !c.Keyed {
			// One pad at a time is held, so two hands are always enough.
			finger = 0
		}
		if t, ok := next[finger]; ok {
			n.Length = min(n.Length, t-n.Time)
		}
		next[finger] = n.Time
	}
}
