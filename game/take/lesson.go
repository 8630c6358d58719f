package take

import (
	"drumhero/game/chart"
	"drumhero/game/skill"
	"drumhero/tracks"
)

// Lesson returns the lesson that the take is an attempt at: one played by its owner, on drums, with every note.
func (h Header) Lesson() (tracks.Track, bool) {
	if h.Mode != Play || h.Part != chart.Drums || h.Level != chart.Expert || h.FreeFills || h.Guest {
		return tracks.Track{}, false
	}
	return tracks.FindLesson(h.Track)
}

// LessonResult returns how the take went as a lesson. Only a ranked attempt has a result.
func (t *Take) LessonResult() skill.Result {
	lesson, attempted := t.Lesson()
	accuracy := t.Tally.Accuracy()
	switch {
	case !attempted || !t.Ranked():
		return skill.Result{}
	case t.Snapshot == nil && accuracy >= lesson.PassMark:
		return skill.Result{Standing: skill.PassedEarlier}
	case t.Snapshot == nil:
		return skill.Result{}
	}
	p := skill.Performance{Device: skill.Device{Source: t.Source, Pads: t.Pads}, Accuracy: accuracy}
	for _, note := range t.Snapshot.Notes[:t.Snapshot.Asked] {
		p.Notes = append(p.Notes, note.Note)
	}
	for _, e := range t.Events {
		p.Strokes = append(p.Strokes, skill.Stroke{Time: e.Time, Gesture: e.Gesture, Ruling: e.Ruling})
	}
	return skill.Assess(lesson, p)
}
