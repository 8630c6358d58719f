package song

import (
	"time"

	"drumhero/game/arrange"
	"drumhero/game/chart"
	"drumhero/tracks"
	"drumhero/xmtools/timeline"
)

// This file tells the arranger what a lesson's score says, so that nothing about a lesson is guessed or corrected.

// Lesson returns the bundled lesson that the song is, if it is one.
func (s *Song) Lesson() (tracks.Track, bool) { return tracks.FindLesson(s.Track) }

// nameDrums gives each of a lesson's drums its General MIDI note, as a MIDI song's have.
func nameDrums(seq *timeline.Song) {
	for i := range seq.Instruments {
		in := &seq.Instruments[i]
		in.Drum = timeline.Key(tracks.DrumKey(in.Name))
	}
}

// stateLesson gives a source a lesson's own drums, bars and sticking.
func (s *Song) stateLesson(source *arrange.Source, lesson tracks.Track) {
	source.KnownDrums = true
	source.Grid = lessonGrid(s.Seq, lesson)
	source.Sticking = func(at time.Duration) chart.Hand {
		switch lesson.Sticking[lesson.StepAt(at)] {
		case 'R':
			return chart.RightHand
		case 'L':
			return chart.LeftHand
		}
		return chart.EitherHand
	}
}

func lessonGrid(seq *timeline.Song, lesson tracks.Track) *chart.Grid {
	grid := &chart.Grid{BPM: lesson.BPM, Meter: lesson.Beats, Swing: 0.5, SwingUnit: 2}
	if lesson.Steps == 3 {
		grid.Swing = 2.0 / 3
	}
	for i, row := range seq.Rows {
		if i%(lesson.Beats*lesson.Steps) == 0 {
			grid.Bars = append(grid.Bars, chart.Bar{First: len(grid.Beats), Beats: lesson.Beats, Eighths: lesson.Eighths})
		}
		if i%lesson.Steps == 0 {
			grid.Beats = append(grid.Beats, seq.Times[row.Start])
		}
		grid.RowTimes = append(grid.RowTimes, seq.Times[row.Start])
	}
	grid.Beats = append(grid.Beats, seq.Duration())
	grid.RowTimes = append(grid.RowTimes, seq.Duration())
	first := 0
	for _, s := range lesson.Sections {
		grid.Sections = append(grid.Sections, chart.Section{Name: s.Name, First: first, Bars: s.Bars, Silent: s.Silent})
		first += s.Bars
	}
	return grid
}
