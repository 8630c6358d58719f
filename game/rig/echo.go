package rig

import (
	"sync"
	"time"

	"drumhero/game/midi"
)

// echoWindow covers a USB frame and a chord on a five-pin cable, which takes 1 ms a note.
const echoWindow = 6 * time.Millisecond

// echoes detects a kit whose notes arrive twice, as through USB and a MIDI interface, or two ports of one module. Two
// players may now and then strike one note equally hard at one moment, but a doubled kit always does.
type echoes struct {
	mu     sync.Mutex
	recent [16]struct {
		from    *link
		message midi.Message
		at      time.Time
	}
	next int
}

// repeats reports whether a note-on is one that another port has just delivered.
func (e *echoes) repeats(from *link, m midi.Message, at time.Time) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	from.notes++
	for _, first := range e.recent {
		if first.from != nil && first.from != from && first.message == m && at.Sub(first.at).Abs() <= echoWindow {
			from.twins++
			first.from.twins++
			if from.mostlyTwins() || first.from.mostlyTwins() {
				return true
			}
			break
		}
	}
	slot := &e.recent[e.next%len(e.recent)]
	slot.from, slot.message, slot.at = from, m, at
	e.next++
	return false
}

func (l *link) mostlyTwins() bool { return 2*l.twins > l.notes }
