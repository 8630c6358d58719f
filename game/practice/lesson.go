package practice

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/take"
	"drumhero/tracks"
)

// LessonLevel is the one that lessons are played at: every note.
const LessonLevel = chart.Expert

// IsLesson reports whether a track is one of the bundled lessons.
func IsLesson(track string) bool {
	bundled, ok := tracks.Find(track)
	return ok && bundled.Kind == tracks.Lesson
}

// LevelFor returns the level at which a track is played by one who has chosen a level for songs.
func LevelFor(track string, chosen chart.Level) chart.Level {
	if IsLesson(track) {
		return LessonLevel
	}
	return chosen
}

// Best returns the record of a lesson.
func Best(lesson *library.Entry, records take.Records) take.Record {
	return records.Of(lesson.Contest(LessonLevel, take.Style{}))
}

// Passed reports whether an entry is a lesson whose pass mark has been reached.
func Passed(e *library.Entry, records take.Records) bool {
	return e.IsLesson() && Best(e, records).Accuracy() >= e.Bundled.PassMark
}

// PassedEarlier reports whether a lesson's pass mark was reached on a chart that it no longer has.
func PassedEarlier(e *library.Entry, records take.Records) bool {
	earlier := Best(e, records).Earlier
	return e.IsLesson() && earlier != nil && earlier.Tally.Accuracy() >= e.Bundled.PassMark
}

// Attempt is a take of a lesson.
type Attempt struct {
	// Next is the lesson that follows, and nil after the last.
	Lesson, Next *tracks.Track
	Passed       bool
}

// AttemptOf returns how a take went as a lesson, or false if it was no attempt at one.
func AttemptOf(h take.Header) (Attempt, bool) {
	isSong := func(t tracks.Track) bool { return t.Kind != tracks.Lesson }
	lessons := slices.DeleteFunc(slices.Clone(tracks.All()), isSong)
	i := slices.IndexFunc(lessons, func(t tracks.Track) bool { return t.Name == h.Track })
	if i < 0 || h.Mode != take.Play || h.Part != chart.Drums || h.Level != LessonLevel || h.FreeFills || h.Guest {
		return Attempt{}, false
	}
	attempt := Attempt{Lesson: &lessons[i], Passed: h.Ranked() && h.Tally.Accuracy() >= lessons[i].PassMark}
	if i+1 < len(lessons) {
		attempt.Next = &lessons[i+1]
	}
	return attempt, true
}
