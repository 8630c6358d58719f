package play

import (
	"fmt"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/practice"
	"drumhero/game/skill"
	"drumhero/game/song"
	"drumhero/game/stats"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// Learn goes through a lesson: it is played to the player, then slowly with them, and then at tempo.
func Learn(a *shell.App, s *song.Song, _ chart.Level) {
	Start(a, LessonSetup(a, s, practice.Listening))
}

// Slowly is Learn from its second phase.
func Slowly(a *shell.App, s *song.Song, _ chart.Level) { Start(a, LessonSetup(a, s, practice.Slowly)) }

// LessonSetup returns the round of one phase of a lesson. Each phase but the last leads to the next.
func LessonSetup(a *shell.App, s *song.Song, phase practice.Phase) Setup {
	setup := NewSetup(a, s, a.Seat(chart.Drums, practice.LessonLevel))
	setup.Config, setup.phase = phase.Config(setup.Config), phase
	return setup
}

// phaseWords name each phase before the last, and the way on from it.
var phaseWords = [...]struct{ name, skip string }{
	practice.Listening: {"Listen first", "Go on: play it slowly"},
	practice.Slowly:    {"Now play along", "Go on: play it at tempo"},
}

// nextPhase ends a phase of a lesson, and starts the one that follows.
func (p *Screen) nextPhase(a *shell.App) {
	next := p.setup
	next.phase = p.setup.phase.Next()
	next.Config = LessonSetup(a, p.setup.Song, next.phase).Config
	p.Restart(a, next)
}

// drawTeaching cuts a lesson's words from the top of area, while there is time to read them.
func (p *Screen) drawTeaching(u *ui.UI, area *ui.Rect) {
	if p.setup.phase != practice.Listening {
		return
	}
	lesson, _ := p.setup.Song.Lesson()
	column := *area
	area.CutTop(u.Paragraph(column.CutLeft(320), lesson.Teaching, ui.Body))
}

// markLesson says whether a lesson was passed, if the take was an attempt at one.
func (r *review) markLesson() {
	attempt, ok := practice.AttemptOf(r.Take)
	if !ok || r.Empty() {
		return
	}
	lesson := attempt.Lesson
	r.headline, r.detail, r.mood = "Not yet: the pass mark is "+percent(lesson.PassMark), stats.Counts(r.Tally), ui.White
	if !r.Ranked() {
		r.headline = "To pass, play it once to the end with " + percent(lesson.PassMark)
		return
	}
	for i, tested := range lesson.Skills {
		score := attempt.Scores[i]
		if score.Short(tested) && score.Value < r.merit {
			r.merit = score.Value
			r.headline = fmt.Sprintf("Not yet: the skill needs %s", percent(tested.Mark))
			r.detail = fmt.Sprintf("%s: %s. %s", tested.Name, percent(score.Value), stats.Counts(r.Tally))
		}
	}
	if attempt.Standing == skill.NotPassed {
		return
	}
	r.headline, r.detail, r.mood = "Lesson passed", "That was the last lesson.", ui.Green
	if attempt.Next != nil {
		r.detail, r.nextLesson = "Next: "+attempt.Next.Title+".", attempt.Next.Name
	}
	switch attempt.Standing {
	case skill.PassedInPart:
		r.headline, r.detail, r.mood = "Passed in part", "This device cannot show all of the skill. "+r.detail, ui.Blue
	case skill.PassedEarlier:
		r.headline, r.detail, r.mood = "An older pass", "It was marked on accuracy alone. "+r.detail, ui.Blue
	default:
		r.detail = fmt.Sprintf("%s: %s. %s", lesson.Skills[0].Name, percent(attempt.Scores[0].Value), r.detail)
	}
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*judge.RoundDown(share, 0)) }
