package practice

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/round"
	"drumhero/game/skill"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/tracks"
)

const ms = time.Millisecond

// A habit changes a note into what a pupil plays for it. It returns false to leave the note out.
type habit func(n *chart.Note) (played bool)

func asWritten(*chart.Note) bool { return true }

func openLesson(t *testing.T, name string) *song.Song {
	t.Helper()
	s, err := library.OpenUncorrected(nil, name, nil)
	check.OK(t, err)
	return s
}

// perform plays a lesson as a fair pupil does: 8 ms late with a spread of 16 ms, uneven in force, softer than
// written, and dropping one note in fifty.
func perform(s *song.Song, h habit) *take.Take {
	random := rand.New(rand.NewPCG(1, 2))
	options := chart.Options{Level: LessonLevel}
	events := []take.Event{}
	for _, n := range s.Chart(options).Notes {
		if !h(&n) || random.IntN(50) == 0 {
			continue
		}
		e := take.Event{Gesture: kit.Strike(n.Lane, n.Open)}
		e.Time = n.Time + 8*ms + time.Duration(random.NormFloat64()*float64(16*ms))
		force := 0.85 * float64(n.Velocity) * (1 + 0.08*random.NormFloat64())
		e.Velocity = uint8(min(max(force, 1), 127))
		events = append(events, e)
		for range n.Grace {
			e.Time -= time.Duration(25+random.IntN(20)) * ms
			e.Velocity = uint8(25 + random.IntN(15))
			events = append(events, e)
		}
	}
	slices.SortStableFunc(events, func(a, b take.Event) int { return cmp.Compare(a.Time, b.Time) })
	return round.Score(LessonRules(round.Config{Song: s, Seats: []round.Seat{{Options: options, Script: events}}}), 0)[0]
}

// dodge returns the habit of a pupil who lacks one of a lesson's skills, and plays everything else.
func dodge(lesson tracks.Track, s tracks.Skill) habit {
	return func(n *chart.Note) bool {
		if !skill.About(&lesson, s, n) {
			return true
		}
		switch s.Quality {
		case tracks.Open, tracks.Closed:
			n.Open = !n.Open
		case tracks.Ghost, tracks.Accent:
			n.Velocity = chart.PlainVelocity
		case tracks.Even:
			n.Velocity /= 2
		case tracks.Grace:
			n.Grace = 0
		case tracks.Silence:
			n.Time -= 85 * ms
		default:
			return false
		}
		return true
	}
}

func TestEveryLessonIsPassedWithItsSkillsAndNotWithout(t *testing.T) {
	course := tracks.Lessons()
	if len(course) < 48 {
		t.Errorf("the course has %d lessons", len(course))
	}
	for _, lesson := range course {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			if len(lesson.Skills) == 0 || len(lesson.Skills) > skill.MostSkills {
				t.Fatalf("it has %d skills", len(lesson.Skills))
			}
			s := openLesson(t, lesson.Name)
			played := perform(s, asWritten)
			if result := played.LessonResult(); result.Standing != skill.Passed {
				t.Errorf("played rightly, with accuracy %.2f, it gives %+v", played.Tally.Accuracy(), result)
			}
			for i, tested := range lesson.Skills {
				result := perform(s, dodge(lesson, tested)).LessonResult()
				if result.Standing != skill.NotPassed || !result.Scores[i].Short(tested) {
					t.Errorf("without %q it gives %+v", tested.Name, result)
				}
			}
			checkCard(t, lesson, s)
		})
	}
}

// checkCard wants the bars on a lesson's card to show one of its skills, and every stroke to have a hand.
func checkCard(t *testing.T, lesson tracks.Track, s *song.Song) {
	t.Helper()
	shown := lesson.Tests(tracks.Silence)
	for _, n := range s.Chart(chart.Options{Level: LessonLevel}).Notes {
		if (n.Hand == chart.EitherHand) != n.Lane.Foot() {
			t.Fatalf("the %s at %v has the hand %q", n.Lane, n.Time, n.Hand)
		}
		onCard := slices.Contains(lesson.Shown, 1+s.Grid().BarAt(n.Time))
		shown = shown || onCard && skill.About(&lesson, lesson.Skills[0], &n)
	}
	if !shown {
		t.Errorf("bars %v do not show %q", lesson.Shown, lesson.Skills[0].Name)
	}
}

// These are written without the lessons' own account of their skills.
func TestAPupilsShortCutsDoNotPass(t *testing.T) {
	without := func(lacking func(chart.Lane) bool) habit {
		return func(n *chart.Note) bool { return !lacking(n.Lane) }
	}
	changing := func(change func(n *chart.Note)) habit {
		return func(n *chart.Note) bool {
			change(n)
			return true
		}
	}
	flat := changing(func(n *chart.Note) { n.Velocity = 100 })
	onHiHat := changing(func(n *chart.Note) {
		if n.Lane == chart.Ride {
			n.Lane = chart.HiHat
		}
	})
	noKick := without(func(lane chart.Lane) bool { return lane == chart.Kick })
	for _, c := range []struct {
		lesson string
		habit  habit
	}{
		{"open-hats", changing(func(n *chart.Note) { n.Open = false })},
		{"open-hats", changing(func(n *chart.Note) { n.Open = n.Lane == chart.HiHat })},
		{"ghost-notes", flat},
		{"ghost-notes", changing(func(n *chart.Note) { n.Velocity = 35 })},
		{"accents", flat},
		{"crash-and-ride", onHiHat},
		{"crash-and-ride", without(func(lane chart.Lane) bool { return lane == chart.Crash })},
		{"first-fills", without(chart.Lane.Tom)},
		{"sixteenth-fills", without(chart.Lane.Tom)},
		{"four-on-the-floor", noKick}, {"kick-pairs", noKick}, {"off-beat-kicks", noKick}, {"sixteenth-kicks", noKick},
		{"drags", changing(func(n *chart.Note) { n.Grace = min(n.Grace, 1) })},
	} {
		if result := perform(openLesson(t, c.lesson), c.habit).LessonResult(); result.Standing != skill.NotPassed {
			t.Errorf("%s gives %+v", c.lesson, result)
		}
	}
}

func TestKeysPassALessonInDynamicsOnlyInPart(t *testing.T) {
	played := perform(openLesson(t, "ghost-notes"), asWritten)
	played.Source = kit.Keyboard
	check.Same(t, played.LessonResult(), skill.Result{Standing: skill.PassedInPart})
}

func TestAPassOutlastsAMoreAccurateTakeWithoutTheSkill(t *testing.T) {
	lessons := library.Open(store.Memory()).Snapshot().Lessons
	entry := lessons[slices.IndexFunc(lessons, func(e *library.Entry) bool { return e.Track == "ghost-notes" })]
	s := openLesson(t, entry.Track)
	passed := perform(s, asWritten)
	flat := perform(s, dodge(*entry.Bundled, entry.Bundled.Skills[0]))
	flat.Tally = judge.Tally{Perfect: 100}
	// A take of 0.1.0 has no snapshot.
	old := &take.Take{Header: passed.Header}
	old.Tally = judge.Tally{Perfect: 85, Missed: 15}
	quit := *passed
	quit.Finished = false

	for want, takes := range map[skill.Standing][]*take.Take{
		skill.NotPassed:     {flat, &quit},
		skill.PassedEarlier: {old, flat},
		skill.Passed:        {old, passed, flat},
	} {
		var history []take.Summary
		for _, played := range takes {
			history = append(history, played.Summary())
		}
		check.Same(t, StandingOf(entry, take.RecordsOf(history)), want)
	}
}

func TestALessonIsHeardThenPlayedSlowlyThenAtTempo(t *testing.T) {
	s := openLesson(t, "first-fills")
	whole := round.Config{Song: s, Seats: []round.Seat{{Options: chart.Options{Level: LessonLevel}}}}
	heard := Listening.Config(whole)
	if !heard.Seats[0].Autoplay || heard.Span.From != s.Grid().BarTime(8) || heard.Span.To != s.Grid().BarTime(12) {
		t.Errorf("listening is %+v over %+v", heard.Seats[0], heard.Span)
	}
	slow := Listening.Next().Config(whole)
	if slow.Seats[0].Autoplay || slow.Speed >= 1 || slow.Guide == 0 || slow.Mode != take.Practice || slow.Span.Passes != 1 {
		t.Errorf("the slow phase is %+v", slow)
	}
	check.Same(t, Slowly.Next(), AtTempo)
}
