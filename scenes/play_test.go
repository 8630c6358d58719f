package scenes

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
	"drumhero/scenes/ui"
	"drumhero/tracks"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// beatSong returns that many bars of a rock beat, of 1.92 s each, after that many of silence.
func beatSong(t testing.TB, title string, silent, bars int) *song.Song {
	t.Helper()
	var patterns []xm.Pattern
	for range silent {
		patterns = append(patterns, xmtest.Beat("................"))
	}
	for range bars {
		patterns = append(patterns, xmtest.Beat("x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x."))
	}
	m := xmtest.Song(patterns, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat())
	s, err := song.Load("beat.xm", xmtest.Bytes(m), nil)
	if err != nil {
		t.Fatal(err)
	}
	s.Title = title
	return s
}

// play starts a round of a song's drums.
func (d *driver) play(s *song.Song, level chart.Level) *playScreen {
	d.t.Helper()
	d.Play(d.Setup(s, d.Seat(chart.Drums, level)))
	d.settle()
	return top[*playScreen](d)
}

// drum plays the first seat's notes for that long, or until the round ends, each as late as offset says.
func (d *driver) drum(p *playScreen, duration time.Duration, offset func(chart.Note) time.Duration) {
	v, played := &p.seats[0].view, map[round.Note]bool{}
	for end := d.Now().Add(duration); d.Now().Before(end) && !p.ended; d.step() {
		for _, n := range v.Notes {
			due := time.Duration(float64(n.At-v.Time)/v.Speed) + offset(*n.Note)
			if id := (round.Note{Note: n.Note, At: n.At}); due <= 0 && due > -2*frameTime && !played[id] {
				played[id] = true
				stroke := kit.Gesture{Lane: n.Lane, Open: n.Open, Key: n.Key, Velocity: n.Velocity}
				d.Rig.Send(kit.Input{Gesture: stroke, At: d.Now().Add(due), Device: d.Rig.Active()})
			}
		}
	}
}

func onTime(chart.Note) time.Duration { return 0 }

func (d *driver) onlyTake() take.Summary {
	d.t.Helper()
	takes := d.History.Summaries()
	if len(takes) != 1 {
		d.t.Fatalf("%d takes were saved, want 1", len(takes))
	}
	return takes[0]
}

func TestAPerfectTakeIsSavedAndShown(t *testing.T) {
	d := newDriver(t)
	d.plug("TD-17")
	d.drum(d.play(beatSong(t, "Beat", 0, 2), chart.Expert), time.Minute, onTime)
	d.settle()
	results := top[*resultsScreen](d)
	if got := d.onlyTake(); !got.Finished || got.Tally.Perfect != 26 || got.Tally.Accuracy() != 1 {
		t.Errorf("the take is %+v", got.Header)
	}
	if d.strike(chart.Snare, chart.Crash, chart.Snare); d.Top() != Screen(results) {
		t.Error("strokes straight after the song's end steered the menu")
	}
	d.wait(time.Second)
	if d.strike(chart.Crash); d.Top() == Screen(results) {
		t.Error("the crash did not go back, after a lull")
	}
}

func TestATakeIsSavedHoweverItEnds(t *testing.T) {
	for name, end := range map[string]func(*driver){
		"quit":    func(d *driver) { d.press(ui.Back); d.choose("Quit") },
		"restart": func(d *driver) { d.press(ui.Back); d.choose("Restart") },
		"home":    func(d *driver) { d.Home(); d.settle() },
		"close":   (*driver).close,
	} {
		t.Run(name, func(t *testing.T) {
			d := newDriver(t)
			d.drum(d.play(beatSong(t, "Beat", 0, 4), chart.Easy), 5*time.Second, onTime)
			end(d)
			if got := d.onlyTake(); got.Finished || got.Tally.Hits() == 0 {
				t.Errorf("the take is %+v", got.Header)
			}
		})
	}
}

func TestPadsOnlyPlayWhileASongRuns(t *testing.T) {
	d := newDriver(t)
	d.plug("TD-17")
	p := d.play(beatSong(t, "Beat", 0, 4), chart.Easy)
	d.wait(3 * time.Second)
	d.strike(chart.Crash, chart.Snare, chart.Tom1, chart.Tom3, chart.Ride, chart.HiHat, chart.Kick)
	if v := &p.seats[0].view; p.paused || v.State != round.Playing || len(v.Strokes) != 7 {
		t.Fatalf("paused %v, state %v, %d strokes", p.paused, v.State, len(v.Strokes))
	}
	d.Rig.Send(kit.Input{Gesture: kit.Gesture{Action: kit.Pause, Lane: kit.NoLane}, At: d.Now(), Device: "TD-17"})
	if d.wait(time.Second); !p.paused {
		t.Fatal("the kit's pause signal did not pause")
	}
	if d.strike(chart.Snare); p.seats[0].view.State != round.Counting {
		t.Error("the snare did not resume with a count-in")
	}
}

func TestLosingTheKitPausesAndSaysSo(t *testing.T) {
	d := newDriver(t)
	port := d.plug("TD-17")
	p := d.play(beatSong(t, "Beat", 0, 4), chart.Easy)
	d.wait(3 * time.Second)
	port.Unplug()
	d.Rig.Scan()
	d.settle()
	if p.seats[0].view.State != round.Paused || !strings.Contains(p.why, "TD-17") {
		t.Errorf("state %v, message %q", p.seats[0].view.State, p.why)
	}
	d.shots("paused")
}

func TestALongRestCanBeSkippedAndAShortSongRepeated(t *testing.T) {
	d := newDriver(t)
	p := d.play(beatSong(t, "Ünïcödé ░▒▓ 夜の電車, a title that runs on for far longer than there is room", 12, 8), chart.Easy)
	d.wait(4 * time.Second)
	d.shots("rest")
	if d.press(ui.Choose); p.seats[0].view.Time < 18*time.Second {
		t.Errorf("a skip of a rest of 23 s reached %v", p.seats[0].view.Time)
	}
	d.press(ui.Back)
	d.choose("Restart and play it 3 times over")
	if passes := top[*playScreen](d).round.Config().Span.Passes; passes != 3 {
		t.Errorf("the round has %d passes", passes)
	}
}

func TestAnInterruptionPausesAtOnceAndATouchGoesOn(t *testing.T) {
	d := newDriver(t)
	d.in.Touch = true
	p := d.play(beatSong(t, "Beat", 0, 4), chart.Easy)
	d.wait(3 * time.Second)
	if d.Interrupt("The window was hidden."); p.round.State(d.Now()) != round.Paused {
		t.Fatal("the round waited for a frame to pause")
	}
	d.settle()
	d.shots("paused-touch")
	if d.click(80, 690); p.paused { // the hint bar's "resume"
		t.Fatal("a tap on the hint did not resume")
	}
	if d.click(75, 85); !p.paused {
		t.Error("a tap on the pause button did not pause")
	}
}

func TestABadFileLeavesTheGameRunning(t *testing.T) {
	d := newDriver(t)
	home := d.Top()
	d.start(Options{Track: "no such song.xm", Play: true})
	if d.settle(); d.Top() != home || d.job != nil {
		t.Errorf("the screen is %T", d.Top())
	}
	d.shots("bad-file")
}

func TestSettingsPersist(t *testing.T) {
	s := store.Memory()
	d, other := newDriverOn(t, s), newDriverOn(t, s)
	d.plug("Small kit")
	d.ShowSettings("Playing")
	d.settle()
	d.shots("settings")
	d.focus("Scroll speed")
	d.press(ui.Right, ui.Right)
	d.choose("Left-handed")
	d.choose("section Sound")
	d.focus("Music volume")
	before := d.Rig.Settings().Volumes.Music
	d.press(ui.Left)
	d.shots("settings-sound")
	other.Settings.ReducedMotion = true
	other.settle()

	again := newDriverOn(t, s)
	if got := again.Settings; got.ScrollSpeed != 1.2 || !got.ReducedMotion {
		t.Errorf("the settings of two running copies came back as %+v", got)
	}
	if got := again.Rig.Settings(); !got.LeftHanded || got.Volumes.Music >= before {
		t.Errorf("the rig's settings came back as %+v", got)
	}
}

// densePlay is in the middle of a song with over 70 notes in sight, at the slowest scroll speed.
func densePlay(t testing.TB) *driver {
	lines := strings.Repeat("xo", 128)
	m := xmtest.Module(xmtest.Beat(lines, lines, lines), xmtest.Kick(), xmtest.Snare(), xmtest.Hihat())
	m.Speed = 3
	s, err := song.Load("dense.xm", xmtest.Bytes(m), nil)
	if err != nil {
		t.Fatal(err)
	}
	d := newDriver(t)
	d.Settings.ScrollSpeed = scrollSpeeds.Low
	d.plug("TD-17")
	d.drum(d.play(s, chart.Expert), 5*time.Second, onTime)
	return d
}

func TestAFrameOfPlayAllocatesNothing(t *testing.T) {
	d := densePlay(t)
	if n := testing.AllocsPerRun(50, func() { d.frame(d.in) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func BenchmarkPlayFrame(b *testing.B) {
	d := densePlay(b)
	b.ReportAllocs()
	for b.Loop() {
		d.frame(d.in)
	}
	b.ReportMetric(float64(len(top[*playScreen](d).seats[0].view.Notes)), "notes")
}

func TestPlayingAtOnceTakesTheLastLevelUnlessOneIsGiven(t *testing.T) {
	lesson := tracks.All()[len(tracks.All())-1].Name
	for want, o := range map[chart.Level]Options{
		chart.Easy:   {Track: "first-light"},
		chart.Hard:   {Track: "first-light", Level: new(chart.Hard)},
		chart.Expert: {Track: lesson},
	} {
		d := newDriver(t)
		o.Play = true
		d.start(o)
		d.settle()
		if got := top[*playScreen](d).seats[0].view.Chart.Level; got != want {
			t.Errorf("%s is played at %v, want %v", o.Track, got, want)
		}
	}
}

func TestASongWaitsThroughASleep(t *testing.T) {
	d := newDriver(t)
	p := d.play(beatSong(t, "Nap", 0, 4), chart.Expert)
	d.wait(4 * time.Second)
	p.round.Pump(d.Now())
	before := p.seats[0].view.Time
	for range 30 * time.Second / frameTime {
		d.out.Mix(d.sound)
	}
	d.step() // a frame may come before the pump does
	p.round.Pump(d.Now())
	d.settle()
	if v := p.seats[0].view; !p.paused || !strings.Contains(p.why, "sleep") || (v.Time-before).Abs() > frameTime {
		t.Errorf("paused %v, %q, at %v; it slept at %v", p.paused, p.why, v.Time, before)
	}
}
