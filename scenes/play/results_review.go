package play

import (
	"cmp"
	"strings"
	"time"

	"drumhero/game/stats"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A review is a take with all that the results show of it, worked out once.
type review struct {
	*take.Take
	// fresh reports that it has just been played.
	fresh bool
	// merit earns the stars. It is the accuracy, or else the score on a lesson's skill that fell short.
	merit    float64
	spread   stats.Spread
	standing stats.Standing
	drums    []stats.DrumResult

	dynamics    float64
	hasDynamics bool
	advice      []stats.Advice
	adviceTitle string
	// offset is a steady one that the player is offered to correct, or zero.
	offset    time.Duration
	corrected bool

	// weakest counts if practice, the label of its button, is not empty.
	weakest  stats.Stretch
	practice string
	// stretch names the bars and passes of a take that was not of the whole song once.
	stretch string
	// headline and detail say what to do next. nextLesson is a track, once this one's lesson is passed.
	headline, detail, nextLesson string
	mood                         ui.Color
}

func newReview(t *take.Take, fresh bool) *review {
	r := &review{Take: t, fresh: fresh, mood: ui.White, merit: t.Tally.Accuracy()}
	r.drums, r.advice, r.stretch = stats.ByDrum(t), stats.Advise(t), stats.Extent(t)
	r.spread, _ = stats.Timing(t.Verdicts)
	r.dynamics, r.hasDynamics = stats.Dynamics(t.Verdicts)
	if len(r.advice) > 0 {
		brief := r.advice[0].Brief
		r.adviceTitle = strings.ToUpper(brief[:1]) + brief[1:]
	}
	if fresh {
		r.offset, _ = stats.SteadyOffset(t)
	}
	weakest, found := stats.Weakest(t)
	switch tally := t.Tally; {
	case t.Mode == take.Jam:
		r.headline, r.detail = "The jam is kept", "Hear it again, or save it as a file."
	case t.Mode == take.Autoplay:
		r.headline, r.detail = "That was autoplay", "It never counts as a best score, or toward your progress."
	case tally.Notes() == 0:
		r.headline, r.detail = "No note came up", "The take ended before its first note."
	case t.Empty():
		r.headline, r.detail = "No stroke was heard", "Nothing was saved. If you were playing, see Settings > Controls."
	case tally.Hits() == 0:
		r.headline, r.detail = "No stroke met a note", "Try it slower in Practice, or calibrate in Settings."
	case found:
		r.weakest, r.practice = weakest, "Practice "+weakest.Label()
		r.headline, r.detail = weakest.Headline(), weakest.Detail()
	case t.Mode == take.Play && !t.Finished:
		r.headline, r.detail = "You stopped before the end", "The take is kept, and counts toward your progress."
	case tally.Accuracy() == 1:
		r.headline, r.detail, r.mood = "Every note was perfect", stats.Additions(t), ui.Green
	default:
		r.headline, r.detail = "No bars stand out as weaker", stats.Counts(r.Tally)
	}
	r.markLesson()
	return r
}

// compare sets the take beside the history, off the frame.
func (r *review) compare(a *shell.App) {
	header := r.Header
	a.Go(func() {
		standing := stats.Compare(a.History.SummariesOf(cmp.Or(header.Player, a.PlayerName())), header)
		a.Later(func() { r.standing = standing })
	})
}
