package play

import (
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/xmtools/xm/xmtest"
)

func TestEffectsOfARoundAreKeptInItsTake(t *testing.T) {
	d := shelltest.New(t)
	d.Library.Start()
	p := play(d, d.Song("first-light"), chart.Easy)
	d.Press(ui.Back)
	d.Choose("Effects")
	d.Choose("Transpose")
	d.Choose("Reverb")
	d.Choose("Kick (1)")
	d.Shots("effects")
	d.Choose("Kit")
	d.Shots("kit-picker")
	d.Press(ui.Down, ui.Choose)
	d.Settle()
	again := shelltest.Top[*Screen](d)
	d.Drum(again, 15*time.Second, shelltest.OnTime)
	d.Press(ui.Back)
	d.Choose("Quit")
	played, err := d.History.Load(d.OnlyTake().ID)
	if err != nil {
		t.Fatal(err)
	}
	if e := played.UsualEffects(); again == p || e.Transpose != 1 || e.Reverb != 0.2 || e.Plays(0) || played.Kit.Track != "metronome-120" {
		t.Errorf("the take has %+v and the kit %+v", e, played.Kit)
	}
}

// play starts a round of a song's drums.
func play(d *shelltest.Driver, s *song.Song, level chart.Level) *Screen {
	d.T.Helper()
	Start(d.App, NewSetup(d.App, s, d.Seat(chart.Drums, level)))
	d.Settle()
	return shelltest.Top[*Screen](d)
}

func TestAPerfectTakeIsSavedAndShown(t *testing.T) {
	d := shelltest.New(t)
	d.Plug("TD-17")
	d.Drum(play(d, shelltest.BeatSong(t, "Beat", 0, 2), chart.Expert), time.Minute, shelltest.OnTime)
	d.Settle()
	results := shelltest.Top[*ResultsScreen](d)
	if got := d.OnlyTake(); !got.Finished || got.Tally.Perfect != 26 || got.Tally.Accuracy() != 1 {
		t.Errorf("the take is %+v", got.Header)
	}
	if d.Strike(chart.Snare, chart.Crash, chart.Snare); d.Top() != shell.Screen(results) {
		t.Error("strokes straight after the song's end steered the menu")
	}
	d.Wait(time.Second)
	if d.Strike(chart.Crash); d.Top() == shell.Screen(results) {
		t.Error("the crash did not go back, after a lull")
	}
}

func TestATakeIsSavedHoweverItEnds(t *testing.T) {
	for name, end := range map[string]func(*shelltest.Driver){
		"quit":    func(d *shelltest.Driver) { d.Press(ui.Back); d.Choose("Quit") },
		"restart": func(d *shelltest.Driver) { d.Press(ui.Back); d.Choose("Restart") },
		"home":    func(d *shelltest.Driver) { d.Home(); d.Settle() },
		"close":   (*shelltest.Driver).Close,
	} {
		t.Run(name, func(t *testing.T) {
			d := shelltest.New(t)
			d.Drum(play(d, shelltest.BeatSong(t, "Beat", 0, 4), chart.Easy), 5*time.Second, shelltest.OnTime)
			end(d)
			if got := d.OnlyTake(); got.Finished || got.Tally.Hits() == 0 {
				t.Errorf("the take is %+v", got.Header)
			}
		})
	}
}

func TestPadsOnlyPlayWhileASongRuns(t *testing.T) {
	d := shelltest.New(t)
	d.Plug("TD-17")
	p := play(d, shelltest.BeatSong(t, "Beat", 0, 4), chart.Easy)
	d.Wait(3 * time.Second)
	d.Strike(chart.Crash, chart.Snare, chart.Tom1, chart.Tom3, chart.Ride, chart.HiHat, chart.Kick)
	if v := p.View(0); p.Paused() || v.State != round.Playing || len(v.Strokes) != 7 {
		t.Fatalf("paused %v, state %v, %d strokes", p.Paused(), v.State, len(v.Strokes))
	}
	d.Rig.Send(kit.Input{Gesture: kit.Gesture{Action: kit.Pause, Lane: kit.NoLane}, At: d.Now(), Device: "TD-17"})
	if d.Wait(time.Second); !p.Paused() {
		t.Fatal("the kit's pause signal did not pause")
	}
	if d.Strike(chart.Snare); p.View(0).State != round.Counting {
		t.Error("the snare did not resume with a count-in")
	}
}

func TestLosingTheKitPausesAndSaysSo(t *testing.T) {
	d := shelltest.New(t)
	port := d.Plug("TD-17")
	p := play(d, shelltest.BeatSong(t, "Beat", 0, 4), chart.Easy)
	d.Wait(3 * time.Second)
	port.Unplug()
	d.Rig.Scan()
	d.Settle()
	if p.View(0).State != round.Paused || !strings.Contains(p.why, "TD-17") {
		t.Errorf("state %v, message %q", p.View(0).State, p.why)
	}
	d.Shots("paused")
}

func TestALongRestCanBeSkippedAndAShortSongRepeated(t *testing.T) {
	d := shelltest.New(t)
	p := play(d, shelltest.BeatSong(t, "Ünïcödé ░▒▓ 夜の電車, a title that runs on for far longer than there is room", 12, 8), chart.Easy)
	d.Wait(4 * time.Second)
	d.Shots("rest")
	if d.Press(ui.Choose); p.View(0).Time < 18*time.Second {
		t.Errorf("a skip of a rest of 23 s reached %v", p.View(0).Time)
	}
	d.Press(ui.Back)
	d.Choose("Restart and play it 3 times over")
	if passes := shelltest.Top[*Screen](d).Config().Span.Passes; passes != 3 {
		t.Errorf("the round has %d passes", passes)
	}
}

func TestAnInterruptionPausesAtOnceAndATouchGoesOn(t *testing.T) {
	d := shelltest.New(t)
	d.Input.Touch = true
	p := play(d, shelltest.BeatSong(t, "Beat", 0, 4), chart.Easy)
	d.Wait(3 * time.Second)
	if d.Interrupt("The window was hidden."); p.round.State(d.Now()) != round.Paused {
		t.Fatal("the round waited for a frame to pause")
	}
	d.Settle()
	d.Shots("paused-touch")
	if d.Click(80, 690); p.Paused() { // the hint bar's "resume"
		t.Fatal("a tap on the hint did not resume")
	}
	if d.Click(75, 85); !p.Paused() {
		t.Error("a tap on the pause button did not pause")
	}
}

// densePlay is in the middle of a song with over 70 notes in sight, at the slowest scroll speed.
func densePlay(t testing.TB) *shelltest.Driver {
	lines := strings.Repeat("xo", 128)
	m := xmtest.Module(xmtest.Beat(lines, lines, lines), xmtest.Kick(), xmtest.Snare(), xmtest.Hihat())
	m.Speed = 3
	s, err := song.Load("dense.xm", xmtest.Bytes(m), nil)
	if err != nil {
		t.Fatal(err)
	}
	d := shelltest.New(t)
	d.Settings.ScrollSpeed = shell.ScrollSpeeds.Low
	d.Plug("TD-17")
	d.Drum(play(d, s, chart.Expert), 5*time.Second, shelltest.OnTime)
	return d
}

func TestAFrameOfPlayAllocatesNothing(t *testing.T) {
	d := densePlay(t)
	d.AllocatesNothing()
}

func BenchmarkPlayFrame(b *testing.B) {
	d := densePlay(b)
	b.ReportAllocs()
	for b.Loop() {
		d.Frame(d.Input)
	}
	b.ReportMetric(float64(len(shelltest.Top[*Screen](d).View(0).Notes)), "notes")
}

func TestASongWaitsThroughASleep(t *testing.T) {
	d := shelltest.New(t)
	p := play(d, shelltest.BeatSong(t, "Nap", 0, 4), chart.Expert)
	d.Wait(4 * time.Second)
	p.round.Pump(d.Now())
	before := p.View(0).Time
	for range 30 * time.Second / shelltest.FrameTime {
		d.Output.Mix(d.Sound)
	}
	d.Step() // a frame may come before the pump does
	p.round.Pump(d.Now())
	d.Settle()
	if v := p.View(0); !p.Paused() || !strings.Contains(p.why, "sleep") || (v.Time-before).Abs() > shelltest.FrameTime {
		t.Errorf("paused %v, %q, at %v; it slept at %v", p.Paused(), p.why, v.Time, before)
	}
}

func TestASongIsPlayedFromSheetMusic(t *testing.T) {
	d := shelltest.New(t)
	d.Settings.SheetMusic = true
	p := play(d, d.Song("first-light"), chart.Expert)
	d.Drum(p, 11300*time.Millisecond, shelltest.OnTime)
	d.Shots("play-sheet")
	if v := p.View(0); p.seats[0].staff == nil || v.Tally.Accuracy() != 1 {
		t.Errorf("on the staff: %+v", v.Tally)
	}
	d.AllocatesNothing()
}

func TestResultsSayThatATakeIsNotSavedUntilItIs(t *testing.T) {
	disk := shelltest.NewFullDisk()
	d := shelltest.NewOn(t, store.New(disk))
	Song(d.App, shelltest.BeatSong(t, "Beat", 0, 2), chart.Expert)
	d.Settle()
	d.Drum(shelltest.Top[*Screen](d), time.Minute, shelltest.OnTime)
	d.Wait(15 * time.Second)
	d.Settle()
	d.Shots("results-unsaved")
	if !d.Shows("not saved yet") {
		t.Error("there is no warning")
	}
	disk.MakeRoom()
	check.OK(t, d.Store.Flush())
	d.Settle()
	if d.Shows("not saved yet") || len(take.OpenHistory(store.New(disk)).Summaries()) != 1 {
		t.Error("the take was not saved once there was room")
	}
}
