package take

import (
	"fmt"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
)

// Fits returns an error if the song has been edited since the take, so that its length
// has changed and most of the take's notes have moved. The strokes would then land anywhere.
func (t *Take) Fits(s *song.Song) error {
	if len(t.Bars) == 0 || (t.Bars[len(t.Bars)-1]-s.Seq.Duration()).Abs() <= sameTime {
		return nil
	}
	now := s.Chart(chart.Options{Part: t.Part, Level: chart.Expert, Keyed: t.Keyed})
	has := func(notes []chart.Note, at time.Duration) bool {
		return nearestNote(notes, at, sameTime, func(int) bool { return true }) >= 0
	}
	judged, moved := t.judgedNotes(), 0
	for _, note := range judged {
		if !has(now.Notes, note.Time) && !has(now.LeftOut, note.Time) {
			moved++
		}
	}
	if 2*moved > len(judged) {
		return fmt.Errorf("the notes of %q have moved since this take: use the version that it was played on", s.Title)
	}
	return nil
}
