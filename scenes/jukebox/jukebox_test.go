package jukebox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/jukebox"
	"drumhero/game/kit"
	"drumhero/scenes/play"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/xm/xmtest"
)

func untilJukebox(d *shelltest.Driver, state jukebox.State, number int) *jukeboxScreen {
	d.T.Helper()
	d.Until("the jukebox gets there", func() bool {
		s, ok := d.Top().(*jukeboxScreen)
		return ok && s.view.State == state && s.view.Number == number
	})
	return shelltest.Top[*jukeboxScreen](d)
}

func TestJukeboxFromTheMenuToDrummingAndBack(t *testing.T) {
	d := shelltest.New(t, Tab)
	d.Settings.Stage.FullDetail = true
	d.Plug("TD-17")
	d.ShowTab(Tab)
	d.Settle()
	d.Shots("jukebox-menu")
	d.Choose("Play the library")
	s := untilJukebox(d, jukebox.Playing, 1)
	d.Wait(3 * time.Second)
	d.Shots("jukebox")
	if !d.ForceFullScreen || d.Settings.FullScreen || !d.Audible() {
		t.Error("the jukebox must sound, and fill the screen without changing the setting")
	}

	first := d.Visuals.Alone.Current()
	if d.Strike(chart.Ride); d.Visuals.Alone.Current() == first {
		t.Error("the ride does not change the stage")
	}
	d.Strike(chart.Kick)
	untilJukebox(d, jukebox.Paused, 1)
	d.UI.SendKey(ebiten.KeySpace, ui.Choose)
	untilJukebox(d, jukebox.Playing, 1)
	for _, state := range []jukebox.State{jukebox.Paused, jukebox.Playing} {
		d.Rig.Send(kit.Input{Gesture: kit.Gesture{Action: kit.Pause, Lane: kit.NoLane}, At: d.Now(), Device: "TD-17"})
		untilJukebox(d, state, 1)
	}
	if d.Wait(captionTime + time.Second); !d.HintsHidden() {
		t.Error("the hints stay on the screen")
	}

	playing, place := s.view.Song, s.view.Place
	d.Strike(chart.Snare)
	if shelltest.Top[*play.Screen](d).Config().Song != playing || s.box.View(d.Now()).State != jukebox.Paused {
		t.Error("one stroke must start drumming the song, and hold the jukebox")
	}
	d.Pop()
	if untilJukebox(d, jukebox.Playing, 1); s.view.Place < place {
		t.Errorf("the jukebox went back from %v to %v", place, s.view.Place)
	}
	d.Press(ui.Back)
	if d.Wait(time.Second / 2); d.ForceFullScreen || d.Audible() {
		t.Error("the jukebox goes on after it is left")
	}
	shelltest.Top[*jukeboxMenu](d)
}

func TestJukeboxPlaysAPickedListAndTellsOfBadFiles(t *testing.T) {
	folder := t.TempDir()
	for name, data := range map[string][]byte{
		"a.xm": xmtest.Bytes(ft2.ModuleOf(shelltest.BeatSong(t, "", 0, 8).Seq)), "bad.xm": []byte("no song"), "party.m3u": []byte("gone.xm\nbad.xm\na.xm\na.xm"),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	d := shelltest.New(t, Tab)
	d.Settings.Jukebox.Repeat = false
	menu := d.ShowTab(Tab).(*jukeboxMenu)
	menu.folder = folder
	d.Settle()
	d.Choose("Play a folder or a list")
	d.Shots("jukebox-picker")
	d.TypeText("party")
	d.Press(ui.Choose)
	untilJukebox(d, jukebox.Playing, 1)
	d.Press(ui.Down)
	untilJukebox(d, jukebox.Playing, 2)
	d.Wait(16 * time.Second)
	untilJukebox(d, jukebox.Idle, 1)
	d.Shots("jukebox-idle")
	if len(menu.skipped) != 2 || !strings.Contains(menu.skipped[1], "bad.xm: ") {
		t.Errorf("it skipped %q", menu.skipped)
	}
}
