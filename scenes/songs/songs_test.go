package songs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/xmtools/drums"
)

func selectedTitle(d *shelltest.Driver) string {
	if e := shelltest.Top[*songsScreen](d).selected(); e != nil {
		return e.Title
	}
	return ""
}

func TestPreviewStartsAtTheDrumsAndStopsWithTheScreen(t *testing.T) {
	d := newDriver(t)
	file := filepath.Join(t.TempDir(), "guest.xm")
	if err := os.WriteFile(file, shelltest.BeatFile("Guest"), 0o644); err != nil {
		t.Fatal(err)
	}
	Show(d.App, d.Song(file))
	d.Until("the song is shown", func() bool { return shelltest.Top[*songsScreen](d).card.opened.track == file })
	if from := shelltest.Top[*songsScreen](d).card.preview.excerpt.From; from != 64*120*time.Millisecond || !d.Audible() {
		t.Errorf("the preview starts at %v, or is silent", from)
	}
	d.Open(shelltest.Blank{})
	d.Wait(time.Second / 4)
	if d.Audible() {
		t.Error("the preview plays on")
	}
}

func TestDropSearchFavoriteAndBadFiles(t *testing.T) {
	d := newDriver(t)
	d.Library.Start()
	long := "Überlange Ouvertüre für Schlagzeug — Ночной поезд 夜行列車 (extended club version, 1997).xm"
	d.Drop(fstest.MapFS{"a/" + long: {Data: shelltest.BeatFile("")}, "drone.xm": {Data: shelltest.DroneFile()}, "photo.png": {Data: []byte("PNG")}})
	d.Until("the drop is selected", func() bool { return selectedTitle(d) == long && d.Library.Status().Phase == library.Idle })
	d.Shots("songs-long")
	s := shelltest.Top[*songsScreen](d)

	d.Choose("Favorite")
	d.Choose("Show")
	d.Choose("Show")
	d.Until("the favorite is alone", func() bool { return len(s.entries) == 1 && selectedTitle(d) == long })
	d.TypeText("nothing")
	d.Shots("songs-empty")
	if len(s.entries) != 0 {
		t.Errorf("%d songs match", len(s.entries))
	}
	d.Press(ui.Back)
	d.Choose("Show")
	d.TypeText("DRONE")
	d.Settle()
	d.Shots("songs-no-drums")
	d.Choose("Change…")
	shelltest.Top[*soundsScreen](d)
}

func TestBestScoresAndLessons(t *testing.T) {
	d := newDriver(t)
	d.Library.Start()
	record := func(track string, level chart.Level, perfect int) {
		s, err := library.OpenUncorrected(nil, track, nil)
		check.OK(t, err)
		played := take.Header{Song: track, Track: track, Level: level, Speed: 1, Finished: true}
		played.Tally = judge.Tally{Perfect: perfect, Missed: 100 - perfect, Score: perfect}
		played.Chart = take.ChartIDOf(s, played.Options())
		check.OK(t, d.History.Save(&take.Take{Header: played}))
		played.Level, played.Chart = chart.Medium, 1 // a chart that the song no longer has
		check.OK(t, d.History.Save(&take.Take{Header: played}))
	}
	for i, e := range d.Library.Snapshot().Songs {
		record(e.Track, chart.Easy, 99-9*i)
	}
	lessons := d.Library.Snapshot().Lessons
	if len(lessons) < 2 {
		t.Fatal("there are no lessons")
	}
	record(lessons[0].Track, chart.Expert, 100)
	record(lessons[1].Track, chart.Expert, 40)

	d.Press(ui.NextTab)
	d.Until("the tracks are charted", func() bool { return d.Library.Status().Phase == library.Idle })
	d.Shots("lessons")
	d.Press(ui.PreviousTab)
	d.Shots("songs")
	d.Choose("More")
	d.Shots("songs-more")
	d.Press(ui.Back, ui.NextTab, ui.Choose, ui.Choose)
	if setup := shelltest.Top[*play.Screen](d).Config(); setup.Song.Track != lessons[1].Track || setup.Seats[0].Options.Level != chart.Expert {
		t.Errorf("playing %s at %s, want the first lesson that is not passed", setup.Song.Track, setup.Seats[0].Options.Level)
	}
}

func TestPickAFolderFromThePads(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	folder := filepath.Join(home, "Music", "Módulos")
	_ = os.MkdirAll(filepath.Join(folder, "1997"), 0o755)
	_ = os.WriteFile(filepath.Join(folder, "beat.xm"), shelltest.BeatFile("Picked"), 0o644)
	_ = os.WriteFile(filepath.Join(folder, "other.mtm"), []byte("MTM\x10"), 0o644)
	d := newDriver(t)
	d.Library.Start()
	d.Plug("TD-17")
	d.Settle()
	d.Choose("Add songs")
	d.Shots("folders-start")
	d.Strike(chart.Snare, chart.Tom3, chart.Tom3, chart.Snare, chart.Snare) // Music, down to Módulos, in, add
	d.Until("the folder's song is selected", func() bool { return selectedTitle(d) == "Picked" && d.Library.Status().Phase == library.Idle })

	d.Choose("Show")
	d.Shots("songs-bad")
	if e := shelltest.Top[*songsScreen](d).selected(); !strings.Contains(e.Problem, "MultiTracker") {
		t.Errorf("the bad file's reason is %q", e.Problem)
	}
	d.Choose("Add songs")
	d.Shots("folders")
	d.Choose("Remove")
	if folders := d.Library.Folders(); len(folders) > 0 {
		t.Errorf("still watching %v", folders)
	}
}

func TestCorrectionsAreHeardAndKept(t *testing.T) {
	d := newDriver(t)
	d.Library.Start()
	d.Drop(fstest.MapFS{"beat.xm": {Data: shelltest.BeatFile("Beat")}})
	d.Until("the song is selected", func() bool { return selectedTitle(d) == "Beat" })
	track := shelltest.Top[*songsScreen](d).selected().Track
	d.Choose("Change…")
	d.Wait(time.Second / 4)
	before := shelltest.Top[*soundsScreen](d).grid
	d.UI.SendKey(-1, ui.Down)
	if !d.Audible() {
		t.Error("the selected sound is not played")
	}
	d.Choose("Crash")
	d.Choose("Halve")
	d.Choose("Later")
	d.Wait(time.Second / 2)
	d.Shots("sounds")
	if _, playing := shelltest.Top[*soundsScreen](d).preview.position(d.Now()); !playing {
		t.Error("the new beat is not played")
	}

	again := newDriverOn(t, d.Store).Song(track)
	if role := again.Sounds()[1].Role; role != drums.Crash || again.Grid().BPM != before.BPM/2 || again.Adjustment().Downbeat != 1 {
		t.Errorf("kept: %s, %v BPM, %+v", role, again.Grid().BPM, again.Adjustment())
	}
	d.Choose("Reset")
	if role := d.Song(track).Sounds()[1].Role; role != drums.Snare {
		t.Errorf("reset to %s", role)
	}
}

func TestSongsScreenDoesNotAllocate(t *testing.T) {
	d := newDriver(t)
	d.Wait(time.Second / 2)
	d.AllocatesNothing()
}

func TestPlayByTouchOnAPhone(t *testing.T) {
	d := newDriver(t)
	d.Input.Width, d.Input.Height, d.Input.Density, d.Input.Touch = 780, 1688, 2, true
	d.Settle()
	page := d.UI.Page()
	d.Click(page.Center().X, page.Y+200) // the first song
	if !shelltest.Top[*songsScreen](d).onCard {
		t.Fatal("a tap on the song does not show its card")
	}
	d.Shots("songs-card")
	d.Settle()
	d.Click(page.X+100, page.Y+790) // Play
	shelltest.Top[*play.Screen](d)
}

func TestTheCardCountsTheNotesOfEachLevel(t *testing.T) {
	d := newDriver(t)
	o := openForCard(d.App, new(shell.Job), "first-light")
	for level := range chart.NumLevels {
		total := 0
		for _, n := range o.notes[level] {
			total += n
		}
		if want := len(o.song.Chart(chart.Options{Level: level}).Notes); total != want {
			t.Errorf("%v has %d notes on the card, and %d to play", level, total, want)
		}
	}
}

func TestOneTapOpensASongOnAnUprightPhone(t *testing.T) {
	d := newDriver(t)
	d.Input.Width, d.Input.Height, d.Input.Density, d.Input.Touch = 780, 1688, 2, true
	d.Settle()
	d.Click(200, 370)
	if s := shelltest.Top[*songsScreen](d); s.list.Selected == 0 || !s.onCard {
		t.Errorf("row %d is selected, and its card shows: %v", s.list.Selected, s.onCard)
	}
}

func TestOnlyAListTooLongToSeeHasPages(t *testing.T) {
	d := newDriver(t)
	d.Settle()
	if !d.Shows("Page") {
		t.Error("the built-in songs have no pages")
	}
	files := fstest.MapFS{"a.xm": {Data: shelltest.BeatFile("One")}, "b.xm": {Data: shelltest.BeatFile("Two")}}
	d.Library.Drop(files, store.Rules{}, nil)
	d.Library.Start()
	ShowOwn(d.App)
	d.Until("the two songs are listed", func() bool { return len(shelltest.Top[*songsScreen](d).entries) == 2 })
	if d.Shows("Page") {
		t.Error("two songs have pages")
	}
}
