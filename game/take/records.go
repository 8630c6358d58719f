package take

import (
	"slices"

	"drumhero/game/chart"
)

// Style is how a player has chosen to be given drum parts. Each style has bests of its own.
type Style struct {
	// AsWritten is a chart with no added notes, and FreeFills leaves the fills to the player.
	AsWritten, FreeFills bool
}

// Contest is what takes are compared within: one chart of a song, played in one style.
type Contest struct {
	Song  string
	Part  chart.Part
	Level chart.Level
	Keyed bool
	Style
	// Chart is zero where it is not known yet. Every chart is then taken for the present one.
	Chart ChartID
}

// Contest returns the contest that a take belongs to.
func (h Header) Contest() Contest {
	return Contest{Song: h.Song, Part: h.Part, Level: h.Level, Keyed: h.Keyed, Style: h.Style, Chart: h.Chart}
}

// anyChart returns the contest without what chooses among the charts of its part and level.
func (c Contest) anyChart() Contest {
	c.AsWritten, c.Chart = false, 0
	return c
}

// Records holds the best take of each contest in a history. It never changes, and nil has none.
type Records map[Contest][]*Summary

// Record is the best that has been played in a contest. The zero Record means that nothing has been played.
type Record struct {
	// Best is on the contest's own chart. Earlier is the best on any other that the song has had at that level
	// and in that style, before a correction or another release changed it. Either may be nil.
	Best, Earlier *Summary
}

// Accuracy returns the best take's accuracy, or zero.
func (r Record) Accuracy() float64 {
	if r.Best == nil {
		return 0
	}
	return r.Best.Tally.Accuracy()
}

// Beats reports whether the take is ranked and is better than best, which may be nil.
// The better take is the more accurate, and of two as accurate the one with more points.
func (h Header) Beats(best *Summary) bool {
	if !h.Ranked() || best == nil {
		return h.Ranked()
	}
	ours, theirs := h.Tally.Accuracy(), best.Tally.Accuracy()
	return ours > theirs || ours == theirs && h.Tally.Score > best.Tally.Score
}

// outranks is Beats, except that a lesson's pass comes before any accuracy without one.
func (s *Summary) outranks(best *Summary) bool {
	if best != nil && s.Result.Standing != best.Result.Standing {
		return s.Result.Standing > best.Result.Standing
	}
	return s.Beats(best)
}

// RecordsOf finds the records in a history.
func RecordsOf(history []Summary) Records {
	records := Records{}
	for i := range history {
		records.Add(&history[i])
	}
	return records
}

// Add counts a take, while the records are being found.
func (r Records) Add(s *Summary) {
	if !s.Ranked() {
		return
	}
	key := s.Contest().anyChart()
	i := slices.IndexFunc(r[key], func(best *Summary) bool { return best.Contest() == s.Contest() })
	switch {
	case i < 0:
		r[key] = append(r[key], s)
	case s.outranks(r[key][i]):
		r[key][i] = s
	}
}

// Of returns the record of a contest. Where a song needs no added notes, its chart as written is the
// same chart, and so has the same best.
func (r Records) Of(c Contest) (record Record) {
	for _, s := range r[c.anyChart()] {
		sameStyle := s.AsWritten == c.AsWritten
		switch {
		case s.Chart == c.Chart || c.Chart == 0 && sameStyle:
			if s.outranks(record.Best) {
				record.Best = s
			}
		case sameStyle && s.outranks(record.Earlier):
			record.Earlier = s
		}
	}
	return record
}
