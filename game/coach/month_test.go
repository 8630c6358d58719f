package coach_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/coach"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/setlist"
	"drumhero/game/skill"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/tracks"
)

// A drummer says how late a note is played on a day, or that it is missed. strain is the level, scaled by the speed.
type drummer func(dice *rand.Rand, day int, lane chart.Lane, strain float64) (offset time.Duration, missed bool)

func spread(dice *rand.Rand, ms float64) time.Duration {
	return time.Duration(dice.NormFloat64() * ms * 1e6)
}

func improving(dice *rand.Rand, day int, _ chart.Lane, strain float64) (time.Duration, bool) {
	return spread(dice, max(30+4*strain-float64(day), 10)), false
}

func stuckOnTheKick(dice *rand.Rand, _ int, lane chart.Lane, _ float64) (time.Duration, bool) {
	return spread(dice, 15), lane == chart.Kick && dice.Float64() < 0.5
}

func rushing(dice *rand.Rand, _ int, _ chart.Lane, _ float64) (time.Duration, bool) {
	return spread(dice, 12) - 28*time.Millisecond, false
}

// play returns a take of an item as a rock beat, in which a song's bars 9 to 12 are harder than the rest.
func play(d drummer, dice *rand.Rand, day int, item setlist.Item, at time.Time) *take.Take {
	const bars, bar = 32, 2 * time.Second
	t := &take.Take{Header: item.Header()}
	t.ID, t.Started, t.Finished = take.NewID(at), at, true
	t.Level, t.Speed, t.To, t.Passes = item.LevelFor(chart.Easy), item.Speed, bars*bar, 1
	for i := range bars + 1 {
		t.Bars = append(t.Bars, time.Duration(i)*bar)
	}
	if item.First > 0 {
		t.Mode, t.From, t.To, t.Passes = take.Practice, t.Bars[item.First-1], t.Bars[item.Last], item.Passes
	}
	_, isLesson := tracks.FindLesson(item.Track)
	for beat := t.From; beat < t.To; beat += bar / 4 {
		for _, lane := range []chart.Lane{chart.HiHat, []chart.Lane{chart.Kick, chart.Snare}[beat/(bar/4)%2]} {
			offset, missed := d(dice, day, lane, float64(t.Level)*t.Speed)
			hard := !isLesson && t.Mode == take.Play && beat >= 8*bar && beat < 12*bar
			v := judge.Verdict{Time: beat, Lane: lane, Offset: offset, Grade: judge.Standard.Windows().Grade(offset)}
			if missed || !v.Grade.Hit() || hard && dice.Float64() < 0.3 {
				v.Grade = judge.Miss
			}
			t.Verdicts = append(t.Verdicts, v)
			t.Tally.Add(v.Grade)
		}
	}
	return t
}

// month returns the list of each of thirty days, all of which the drummer plays through.
func month(t *testing.T, d drummer) []coach.Day { return monthOn(t, d, skill.Device{}) }

func monthOn(t *testing.T, d drummer, device skill.Device) (days []coach.Day) {
	takes, dice := map[string]*take.Take{}, rand.New(rand.NewPCG(1, 2))
	pupil := coach.Pupil{
		Library: library.Open(store.Memory()).Snapshot(),
		Load:    func(id string) (*take.Take, error) { return takes[id], nil },
		Device:  device,
	}
	for number := range 30 {
		pupil.Now = time.Date(2027, 3, 1+number, 18, 0, 0, 0, time.UTC)
		day := pupil.Today()
		if day.Length < 8*time.Minute || day.Length > 13*time.Minute {
			t.Errorf("day %d lasts %v", number, day.Length)
		}
		for i, item := range day.Items {
			if number%7 == 1 {
				t.Logf("day %d: %s (%s): %s", number, item.Title, item.Facts(), item.Note)
			}
			if item.Note == "" {
				t.Errorf("day %d gives no reason for %s", number, item.Title)
			}
			played := play(d, dice, number, item, pupil.Now.Add(time.Duration(i+1)*time.Minute))
			played.Source, played.Pads = device.Source, device.Pads
			summary := played.Summary()
			summary.Result = passOf(&summary)
			takes[played.ID], pupil.History = played, append(pupil.History, summary)
		}
		check.Same(t, slices.IndexFunc(day.Marks(pupil.History, pupil.Load), unplayed), -1)
		days = append(days, day)
	}
	return days
}

func unplayed(m setlist.Mark) bool { return !m.Played }

// passOf passes a lesson on its accuracy, and on the kick if it is about that.
func passOf(s *take.Summary) skill.Result {
	lesson, ok := tracks.FindLesson(s.Track)
	weakKick := ok && skill.Drums(lesson).Has(chart.Kick) && s.Drums[chart.Kick].Tally().Accuracy() < 0.75
	if !ok || !s.Ranked() || s.Tally.Accuracy() < lesson.PassMark || weakKick {
		return skill.Result{}
	}
	return skill.Result{Standing: skill.Passed}
}

// given returns the items of some days whose notes hold some words.
func given(days []coach.Day, words string) (items []setlist.Item) {
	for _, day := range days {
		for _, item := range day.Items {
			if strings.Contains(item.Note, words) {
				items = append(items, item)
			}
		}
	}
	return items
}

func TestAnImprovingPupilMovesThroughTheCourseAndUpTheLevels(t *testing.T) {
	days := month(t, improving)
	lessons := slices.CompactFunc(given(days, "Your next lesson"), func(a, b setlist.Item) bool { return a.Song == b.Song })
	songs := given(days, "just above")
	if len(lessons) < 15 || *songs[0].Level > chart.Medium || *songs[len(songs)-1].Level < chart.Hard {
		t.Errorf("%d lessons, and songs from %v to %v", len(lessons), songs[0].Level, songs[len(songs)-1].Level)
	}
	check.Same(t, len(given(days, "on the rest"))+len(given(days, "rushing")), 0)
	weak := given(days, "weakest bars")
	if len(weak) < 5 || slices.ContainsFunc(weak, func(i setlist.Item) bool { return i.First > 12 || i.Last < 9 }) {
		t.Errorf("the weak bars are %v, want some of 9 to 12", weak)
	}
	if len(given(days, "due again")) == 0 {
		t.Error("bars that went well never came back")
	}
}

func TestAPupilStuckOnTheKickGetsSlowKickLessonsAndNoHarderSongs(t *testing.T) {
	days := month(t, stuckOnTheKick)
	remedies := given(days, "on the kick")
	check.Same(t, len(remedies), 29)
	for _, item := range remedies {
		lesson, _ := tracks.FindLesson(item.Track)
		check.Same(t, fmt.Sprint(skill.Drums(lesson).Has(chart.Kick), item.Speed), "true 0.8")
	}
	for _, item := range given(days[20:], "song") {
		if *item.Level > chart.Medium {
			t.Errorf("%s is on %v", item.Title, item.Level)
		}
	}
	check.Same(t, len(given(days, "rushing")), 0)
}

func TestAPupilWhoRushesGetsTheClick(t *testing.T) {
	days := month(t, rushing)
	remedies := given(days, "rushing by 2")
	check.Same(t, len(remedies), 29)
	check.Same(t, slices.ContainsFunc(remedies, func(i setlist.Item) bool { return !i.Click }), false)
	check.Same(t, len(given(days, "on the rest")), 0)
}

func TestTodayOffersOnlyLessonsThatTheDeviceCanShow(t *testing.T) {
	threePads := skill.Device{Pads: chart.Lanes(0).With(chart.Kick).With(chart.Snare).With(chart.HiHat)}
	days := monthOn(t, improving, threePads)
	for _, item := range given(days, "") {
		lesson, isLesson := tracks.FindLesson(item.Track)
		if isLesson && !threePads.Suits(&lesson) {
			t.Errorf("three pads are given %s", item.Title)
		}
	}
	if len(given(days, "is left out")) == 0 {
		t.Error("no day says that a lesson was left out")
	}
}

func TestALessonPassedInPartOnKeysReturnsWithAKit(t *testing.T) {
	pupil := coach.Pupil{Library: library.Open(store.Memory()).Snapshot(), Device: skill.Device{Source: kit.Keyboard}}
	for _, e := range pupil.Library.Lessons {
		header := take.Header{Song: e.ID, Track: e.Track, Level: chart.Expert, Speed: 1, Passes: 1, Finished: true}
		header.Source, header.Tally = kit.Keyboard, judge.Tally{Perfect: 9}
		result := skill.Result{Standing: skill.Passed}
		if e.Track == "ghost-notes" {
			result.Standing = skill.PassedInPart
		}
		pupil.History = append(pupil.History, take.Summary{Header: header, Result: result})
	}
	pupil.Now = time.Date(2027, 3, 1, 18, 0, 0, 0, time.UTC)
	check.Same(t, len(given([]coach.Day{pupil.Today()}, "in part")), 0)
	pupil.Device = skill.Device{}
	check.Same(t, given([]coach.Day{pupil.Today()}, "in part")[0].Track, "ghost-notes")
}

func TestALessonThatWasFailedOnItsSkillSaysSo(t *testing.T) {
	pupil := coach.Pupil{Library: library.Open(store.Memory()).Snapshot(), Now: time.Now()}
	first := pupil.Library.Lessons[0]
	try := take.Summary{Header: take.Header{
		Song: first.ID, Track: first.Track, Level: chart.Expert, Speed: 1, Passes: 1, Finished: true,
		Tally: judge.Tally{Perfect: 9},
	}}
	try.Result.Scores[0] = skill.Score{Tested: true, Value: 0.25}
	pupil.History = []take.Summary{try}
	check.Same(t, len(given([]coach.Day{pupil.Today()}, first.Bundled.Skills[0].Name+": you had 25%")), 1)
}

func BenchmarkTodayInAFullLibrary(b *testing.B) {
	songs := *library.Open(store.Memory()).Snapshot()
	for i := range 50_000 {
		e := *songs.Songs[0]
		e.ID = fmt.Sprint(i)
		songs.Songs = append(songs.Songs, &e)
	}
	pupil, dice := coach.Pupil{Library: &songs, Now: time.Now()}, rand.New(rand.NewPCG(1, 2))
	played := play(improving, dice, 0, setlist.Item{Song: "49999", Speed: 1}, pupil.Now)
	pupil.History = slices.Repeat([]take.Summary{played.Summary()}, 10_000)
	pupil.Load = func(string) (*take.Take, error) { return played, nil }
	for b.Loop() {
		pupil.Today()
	}
}
