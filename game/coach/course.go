package coach

import (
	"slices"

	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/skill"
	"drumhero/game/take"
)

// course returns the lessons that are worth playing on the player's device: a tom fill teaches
// nothing on a kit with no toms, and nor do ghost notes on keys.
func (p Pupil) course() []*library.Entry {
	return slices.DeleteFunc(slices.Clone(p.Library.Lessons), func(e *library.Entry) bool {
		return !p.Device.Suits(e.Bundled)
	})
}

// toLearn returns those of the course's lessons that are not done, or were passed in part on a lesser device.
func (p Pupil) toLearn(records take.Records) []*library.Entry {
	return slices.DeleteFunc(p.course(), func(e *library.Entry) bool {
		return practice.Done(e, records) && !p.canComplete(e, records)
	})
}

// canComplete reports whether a lesson was passed in part, and the device can show a skill that was not tested then.
func (p Pupil) canComplete(lesson *library.Entry, records take.Records) bool {
	best := practice.Best(lesson, records).Best
	if best == nil || practice.StandingOf(lesson, records) != skill.PassedInPart {
		return false
	}
	then := skill.Device{Source: best.Source, Pads: best.Pads}
	for _, s := range lesson.Bundled.Skills {
		if then.Lacks(s) != skill.NoLack && p.Device.Lacks(s) == skill.NoLack {
			return true
		}
	}
	return false
}

// nextLesson returns the first that there is to learn, or nil.
func (p Pupil) nextLesson(records take.Records) *library.Entry {
	lessons := p.toLearn(records)
	if len(lessons) == 0 {
		return nil
	}
	return lessons[0]
}

// passedOver returns the lesson just before another, if it is not done and the device cannot show it. Otherwise it is nil.
func (p Pupil) passedOver(lesson *library.Entry, records take.Records) *library.Entry {
	i := slices.Index(p.Library.Lessons, lesson)
	if i < 1 {
		return nil
	}
	before := p.Library.Lessons[i-1]
	if practice.Done(before, records) || p.Device.Suits(before.Bundled) {
		return nil
	}
	return before
}
