package practice

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/round"
	"drumhero/game/skill"
	"drumhero/game/take"
	"drumhero/tracks"
)

// LessonLevel is the one that lessons are played at: every note.
const LessonLevel = chart.Expert

// IsLesson reports whether a track is one of the bundled lessons.
func IsLesson(track string) bool {
	_, ok := tracks.FindLesson(track)
	return ok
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

// StandingOf returns how far the player has come in a lesson. Any other entry is not passed.
func StandingOf(e *library.Entry, records take.Records) (standing skill.Standing) {
	if !e.IsLesson() {
		return skill.NotPassed
	}
	record := Best(e, records)
	if record.Best != nil {
		standing = record.Best.Result.Standing
	}
	if record.Earlier != nil {
		standing = max(standing, min(record.Earlier.Result.Standing, skill.PassedEarlier))
	}
	return standing
}

// Done reports whether the player may move on from a lesson: it is passed, it was passed
// under earlier rules, or it is passed as far as their device can show.
func Done(e *library.Entry, records take.Records) bool {
	return StandingOf(e, records) > skill.NotPassed
}

// NextLesson returns the first of the course's lessons that is not done and that suits a device, or nil.
func NextLesson(lessons []*library.Entry, records take.Records, device skill.Device) *library.Entry {
	i := slices.IndexFunc(lessons, func(e *library.Entry) bool { return !Done(e, records) && device.Suits(e.Bundled) })
	if i < 0 {
		return nil
	}
	return lessons[i]
}

// Attempt is a take of a lesson.
type Attempt struct {
	// Next is the lesson that follows, and nil after the last.
	Lesson, Next *tracks.Track
	skill.Result
}

// AttemptOf returns how a take went as a lesson, or false if it was no attempt at one.
func AttemptOf(t *take.Take) (Attempt, bool) {
	lesson, attempted := t.Lesson()
	if !attempted {
		return Attempt{}, false
	}
	attempt := Attempt{Lesson: &lesson, Result: t.LessonResult()}
	course := tracks.Lessons()
	next := 1 + slices.IndexFunc(course, func(other tracks.Track) bool { return other.Name == lesson.Name })
	if next < len(course) {
		attempt.Next = &course[next]
	}
	return attempt, true
}

// JudgesOpen reports whether a track is a lesson in opening the hi-hat, and the pads have one that opens.
func JudgesOpen(track string, pads chart.Lanes) bool {
	lesson, _ := tracks.FindLesson(track)
	return lesson.Tests(tracks.Open) && (pads == 0 || pads.Has(chart.Pedal))
}

// LessonRules returns a round under the rules that its lesson needs, whatever the player has chosen for songs.
func LessonRules(c round.Config) round.Config {
	lesson, ok := c.Song.Lesson()
	if !ok {
		return c
	}
	c.FreeFills = false
	c.Seats = slices.Clone(c.Seats)
	for i := range c.Seats {
		options := &c.Seats[i].Options
		options.AsWritten = false
		c.JudgeOpen = c.JudgeOpen || JudgesOpen(lesson.Name, options.Pads)
	}
	if lesson.Tests(tracks.Silence) {
		c.Click = round.Click{When: round.Always}
	}
	return c
}

// Phase is one of the three ways in which a lesson is gone through, in turn.
type Phase uint8

// The phases.
const (
	// AtTempo is the whole lesson as it is marked, and so is any round that is no lesson.
	AtTempo Phase = iota
	// Listening has the game play the phrase that holds the lesson's pattern.
	Listening
	// Slowly is the whole lesson at a slower speed, with a click and the part played softly beside the player.
	Slowly
)

// Next returns the phase that follows.
func (p Phase) Next() Phase {
	if p == Listening {
		return Slowly
	}
	return AtTempo
}

// Config turns a round of a whole lesson, for one seat, into the phase's round.
func (p Phase) Config(c round.Config) round.Config {
	const (
		phrase = 4
		speed  = 0.75
		guide  = 0.45
	)
	lesson, ok := c.Song.Lesson()
	if !ok || p == AtTempo {
		return c
	}
	bars := BarsOf(c.Song)
	if p == Slowly {
		whole := Spot{First: 1, Last: bars.Count(), Speed: speed}
		return Plan{Spot: whole, Aids: Aids{ClickBars: 1, Guide: guide}}.Config(c, bars)
	}
	first := 1 + (lesson.Shown[0]-1)/phrase*phrase
	c.Span.From, c.Span.To = bars.Times(Spot{First: first, Last: min(first+phrase-1, bars.Count())})
	c.Seats = []round.Seat{{Options: c.Seats[0].Options, Autoplay: true}}
	return c
}
