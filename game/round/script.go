package round

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/take"
)

// script is input that is known in advance: a take, or autoplay. It is read like a tape.
type script struct {
	events []take.Event
	// span repeats the events for each of its passes.
	span chart.Span
	next int
}

// until returns the next event if it is due by t.
func (s *script) until(t time.Duration) (take.Event, bool) {
	if len(s.events) == 0 || !s.span.HasPass(s.next/len(s.events)) {
		return take.Event{}, false
	}
	event := s.events[s.next%len(s.events)]
	if event.Time += time.Duration(s.next/len(s.events)) * s.span.Period(); event.Time > t {
		return take.Event{}, false
	}
	s.next++
	return event, true
}

// Perfect returns the events that play a chart's notes from one time to another exactly as written.
func Perfect(c *chart.Chart, from, to time.Duration) []take.Event {
	var presses, events []take.Event
	for _, n := range c.Notes {
		if n.Time < from || n.Time >= to {
			continue
		}
		press := kit.Gesture{Action: kit.Press, Lane: n.Lane, Open: n.Open, Key: n.Key, Velocity: n.Velocity}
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
