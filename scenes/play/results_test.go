package play

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/tracks"
)

// perform returns the take of a drummer who is as late as offset says, or who misses where it says false.
func perform(c round.Config, reached time.Duration, offset func(take.Event) (time.Duration, bool)) *take.Take {
	seat := round.Seat{Options: c.Seats[0].Options, Script: []take.Event{}}
	for _, e := range round.Perfect(c.Song.Chart(seat.Options), 0, c.Song.Seq.Duration()) {
		if late, played := offset(e); played && (reached == 0 || e.Time < reached) {
			e.Time += late
			seat.Script = append(seat.Script, e)
		}
	}
	c.Seats = []round.Seat{seat}
	t := round.Score(c, reached)[0]
	t.Device, t.Played = "TD-17", t.Reached
	return t
}

func lateBy(d time.Duration) func(take.Event) (time.Duration, bool) {
	return func(take.Event) (time.Duration, bool) { return d, true }
}

// rushing plays loosely, and falls apart between two times.
func rushing(from, to time.Duration) func(take.Event) (time.Duration, bool) {
	dice := rand.New(rand.NewPCG(1, 2))
	return func(e take.Event) (time.Duration, bool) {
		ms, misses := dice.NormFloat64()*10-3, 0.01
		if e.Lane == chart.Kick {
			ms -= 10
		}
		if e.Time >= from && e.Time < to {
			ms, misses = 2*ms-30, 0.25
		}
		return time.Duration(ms * float64(time.Millisecond)), dice.Float64() > misses
	}
}

// showResults saves takes and opens their results, as the end of a round does.
func showResults(d *shelltest.Driver, setup Setup, takes ...*take.Take) *ResultsScreen {
	for _, t := range takes {
		if err := d.History.Save(t); err != nil {
			d.T.Fatal(err)
		}
	}
	d.Open(newResultsScreen(d.App, setup, takes))
	return shelltest.Top[*ResultsScreen](d)
}

func TestOnePressPracticesTheWeakestBars(t *testing.T) {
	d := shelltest.New(t)
	d.Plug("TD-17")
	s := d.Song("first-light")
	setup, grid := NewSetup(d.App, s, d.Seat(chart.Drums, chart.Hard)), s.Grid()
	earlier := perform(setup.Config, 0, rushing(0, time.Minute))
	earlier.Started = time.Now().AddDate(0, 0, -7)
	showResults(d, setup, earlier)
	d.Press(ui.Back)
	r := showResults(d, setup, perform(setup.Config, 0, rushing(grid.BarTime(40), grid.BarTime(44)))).reviews[0]
	d.Shots("results")
	if text, _ := r.standingText(d.UI); !strings.HasPrefix(text, "new best, +") {
		t.Errorf("the accuracy's remark is %q", text)
	}
	d.AllocatesNothing()
	d.Strike(chart.Snare)
	d.Settle()
	want := chart.Span{From: grid.BarTime(40), To: grid.BarTime(44), Passes: chart.Endless}
	if c := shelltest.Top[*Screen](d).Config(); c.Span != want || c.Mode != take.Practice || c.Seats[0].Options.Level != chart.Hard {
		t.Errorf("the round is %v of %+v, want practice of %+v", c.Mode, c.Span, want)
	}
}

func TestASteadyOffsetIsCorrectedOnRequest(t *testing.T) {
	d := shelltest.New(t)
	setup := NewSetup(d.App, shelltest.BeatSong(t, "Beat", 0, 8), d.Seat(chart.Drums, chart.Expert))
	played := perform(setup.Config, 0, lateBy(45*time.Millisecond))
	played.Correction = 5 * time.Millisecond
	showResults(d, setup, played)
	d.Shots("results-offset")
	if d.Rig.Calibrated("TD-17") {
		t.Fatal("the offset changed unasked")
	}
	if d.Choose("Correct it"); d.Rig.Offsets("TD-17").Input != 50*time.Millisecond {
		t.Errorf("the offset is %v", d.Rig.Offsets("TD-17").Input)
	}
}

func TestALessonLeadsToTheNextOnlyWhenPassed(t *testing.T) {
	var lessons []tracks.Track
	for _, track := range tracks.All() {
		if track.Kind == tracks.Lesson {
			lessons = append(lessons, track)
		}
	}
	d := shelltest.New(t)
	setup := NewSetup(d.App, d.Song(lessons[0].Name), d.Seat(chart.Drums, chart.Expert))
	if r := showResults(d, setup, perform(setup.Config, 0, lateBy(80*time.Millisecond))).reviews[0]; !strings.HasPrefix(r.headline, "Not yet") || r.nextLesson != "" {
		t.Errorf("a poor take gives %q", r.headline)
	}
	showResults(d, setup, perform(setup.Config, 0, lateBy(0)))
	d.Shots("results-lesson")
	if d.Choose("Next lesson"); shelltest.Top[*Screen](d).Config().Song.Track != lessons[1].Name {
		t.Errorf("the next lesson is %s", shelltest.Top[*Screen](d).Config().Song.Track)
	}
}

func TestResultsSuitEveryKindOfTake(t *testing.T) {
	d := shelltest.New(t)
	s := d.Song("first-light")
	drums, keys := d.Seat(chart.Drums, chart.Easy), d.Seat(s.Parts()[0].Part, chart.Hard)
	keys.Options.Keyed = true
	silent := perform(NewSetup(d.App, s, drums).Config, 0, func(take.Event) (time.Duration, bool) { return 0, false })
	silent.Title = "Ünïcödé ░▒▓ 夜の電車, a title that runs on for far longer than there is room for on the screen"
	results := showResults(d, NewSetup(d.App, s, drums, keys), silent, perform(NewSetup(d.App, s, keys).Config, 0, rushing(0, 0)))
	d.Shots("results-no-hits")
	if r := results.reviews[0]; r.headline != "No stroke was heard" || len(r.advice) > 0 || r.practice != "" {
		t.Errorf("a silent take gives %q, %v and %q", r.headline, r.advice, r.practice)
	}
	d.Choose("Player 2")
	d.Shots("results-melody")
	if r := results.reviews[results.seat]; len(r.drums) != 1 || r.drums[0].Tally.Hits() != r.Tally.Hits() {
		t.Errorf("a melody's histograms are %+v", r.drums)
	}
}

// savedQuitTake saves a take of a bundled song that was quit a little after its first note, and opens it.
func savedQuitTake(d *shelltest.Driver) *take.Take {
	s := d.Song("first-light")
	setup := NewSetup(d.App, s, d.Seat(chart.Drums, chart.Easy))
	played := perform(setup.Config, s.Chart(setup.Seats[0].Options).Notes[0].Time+4*time.Second, rushing(0, 0))
	played.Source = kit.MIDI
	if err := d.History.Save(played); err != nil {
		d.T.Fatal(err)
	}
	OpenTake(d.App, d.OnlyTake().ID)
	d.Settle()
	return played
}

func TestAQuitTakeIsReplayedAsFarAsItWent(t *testing.T) {
	d := shelltest.New(t)
	played := savedQuitTake(d)
	results := shelltest.Top[*ResultsScreen](d)
	d.Shots("results-quit")
	d.Choose("Listen back")
	d.Settle()
	p := shelltest.Top[*Screen](d)
	for range 60 * 60 {
		if d.Step(); p.Ended() {
			break
		}
	}
	d.Settle()
	if v := p.View(0); v.Time < played.Reached || v.Time > played.Reached+2*shelltest.FrameTime || v.Tally != played.Tally {
		t.Errorf("the replay ended at %v with %+v, want %v with %+v", v.Time, v.Tally, played.Reached, played.Tally)
	}
	if d.OnlyTake(); d.Top() != shell.Screen(results) {
		t.Errorf("the screen is %T", d.Top())
	}
}

func TestEveryExportIsSavedFromTheGame(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d := shelltest.New(t)
	played, s := savedQuitTake(d), d.Song("first-light")
	for i, format := range export.TakeFormats {
		d.Choose("Export…")
		if i == 0 {
			d.Shots("results-export")
		}
		d.Choose(format.Name)
		names, _ := filepath.Glob(filepath.Join(home, "First Light - take *"+format.Extension))
		if len(names) != 1 {
			t.Fatalf("the %s files are %q", format.Name, names)
		}
		got, err := os.ReadFile(names[0])
		check.OK(t, err)
		stored, err := d.History.Load(played.ID)
		check.OK(t, err)
		var want bytes.Buffer
		check.OK(t, format.Write(&want, s, stored, nil))
		if len(got) == 0 || !bytes.Equal(got, want.Bytes()) {
			t.Errorf("%s has %d bytes, which are not the take's %d", names[0], len(got), want.Len())
		}
	}
}

func TestATakeWithNoStrokeIsNeitherRankedNorSaved(t *testing.T) {
	d := shelltest.New(t)
	play(d, shelltest.BeatSong(t, "Beat", 0, 1), chart.Expert)
	d.Wait(8 * time.Second)
	d.Settle()
	r := shelltest.Top[*ResultsScreen](d).reviews[0]
	if saved := d.History.Summaries(); r.Ranked() || r.headline != "No stroke was heard" || len(saved) > 0 {
		t.Errorf("ranked: %v, with the headline %q and %d takes saved", r.Ranked(), r.headline, len(saved))
	}
}

func TestQuittingAutoplayGoesStraightBack(t *testing.T) {
	d := shelltest.New(t)
	Watch(d.App, shelltest.BeatSong(t, "Beat", 0, 4), chart.Expert)
	d.Settle()
	d.Wait(5 * time.Second)
	if shelltest.Top[*Screen](d).View(0).Tally.Hits() == 0 {
		t.Fatal("autoplay hit nothing")
	}
	d.Press(ui.Back)
	d.Choose("Quit")
	shelltest.Top[shelltest.Blank](d)
}

func TestTheResultsWaitWhileThePlayerKeepsTheBeat(t *testing.T) {
	const halfBar = 960 * time.Millisecond
	for name, strike := range map[string]func(*shelltest.Driver){
		"pad": func(d *shelltest.Driver) { d.Strike(chart.Snare) },
		"Space": func(d *shelltest.Driver) {
			if !d.DrumsKey(ebiten.KeySpace, d.Now()) {
				d.PressKey(ebiten.KeySpace, ui.Choose)
			}
		},
		"touch pad": func(d *shelltest.Driver) { d.Click(800, 610) },
	} {
		t.Run(name, func(t *testing.T) {
			d := shelltest.New(t)
			d.Plug("TD-17")
			d.Input.Touch = name == "touch pad"
			if d.Input.Touch {
				d.Click(640, 10)
			}
			Song(d.App, shelltest.BeatSong(t, "Beat", 0, 2), chart.Expert)
			d.Settle()
			d.Drum(shelltest.Top[*Screen](d), time.Minute, shelltest.OnTime)
			for range 3 {
				d.Wait(halfBar - 5*shelltest.FrameTime)
				strike(d)
				shelltest.Top[*ResultsScreen](d)
			}
			d.Wait(2 * halfBar)
			strike(d)
			shelltest.Top[*Screen](d)
		})
	}
}

func TestAFailedLessonCountsEveryMiss(t *testing.T) {
	d := shelltest.New(t)
	setup := NewSetup(d.App, d.Song("backbeat"), d.Seat(chart.Drums, chart.Expert))
	firstHalf := func(e take.Event) (time.Duration, bool) { return 0, e.Time < setup.Song.Seq.Duration()/2 }
	played := perform(setup.Config, 0, firstHalf)
	r := showResults(d, setup, played).reviews[0]
	if want := fmt.Sprintf(" %d missed", r.Tally.Missed); r.practice == "" || !d.Shows(want) {
		t.Errorf("it says %q, want %q", r.detail, want)
	}
}

func TestRepeatingALessonWarnsThatItDoesNotPass(t *testing.T) {
	d := shelltest.New(t)
	Song(d.App, d.Song("backbeat"), chart.Expert)
	d.Settle()
	d.Press(ui.Back)
	d.Shots("pause-lesson")
	if !d.Shows("That does not pass the lesson") {
		t.Error("there is no warning")
	}
	setup := shelltest.Top[*Screen](d).setup
	played := perform(setup.Config, 0, lateBy(0))
	played.Passes = 2
	if r := showResults(d, setup, played).reviews[0]; r.mood == ui.Green || r.nextLesson != "" {
		t.Errorf("%q is shown as a success", r.headline)
	}
}

func TestARemovedSongIsNamedByItsTitle(t *testing.T) {
	d := shelltest.New(t)
	played := &take.Take{Header: take.Header{Song: "gone", Title: "Night Transit", Track: "imported:7683e8/x.xm", Speed: 1}}
	check.OK(t, d.History.Save(played))
	OpenTake(d.App, played.ID)
	d.Settle()
	d.Choose("Listen back")
	if !d.Shows("“Night Transit” is no longer in the library") || d.Shows("imported:") {
		t.Error("the message does not say what became of the song")
	}
}

func TestResultsShowNeutralStrokesApartFromStrays(t *testing.T) {
	d := shelltest.New(t)
	setup := NewSetup(d.App, d.Song("first-light"), d.Seat(chart.Drums, chart.Medium))
	played := perform(setup.Config, 0, lateBy(0))
	for _, e := range slices.Clone(played.Events) {
		if e.Lane == chart.Snare {
			e.Time, e.Velocity = e.Time-25*time.Millisecond, 40
			played.Events = append(played.Events, e)
		}
	}
	slices.SortStableFunc(played.Events, func(a, b take.Event) int { return cmp.Compare(a.Time, b.Time) })
	showResults(d, setup, round.JudgeAgain(setup.Song, played))
	d.Shots("results-neutral")
	if !d.Shows("free") || d.Shows("extra") || !d.Shows("flams cost nothing") {
		t.Error("the flams are not shown as free")
	}
}

func TestResultsHaveRoomForAllThatARealDrummerDoes(t *testing.T) {
	d := shelltest.New(t)
	setup := NewSetup(d.App, d.Song("first-light"), d.Seat(chart.Drums, chart.Expert))
	played := perform(setup.Config, 0, rushing(100*time.Second, 110*time.Second))
	for i, e := range slices.Clone(played.Events) {
		if e.Lane == chart.Snare && i%5 == 0 {
			ghost, stray := e, e
			ghost.Time, ghost.Velocity = e.Time+160*time.Millisecond, 30
			stray.Time, stray.Lane = e.Time+240*time.Millisecond, chart.Crash
			played.Events = append(played.Events, ghost, stray)
		}
	}
	slices.SortStableFunc(played.Events, func(a, b take.Event) int { return cmp.Compare(a.Time, b.Time) })
	r := showResults(d, setup, round.JudgeAgain(setup.Song, played)).reviews[0]
	d.Shots("results-full")
	check.Same(t, []bool{d.Shows("free"), d.Shows("extra"), len(r.advice) > 0}, []bool{true, true, true})
}
