// Package edit holds the bars that a player has written, in a song or as an exercise.
//
// An edit names a stretch of a song by the rows of its file, and says what is played there. It names no bar number,
// note or voice, so it outlasts any change in how beats and drums are found or arranged.
package edit

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"
	"time"

	"drumhero/game/chart"
	"drumhero/xmtools/timeline"
)

// Edit is all that one level asks for in a stretch of a song, which was one bar when it was made.
type Edit struct {
	Level chart.Level `json:"level"`
	// From and To count the rows played since the song's start. A MIDI file's rows are sixteenths.
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Pattern is the song's pattern at From. If the song is changed to play another there, the edit does nothing.
	Pattern int   `json:"pattern"`
	Notes   Notes `json:"notes"`
}

// Edits are the edited bars of one song. They are keyed by level and place, so that a backup merges them bar by bar.
type Edits map[string]Edit

func (e Edit) key() string { return e.Level.String() + " " + rowText(e.From) }

// Equal reports whether two edits say the same.
func (e Edit) Equal(other Edit) bool {
	return e.key() == other.key() && e.To == other.To && e.Pattern == other.Pattern && slices.Equal(e.Notes, other.Notes)
}

func (e Edit) overlaps(other Edit) bool {
	return e.Level == other.Level && e.From < other.To && other.From < e.To
}

// Equal reports whether two songs have the same edits.
func (edits Edits) Equal(other Edits) bool { return maps.EqualFunc(edits, other, Edit.Equal) }

// DropUnread removes the edits whose notes could not be read, which would otherwise empty their bars.
func (edits Edits) DropUnread() {
	maps.DeleteFunc(edits, func(_ string, e Edit) bool { return e.Notes == nil })
}

// inOrder sorts the edits by level, and then by place.
func (edits Edits) inOrder() []Edit {
	var sorted []Edit
	for _, key := range slices.Sorted(maps.Keys(edits)) { // Edits of one place then come in the same order each time.
		sorted = append(sorted, edits[key])
	}
	slices.SortStableFunc(sorted, byPlace)
	return sorted
}

func byPlace(a, b Edit) int {
	return cmp.Or(cmp.Compare(a.Level, b.Level), cmp.Compare(a.From, b.From))
}

// Merged returns the edits together with those of another's that touch none of them.
func (edits Edits) Merged(theirs Edits) Edits {
	merged, own := Edits{}, edits.inOrder()
	maps.Copy(merged, edits)
	for _, e := range theirs.inOrder() {
		next, same := slices.BinarySearchFunc(own, e, byPlace)
		if !same && !slices.ContainsFunc(own[max(next-1, 0):min(next+1, len(own))], e.overlaps) {
			merged[e.key()] = e
		}
	}
	return merged
}

// Early is how long before a bar line a stroke may come, and still be that bar's downbeat.
const Early = 30 * time.Millisecond

// Span is an edit in a song's time. Its notes are in order, and have no pieces.
type Span struct {
	From, To time.Duration
	Notes    []chart.Note
}

// Holds reports whether a stroke at a time belongs to the span.
func (s Span) Holds(t time.Duration) bool { return t >= s.From-Early && t < s.To-Early }

// Bounds returns where the span's strokes begin and end in a list that is in order of time.
func Bounds[T any](s Span, list []T, timeOf func(T) time.Duration) (first, end int) {
	compare := func(item T, t time.Duration) int { return cmp.Compare(timeOf(item), t) }
	first, _ = slices.BinarySearchFunc(list, s.From-Early, compare)
	end, _ = slices.BinarySearchFunc(list, s.To-Early, compare)
	return first, end
}

// Ruler converts between a song's rows and its time.
type Ruler struct {
	// clock has a beat for each row.
	clock chart.Grid
	// rows is empty for an exercise that is still being written.
	rows []timeline.Row
}

// RulerOf returns a song's ruler.
func RulerOf(song *timeline.Song) Ruler {
	starts := make([]time.Duration, 0, len(song.Rows)+1)
	for _, row := range song.Rows {
		starts = append(starts, song.Times[row.Start])
	}
	return Ruler{chart.Grid{Beats: append(starts, song.Duration())}, song.Rows}
}

// rounded keeps a stored row short, and within microseconds of its time.
func rounded(row float64) float64 { return float64(int64(math.Round(row*1e5))) / 1e5 }

func (r Ruler) patternAt(row float64) int {
	if len(r.rows) == 0 {
		return 0
	}
	return int(r.rows[min(max(int(row), 0), len(r.rows)-1)].Pattern)
}

func (r Ruler) editOf(level chart.Level, s Span) Edit {
	e := Edit{Level: level, From: rounded(r.clock.BeatAt(s.From)), To: rounded(r.clock.BeatAt(s.To))}
	e.Pattern, e.Notes = r.patternAt(e.From), Notes{}
	for i := range s.Notes {
		n := &s.Notes[i]
		if s.Holds(n.Time) {
			e.Notes = append(e.Notes, Note{rounded(r.clock.BeatAt(n.Time) - e.From), n.Lane, MarksOf(n).Fit(n.Lane)})
		}
	}
	return e
}

// spanOf reports false for an edit that has no place in the song.
func (r Ruler) spanOf(e Edit) (Span, bool) {
	if !isRow(e.From) || !isRow(e.To) || e.To <= e.From || e.Pattern != r.patternAt(e.From) {
		return Span{}, false
	}
	s := Span{From: r.clock.TimeAt(e.From), To: r.clock.TimeAt(e.To)}
	end := r.clock.Beats[len(r.clock.Beats)-1]
	for _, n := range e.Notes {
		note := chart.Note{Time: r.clock.TimeAt(e.From + n.Row), Lane: n.Lane, Added: true, Edited: true}
		n.Give(&note)
		if s.Holds(note.Time) && note.Time >= 0 && note.Time < end {
			s.Notes = append(s.Notes, note)
		}
	}
	slices.SortStableFunc(s.Notes, func(a, b chart.Note) int { return cmp.Compare(a.Time, b.Time) })
	return s, true
}

// Spans returns a level's edits in order. Of two that overlap, as after a backup is merged, the earlier holds.
func (r Ruler) Spans(edits Edits, level chart.Level) (spans []Span) {
	reached := math.Inf(-1)
	for _, e := range edits.inOrder() {
		if e.Level != level || e.From < reached {
			continue
		}
		s, fits := r.spanOf(e)
		if fits {
			spans, reached = append(spans, s), e.To
		}
	}
	return spans
}

// Cleared returns the edits without any in some stretches of a level, which are in order. An edit that was made
// when the bar lines lay elsewhere keeps what lies outside them.
func (r Ruler) Cleared(edits Edits, level chart.Level, stretches []Span) Edits {
	const sliver = time.Millisecond // Less than this is only rounding.
	kept := Edits{}
	keep := func(s Span) {
		if s.To-s.From > sliver {
			e := r.editOf(level, s)
			kept[e.key()] = e
		}
	}
	for key, e := range edits {
		rest, fits := r.spanOf(e)
		first := sort.Search(len(stretches), func(i int) bool { return stretches[i].To > rest.From+sliver })
		end := sort.Search(len(stretches), func(i int) bool { return stretches[i].From > rest.To-sliver })
		if !fits || e.Level != level || first >= end {
			kept[key] = e
			continue
		}
		for _, cut := range stretches[first:end] {
			keep(Span{rest.From, cut.From, rest.Notes})
			rest.From = cut.To
		}
		keep(rest)
	}
	return kept
}

// Written returns the edits with some spans, which are in order, in place of what a level had there.
func (r Ruler) Written(edits Edits, level chart.Level, spans []Span) Edits {
	edits = r.Cleared(edits, level, spans)
	for _, s := range spans {
		e := r.editOf(level, s)
		edits[e.key()] = e
	}
	return edits
}
