package arrange

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/edit"
)

// edited returns the entries with the player's edits of a level laid over them. In an edited bar only its own notes
// are asked for. Each takes the song's stroke where there is one, and the song's other strokes stay in the backing.
func (a *Arrangement) edited(entries []entry, level chart.Level) []entry {
	if len(a.source.Edits) == 0 {
		return entries
	}
	for _, s := range a.pedal {
		entries = append(entries, entry{Note: s.Note, stroke: s})
	}
	slices.SortStableFunc(entries, func(x, y entry) int { return cmp.Compare(a.chartedTime(x), a.chartedTime(y)) })
	var all []entry
	for _, span := range a.editedSpans(level) {
		first, end := edit.Bounds(span, entries, a.chartedTime)
		all = append(all, entries[:first]...)
		all = append(all, a.rewritten(entries[first:end], span.Notes)...)
		entries = entries[end:]
	}
	all = slices.DeleteFunc(append(all, entries...), func(e entry) bool { return e.Lane == chart.Pedal && !e.asked })
	sortEntries(all)
	return all
}

func (a *Arrangement) editedSpans(level chart.Level) []edit.Span {
	return edit.RulerOf(a.source.Song).Spans(a.source.Edits, level)
}

// chartedTime returns the time that an entry will have in its chart, which is the one that an edit knows it by.
func (a *Arrangement) chartedTime(e entry) time.Duration {
	if a.source.KnownDrums && !e.Added {
		return a.source.Song.StartOf(e.Pieces[0])
	}
	return e.Time
}

// unedited returns those of some strokes, which are in order, that lie in no edited bar of a level.
func (a *Arrangement) unedited(strokes []*stroke, level chart.Level) (kept []*stroke) {
	for _, span := range a.editedSpans(level) {
		first, end := edit.Bounds(span, strokes, func(s *stroke) time.Duration { return s.Time })
		kept, strokes = append(kept, strokes[:first]...), strokes[end:]
	}
	return append(kept, strokes...)
}

// A match is one way for an edited note to find the song's stroke.
type match struct {
	within time.Duration
	// anyTom lets one tom stand for another, as the song's toms are only sorted by pitch.
	anyTom bool
}

// matches are tried in order, so that no note takes a stroke that fits another better.
var matches = [...]match{{2 * ms, false}, {2 * ms, true}, {loose, false}, {loose, true}}

// fits goes by the lane that a level has moved a stroke to, as well as by its own.
func (m match) fits(n *chart.Note, e entry, at time.Duration) bool {
	sameDrum := e.Lane == n.Lane || e.stroke.Lane == n.Lane || m.anyTom && e.stroke.Lane.Tom() && n.Lane.Tom()
	return !e.asked && sameDrum && (at-n.Time).Abs() <= m.within
}

// rewritten returns the entries of one bar, in no order, with only some notes asked for.
func (a *Arrangement) rewritten(arranged []entry, notes []chart.Note) []entry {
	entries := slices.DeleteFunc(slices.Clone(arranged), func(e entry) bool { return e.Added })
	for i := range entries {
		entries[i].asked = false
	}
	for _, m := range matches {
		var unmatched []chart.Note
		for _, n := range notes {
			i := slices.IndexFunc(entries, func(e entry) bool { return m.fits(&n, e, a.chartedTime(e)) })
			if i < 0 || isAsked(entries, n.Lane, entries[i].Time) {
				unmatched = append(unmatched, n)
				continue
			}
			e := &entries[i]
			e.asked, e.Edited, e.Lane = true, true, n.Lane
			edit.MarksOf(&n).Give(&e.Note)
		}
		notes = unmatched
	}
	for _, n := range notes {
		if i := slices.IndexFunc(entries, func(e entry) bool { return e.asked && together(e.Time, n.Time) }); i >= 0 {
			n.Time = entries[i].Time
		}
		if !isAsked(entries, n.Lane, n.Time) {
			entries = append(entries, entry{Note: n, stroke: &stroke{Note: n}, asked: true})
		}
	}
	return entries
}

// together reports two times that differ only by rounding, or by the ticks of a file.
func together(a, b time.Duration) bool { return (a - b).Abs() <= 5*ms }

func isAsked(entries []entry, lane chart.Lane, t time.Duration) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return e.asked && e.Lane == lane && together(e.Time, t) })
}
