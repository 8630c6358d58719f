package scenes

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/session"
	"drumhero/game/setlist"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/play"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/songs"
	"drumhero/scenes/ui"
	"drumhero/tracks"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func shows(t *testing.T, d *shelltest.Driver, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !d.Shows(text) {
			t.Errorf("%T does not show %q", d.Top(), text)
		}
	}
}

func TestOnePressStartsTodayWhichThenStaysForTheDay(t *testing.T) {
	d := newDriver(t)
	d.Settings.Stage.Choice = session.NoStage
	d.Shots("today-new")
	d.AllocatesNothing()
	d.Press(ui.Choose)
	d.Settle()
	screen := shelltest.Top[*play.Screen](d)
	check.Same(t, screen.Config().Song.Title, "First Light")
	d.Drum(screen, 15*time.Second, shelltest.OnTime)
	d.Home()
	d.Settle()
	d.Settle()
	shows(t, d, "Go on", "Your first song", "1 day played")
	d.Choose("Player")
	d.Choose("Rename")
	d.TypeText("Ada")
	d.Choose("Done")
	d.Settle()
	d.Press(ui.Back)
	d.Settle()
	shows(t, d, "Ada", "Go on", "Your first song")
}

func TestTodayFitsAPlayerWithAHistory(t *testing.T) {
	home := store.Memory()
	shelltest.SaveHistory(t, home, 17, 26*shelltest.Day)
	d := newDriverOn(t, home)
	shows(t, d, "warm-up", "Your first lesson")
	d.Shots("today")
}

func TestASetListIsMadePlayedThroughAndTickedOff(t *testing.T) {
	d := newDriver(t)
	d.Settings.Stage.Choice = session.NoStage
	d.Now = func() time.Time { return d.Output.Now().Add(-time.Minute) } // Takes are dated by the real clock.
	d.Choose("Set lists and homework")
	d.Choose("New list")
	d.TypeText("Week 1")
	d.Choose("Done")
	d.Now = d.Output.Now
	for range 2 {
		d.Choose("Add a lesson")
		d.Press(ui.Choose)
		d.Settle()
		d.Choose("From bar")
		d.Choose("From bar")
		d.Choose("Target")
		d.Choose("Note")
		d.TypeText("Count aloud.")
		d.Choose("Done")
		d.Shots("set-list-item")
		d.Choose("Done")
	}
	check.Same(t, setlist.Open(d.Store).Get().Lists["Week 1"].Items[1].Facts(), "Lesson · bar 2 · target 5%")
	d.Choose("Play")
	playThrough(d)
	shows(t, d, "Ticked off")
	d.Shots("set-list-results")
	d.Choose("Next on the list")
	playThrough(d)
	d.Choose("Back to the list")
	shows(t, d, "2 of 2 ticked off", "Count aloud.")
	d.Shots("set-list")
	check.Same(t, d.History.Summaries()[0].Mode, take.Practice)
}

func TestNoSlipLosesASetListOrOneOfItsItems(t *testing.T) {
	d := newDriver(t)
	item := setlist.Item{Song: "backbeat", Title: "The Backbeat", Track: "backbeat", Speed: 1}
	want := setlist.List{Name: "Week 1", Items: []setlist.Item{item}}
	check.OK(t, setlist.Open(d.Store).Update(func(s *setlist.Shelf) { s.Lists[want.Name] = want.Clone() }))
	d.Choose("Set lists and homework")
	d.Choose("list")
	d.Choose("list")
	d.Choose("Remove")
	shows(t, d, "Nothing here yet")
	for _, label := range []string{"More", "Undo", "More", "Delete the list"} {
		d.Choose(label)
	}
	shows(t, d, "No lists yet")
	d.Shots("set-lists-deleted")
	d.Choose("Deleted lists")
	d.Choose("Week 1")
	check.Same(t, setlist.Open(d.Store).Get().Sorted(), []setlist.List{want})
}

func TestAFullComboAndANewBestAreMarkedAndTheNextLevelOffered(t *testing.T) {
	d := newDriver(t)
	play.Song(d.App, shelltest.BeatSong(t, "Beat", 0, 2), chart.Hard)
	d.Settle()
	d.Drum(shelltest.Top[*play.Screen](d), time.Minute, func(chart.Note) time.Duration { return 60 * time.Millisecond })
	d.Settle()
	d.Wait(3 * time.Second)
	d.Choose("More")
	d.Choose("Play again")
	playThrough(d)
	shows(t, d, "Full combo", "New best")
	d.Shots("results-honors")
	d.Choose("Play on Expert")
	check.Same(t, shelltest.Top[*play.Screen](d).Config().Seats[0].Options.Level, chart.Expert)
	playThrough(d)
	d.Choose("Next song")
	d.Settle()
	if shelltest.Top[*play.Screen](d).Config().Song.Title == "Beat" {
		t.Error("the next song is the same")
	}
}

func TestTheLibraryIsPagedJumpedThroughAndDrawnFromWithNoKeys(t *testing.T) {
	d := newDriver(t)
	files := fstest.MapFS{}
	for _, title := range []string{"Aa", "Ab", "Zulu"} {
		files[title+".xm"] = &fstest.MapFile{Data: shelltest.BeatFile(title)}
	}
	d.Library.Drop(files, store.Rules{}, nil)
	d.Library.Start()
	d.Until("the library is charted", func() bool { return d.Library.Status().Phase == library.Idle })
	d.ShowTab(songs.Tab)
	d.Settle()
	selected := func() string { // The card's title is the largest text at the right.
		for _, text := range d.UI.Transcript.Texts {
			if text.Style.Size == ui.Title.Size && text.Box.X > 600 {
				return text.Text
			}
		}
		return ""
	}
	d.Choose("Letter")
	check.Same(t, selected(), "Glitter Avenue")
	d.Press(ui.Left, ui.Left, ui.Left)
	check.Same(t, selected(), "Aa")
	d.Press(ui.Left)
	check.Same(t, selected(), "Zulu")
	d.Choose("Page")
	check.Same(t, selected(), "Aa")
	d.Shots("songs-browsing")
	d.Settings.Level = chart.Expert
	d.Choose("Random")
	if selected() == "Aa" || d.Settings.Level != chart.Easy {
		t.Errorf("a beginner's random song is %q on %v", selected(), d.Settings.Level)
	}
}

func TestASongThatIsGoneDoesNotHoldUpASetList(t *testing.T) {
	d := newDriver(t)
	play.SetList(d.App, setlist.List{Items: []setlist.Item{
		{Song: "0", Title: "Lost", Track: "imported:0/lost.xm", Speed: 1},
		setlist.ItemOf(d.Song("first-light")),
	}}, 0)
	d.Settle()
	d.Settle()
	shows(t, d, "Lost")
	check.Same(t, shelltest.Top[*play.Screen](d).Config().Song.Title, "First Light")
}

func TestALessonForASetListCanBeSearchedFor(t *testing.T) {
	d := newDriver(t)
	check.OK(t, setlist.Open(d.Store).Update(func(s *setlist.Shelf) { s.Lists["Week 1"] = setlist.List{} }))
	for _, label := range []string{"Set lists and homework", "list", "Add a lesson"} {
		d.Choose(label)
	}
	d.TypeText("bossa")
	d.Press(ui.Choose)
	d.Settle()
	check.Same(t, setlist.Open(d.Store).Get().Lists["Week 1"].Items[0].Title, "Bossa Nova")
}

func TestHomeworkIsSetBySectionAndOpensWhereItIsDropped(t *testing.T) {
	teacher := newDriver(t)
	teacher.Choose("Set lists and homework")
	teacher.Choose("New list")
	teacher.TypeText(strings.Repeat("long ", 9))
	teacher.Choose("Done")
	shows(t, teacher, "at most 36 letters")
	teacher.Press(ui.Back)
	for _, label := range []string{"New list", "Done", "Add a song", "list", "Section", "Section", "Done"} {
		teacher.Choose(label)
		teacher.Settle()
	}
	list, section := setlist.Open(teacher.Store).Get().Sorted()[0], teacher.Song("first-light").Grid().Sections[1]
	check.Same(t, []int{list.Items[0].First, list.Items[0].Last}, []int{section.First + 1, section.Last() + 1})
	var file bytes.Buffer
	check.OK(t, setlist.Share(&file, teacher.Store, list, nil))

	pupil := newDriver(t)
	pupil.Choose("Set lists and homework")
	pupil.Drop(fstest.MapFS{"week.zip": {Data: file.Bytes()}})
	pupil.Settle()
	pupil.Settle()
	shows(t, pupil, "0 of 1 ticked off", "First Light")
}

func TestTodayFollowsTheKitThatIsPluggedIn(t *testing.T) {
	home := store.Memory()
	for _, lesson := range tracks.Lessons() {
		if lesson.Name == "ghost-notes" {
			break
		}
		passed := take.Take{Header: take.Header{
			Song: lesson.Name, Track: lesson.Name, Level: chart.Expert, Speed: 1, Passes: 1, Finished: true,
			Tally: judge.Tally{Perfect: 9},
		}}
		check.OK(t, take.OpenHistory(home).Save(&passed))
	}
	d := newDriverOn(t, home)
	shows(t, d, "Ghost Notes is left out")
	d.Shots("today-keys")
	d.Plug("TD-17")
	d.Settle()
	check.Same(t, []bool{d.Shows("Ghost Notes"), d.Shows("left out")}, []bool{true, false})
}

func TestANewcomerWithManySongsStartsOnTheGamesOwn(t *testing.T) {
	d := newDriver(t)
	files := fstest.MapFS{}
	for _, title := range []string{"Found A", "Found B", "Found C"} {
		beat := xmtest.Beat("x.......x.......", "....x.......x...", "x...x...x...x...")
		m := xmtest.Song(slices.Repeat([]xm.Pattern{beat}, 24+len(files)), xmtest.Kick(), xmtest.Snare(), xmtest.Hihat())
		m.Title, m.Tempo = title, 80
		files[title+".xm"] = &fstest.MapFile{Data: xmtest.Bytes(m)}
	}
	d.Library.Drop(files, store.Rules{}, nil)
	d.Library.Start()
	d.Until("the songs are charted", func() bool {
		songs := d.Library.Snapshot().Songs
		return len(songs) > 10 && !slices.ContainsFunc(songs, func(e *library.Entry) bool { return !e.Charted })
	})
	d.Wait(2 * time.Second)
	d.Settle()
	check.Same(t, []bool{d.Shows("at your level"), d.Shows("Found")}, []bool{true, false})
}
