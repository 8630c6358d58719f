package export

import (
	"drumhero/game/chart"
	"drumhero/game/notation"
	"drumhero/game/song"
)

// SheetOf returns the sheet music of one of a song's drum charts, with the teacher's words if it is a lesson.
func SheetOf(s *song.Song, c *chart.Chart) *notation.Sheet {
	sheet := notation.Transcribe(s.Title, c, s.Grid())
	lesson, _ := s.Lesson()
	sheet.Teaching = lesson.Teaching
	return sheet
}
