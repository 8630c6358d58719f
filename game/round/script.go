package round

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/take"
)

// script is input that is known in advance: a take, or autoplay. The zero script is empty.
type script struct {
	events []take.Event
	// span repeats the events for each of its passes.
	span chart.Span
	next int
}

// until yields the events that are due by t, each once.
func (s *script) until(t time.Duration) iter.Seq[take.Event] {
	return func(yield func(take.Event) bool) {
		for len(s.events) > 0 && s.span.HasPass(s.next/len(s.events)) {
			event := s.events[s.next%len(s.events)]
			event.Time += s.span.Shift(s.next / len(s.events))
			if event.Time > t {
				return
			}
			s.next++
			if !yield(event) {
				return
			}
		}
	}
}

// rewound returns the script with none of it read.
func (s *script) rewound() script { return script{events: s.events, span: s.span} }

// Perfect returns the events that play a chart's notes from one time to another exactly as written.
func Perfect(c *chart.Chart, from, to time.Duration) []take.Event {
	var presses, events []take.Event
	for _, n := range c.Notes {
		if n.Time < from || n.Time >= to {
			continue
		}
		press := kit.Strike(n.Lane, n.Open)
		press.Key, press.Velocity = n.Key, n.Velocity
		presses = append(presses, take.Event{Time: n.Time, Gesture: press})
		if c.Keyed {
			release := kit.Gesture{Action: kit.Release, Lane: n.Lane, Key: n.Key}
			events = append(events, take.Event{Time: min(n.Time+max(n.Length, 1), to), Gesture: release})
		}
	}
	// Releases go first, so that a key is up before it is struck again at the same moment.
	events = append(events, presses...)
	slices.SortStableFunc(events, func(a, b take.Event) int { return cmp.Compare(a.Time, b.Time) })
	return events
}
