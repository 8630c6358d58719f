package arrange

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/xmtools/timeline"
)

// stroke is a note with what it takes to choose the levels that ask for it.
type stroke struct {
	chart.Note
	place
	// lead is the loudest of its layers, or nil if it is added.
	lead *hit
	// level is its loudness beside its drum's usual one.
	level float64
	// faint strokes are for Expert alone, and spare ones, such as echoes, for no level.
	faint, spare bool
	// room is the least time that it needs from its limb's other strokes, where that is more than a level gives.
	room time.Duration
	// graces are the grace notes of all its layers.
	graces []timeline.Piece
}

// Levels, beside the usual one, that make a dynamic.
const (
	ghostLevel  = 0.52
	accentLevel = 1.25
	faintLevel  = 0.3
)

// oneMoment is how far apart two sounds may start and still be heard, and played, as one.
const oneMoment = 30 * ms

// newStroke returns a stroke of one hit, timed by another of the same moment.
func newStroke(h *hit, at *hit, lane chart.Lane) *stroke {
	s := &stroke{Note: chart.Note{Time: at.time, Lane: lane}, place: at.place, spare: true}
	s.layer(h)
	return s
}

// layer adds a voice to the stroke.
func (s *stroke) layer(h *hit) {
	s.Pieces = append(s.Pieces, h.piece)
	if s.lead == nil || s.lead.echo && !h.echo || s.lead.echo == h.echo && h.level > s.level {
		s.lead, s.spare = h, h.echo
		s.setLevel(h.level)
	}
	s.Grace, s.graces = max(s.Grace, h.grace), append(s.graces, h.graces...)
}

func (s *stroke) playable() bool { return !s.spare }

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
	passed := make([]*stroke, 0, len(strokes))
	for _, s := range strokes {
		if test(s) {
			passed = append(passed, s)
		}
	}
	return passed
}

// heaviestFirst returns strokes in order of falling weight, and the earlier of equals first.
func heaviestFirst(strokes []*stroke, weight func(*stroke) float64) []*stroke {
	type weighed struct {
		*stroke
		weight float64
	}
	all := make([]weighed, len(strokes))
	for i, s := range strokes {
		all[i] = weighed{s, weight(s)}
	}
	slices.SortStableFunc(all, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	sorted := make([]*stroke, len(all))
	for i := range all {
		sorted[i] = all[i].stroke
	}
	return sorted
}

// tooClose reports whether a time falls short of a gap, by more than the rounding of ticks.
func tooClose(apart, gap time.Duration) bool { return apart.Abs() < gap-ms/2 }
