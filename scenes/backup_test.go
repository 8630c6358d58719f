//go:build !js

package scenes

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/scenes/settings"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/xmtools/drums"
)

// openProfile runs the game on a copy of the sample profile, which later releases must keep reading.
func openProfile(t *testing.T) *shelltest.Driver {
	home := t.TempDir()
	if err := os.CopyFS(home, os.DirFS("testdata/profile")); err != nil {
		t.Fatal(err)
	}
	return newDriverOn(t, store.At(home))
}

func checkProfile(t *testing.T, d *shelltest.Driver) {
	t.Helper()
	expect := func(what string, ok bool) {
		t.Helper()
		if !ok {
			t.Errorf("the profile's %s did not come through", what)
		}
	}
	d.Library.Start()
	d.Until("the library is charted", func() bool { return d.Library.Status().Phase == library.Idle })
	expect("settings", d.Settings.ScrollSpeed == 1.5 && d.Settings.Level == chart.Hard && d.Settings.SongOrder == library.ByTempo)
	expect("sound settings", d.Rig.Settings().Volumes.Click == 0.5 && d.Rig.Settings().LeftHanded)
	expect("kit", d.Rig.Profile("TD-17").Notes[60] == kit.Ride && d.Rig.Offsets("TD-17").Input.Milliseconds() == 12)

	plans := practice.Open(d.Store).Get()
	expect("practice", plans.Aids.SilentBars == 2 && plans.Songs["sample/0"] == practice.Spot{First: 5, Last: 8, Speed: 0.65, Resting: 1 << chart.Kick})

	history := d.History.Summaries()
	if len(history) != 1 {
		t.Fatalf("the profile has %d takes", len(history))
	}
	played, err := d.History.Load(history[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	expect("take", describeTake(played) == sampleTake)
	s, err := d.SongOf(new(shell.Job), played.Header)
	if err != nil {
		t.Fatal(err)
	}
	effects := take.Effects{Transpose: -2, Click: true, Reverb: 0.5}
	effects.Muted.Set(2, true)
	effects.Solo.Set(9, true)
	expect("effects", len(played.Changes) == 1 && played.Changes[0] == take.Change{Time: played.From, Effects: effects})
	expect("borrowed kit", s.Lender != nil && s.Lender.Grid().BPM == 120)
	expect("corrections", s.Sounds()[1].Role == drums.Crash && s.Adjustment() == chart.Adjustment{Doublings: -1, Downbeat: 1})
	loop, _, err := d.Loops()[0].Found(d.Store, nil)
	if err != nil {
		t.Fatal(err)
	}
	expect("loop", describeLoop(loop) == sampleLoop)
	favorites := d.Library.Search(d.Library.Snapshot(), library.Query{Filter: library.Favorites}, nil)
	expect("favorite", len(favorites) == 1 && favorites[0].Title == "Sample" && favorites[0].Folder == "Módulos")
}

func TestSampleProfileOpens(t *testing.T) { checkProfile(t, openProfile(t)) }

func TestBackupCarriesTheProfile(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d := openProfile(t)
	settings.Show(d.App, "Your data")
	d.Settle()
	d.Choose("Back up")
	d.Choose("Back up")
	d.Shots("settings-data")
	if backups, _ := filepath.Glob(filepath.Join(home, "*.zip")); len(backups) != 2 {
		t.Fatalf("two backups made %q", backups)
	}

	d = newDriver(t)
	settings.Show(d.App, "Your data")
	d.Settle()
	d.Choose("Restore a backup")
	d.Press(ui.Choose) // Home
	d.TypeText("backup")
	d.Press(ui.Choose)
	checkProfile(t, d)
}

// describeTake spells a take out with the names of its enumerations, whose numbers are what is stored.
func describeTake(t *take.Take) string {
	text := fmt.Sprintln(t.Started.Format(time.RFC3339Nano), t.Title, t.Mode, t.Level, t.Strictness, t.Source, t.Device, t.Speed,
		t.Part, t.Keyed, uint8(t.Pads), uint8(t.Resting), t.JudgeOpen, t.Finished, t.Passes)
	n := t.Tally
	tally := []int{n.Perfect, n.Good, n.OK, n.Missed, n.Strays, n.Score, n.Streak, n.Longest}
	text += fmt.Sprintln(t.From, t.To, t.Reached, t.Played, t.Latency, t.Correction, tally, t.Bars)
	for i, e := range t.Events {
		v := t.Verdicts[i]
		text += fmt.Sprintln(e.Time, e.Action, e.Lane, e.Open, e.Key, e.Velocity, e.Doubt, "|", v.Time, v.Lane, v.Key, v.Grade, v.Offset, v.Written, v.Played)
	}
	return text
}

const sampleTake = `2026-03-04T20:00:00.25+01:00 Sample practice hard strict midi TD-17 0.75 0 false 255 32 true false 2
7.68s 11.52s 12s 5.76s 7ms 12ms [2 2 1 1 1 390 2 3] [0s 7.68s 11.52s]
7.675s press kick false 36 100 none | 7.68s kick 0 perfect -5ms 96 100
7.9s release snare false 37 101 crosstalk | 7.92s snare 0 good -20ms 96 101
8.115s pedal hihat true 38 102 bounce | 8.16s hihat 0 ok -45ms 96 102
8.4s choke tom1 false 39 103 below-floor | 8.4s tom1 0 miss 0s 96 0
8.64s withdraw tom2 false 40 104 with-pedal | 8.64s tom2 0 stray 0s 0 104
8.88s sustain-on tom3 false 41 105 grab | 8.88s tom3 0 neutral 0s 0 105
9.115s sustain-off crash false 42 106 none | 9.12s crash 0 perfect -5ms 96 106
9.34s pause ride false 43 107 crosstalk | 9.36s ride 0 good -20ms 96 107
`

func describeLoop(l *jam.Loop) string {
	text := fmt.Sprintln(l.Song.Title, l.Effects.Click, l.Effects.Reverb, l.Start, l.Rate, l.Length, l.Beats, l.Strength, l.Division)
	for _, layer := range l.Layers {
		text += fmt.Sprintln(layer.Part, layer.Kit.Track, layer.Muted)
		for _, n := range layer.Notes {
			text += fmt.Sprintln(n.At, n.Held, n.Fade, n.Action, n.Lane, n.Open, n.Key, n.Velocity)
		}
	}
	return text
}

const sampleLoop = `First Light true 0.4 2.5s 44100 110250.5 4 0.5 3
0 metronome-120 false
-300 9000 25ms press hihat true 46 100
8700 0 0s pedal hihat false 44 80
7  true
55125 20000 0s press none false 40 90
`
