package notation

import (
	"io"
	"time"

	"drumhero/internal/work"
)

// graceLead is how long a grace note comes before the next.
const graceLead = 25 * time.Millisecond

// WriteMIDI writes the sheet's notes as General MIDI, at their true times: swing and all.
func (s *Sheet) WriteMIDI(w io.Writer, progress work.Progress) error {
	file := MIDIFile{Title: s.Title, Grid: s.Grid}
	for _, n := range s.Chart.Notes {
		for grace := n.Grace; grace > 0 && n.Time >= time.Duration(n.Grace)*graceLead; grace-- {
			file.Strike(n.Time-time.Duration(grace)*graceLead, Key(n.Lane, false), max(n.Velocity/2, 1))
		}
		file.Strike(n.Time, Key(n.Lane, n.Open), n.Velocity)
	}
	return file.Write(w, progress)
}
