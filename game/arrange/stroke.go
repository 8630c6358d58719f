package arrange

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
)

// stroke is a note with what it takes to choose the levels that ask for it.
type stroke struct {
	chart.Note
	place
	// lead is the loudest of its layers, and level the stroke's loudness beside its drum's usual one.
	lead  *hit
	level float64
	// faint strokes are for Expert alone, and optional ones for no level.
	faint, optional bool
	// room is the least time that it needs from its limb's other strokes, where that is more than a level gives.
	room time.Duration
}

// Levels, beside the usual one, that make a dynamic.
const (
	ghostLevel  = 0.52
	accentLevel = 1.25
	faintLevel  = 0.3
)

// oneMoment is how far apart two sounds may start and still be heard, and played, as one.
const oneMoment = 30 * ms

func (a *Arrangement) newStroke(h *hit, at *hit, lane chart.Lane) *stroke {
	s := &stroke{Note: chart.Note{Time: at.time, Lane: lane}, place: a.placeOf(at.time), optional: true}
	s.layer(h)
	return s
}

// layer adds a voice to the stroke.
func (s *stroke) layer(h *hit) {
	s.Pieces = append(s.Pieces, h.piece)
	if s.lead == nil || s.lead.echo && !h.echo || s.lead.echo == h.echo && h.level > s.level {
		s.lead, s.optional = h, h.echo
		s.setLevel(h.level)
	}
}

func (s *stroke) setLevel(level float64) {
	const softest = 12
	s.level, s.faint = level, level < faintLevel
	s.Velocity = uint8(min(max(math.Round(chart.PlainVelocity*level), softest), 127))
	switch {
	case level <= ghostLevel:
		s.Dynamic = chart.Ghost
	case level >= accentLevel:
		s.Dynamic = chart.Accent
	default:
		s.Dynamic = chart.Plain
	}
}

// moments splits hits, which are in order, into those that are struck together.
func moments(hits []hit) iter.Seq[[]hit] {
	return func(yield func([]hit) bool) {
		for rest := hits; len(rest) > 0; {
			end := 1
			for end < len(rest) && rest[end].time-rest[0].time <= oneMoment {
				end++
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func sameBar(a, b *stroke) bool  { return a.bar == b.bar }
func sameTime(a, b *stroke) bool { return a.Time == b.Time }

func sortStrokes(strokes []*stroke) {
	slices.SortStableFunc(strokes, func(a, b *stroke) int { return byTime(a.Note, b.Note) })
}

// where returns the strokes that pass a test.
func where(strokes []*stroke, test func(*stroke) bool) []*stroke {
	return slices.DeleteFunc(slices.Clone(strokes), func(s *stroke) bool { return !test(s) })
}

// heaviestFirst returns strokes in order of falling weight, and the earlier of equals first.
func heaviestFirst(strokes []*stroke, weight func(*stroke) float64) []*stroke {
	sorted := slices.Clone(strokes)
	slices.SortStableFunc(sorted, func(a, b *stroke) int { return cmp.Compare(weight(b), weight(a)) })
	return sorted
}

// tooClose reports whether a time falls short of a gap, by more than the rounding of ticks.
func tooClose(apart, gap time.Duration) bool { return apart.Abs() < gap-ms/2 }

// setNotes charts the asked strokes, and leaves out the rest of all. A stroke that no level asks
// for is not offered close to a note on its lane or key, whose late or early strokes it would take.
func setNotes(c *chart.Chart, all, expert, asked []*stroke) {
	const crowding = 100 * ms
	isAsked, isExpert := setOf(asked), setOf(expert)
	for _, s := range all {
		if isAsked[s] {
			c.Notes = append(c.Notes, s.Note)
			continue
		}
		crowded := false
		if !isExpert[s] {
			first, _ := slices.BinarySearchFunc(asked, s.Time-crowding, func(s *stroke, t time.Duration) int { return cmp.Compare(s.Time, t) })
			for _, near := range asked[first:] {
				if near.Time >= s.Time+crowding {
					break
				}
				crowded = crowded || c.Keyed && near.Key == s.Key || !c.Keyed && near.Lane == s.Lane
			}
		}
		if !crowded {
			c.LeftOut = append(c.LeftOut, s.Note)
		}
	}
}

func setOf(strokes []*stroke) map[*stroke]bool {
	set := make(map[*stroke]bool, len(strokes))
	for _, s := range strokes {
		set[s] = true
	}
	return set
}
