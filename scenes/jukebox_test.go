//go:build !js

package scenes

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/jukebox"
	"drumhero/game/store"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/xm/xmtest"
)

func (d *driver) untilJukebox(state jukebox.State, number int) *jukeboxScreen {
	d.t.Helper()
	d.until("the jukebox gets there", func() bool {
		s, ok := d.Top().(*jukeboxScreen)
		return ok && s.view.State == state && s.view.Number == number
	})
	return top[*jukeboxScreen](d)
}

func TestJukeboxFromTheMenuToDrummingAndBack(t *testing.T) {
	d := newDriver(t)
	d.Settings.Stage.FullDetail = true
	d.plug("TD-17")
	d.ShowTab(jukeboxTab)
	d.settle()
	d.shots("jukebox-menu")
	d.choose("Play the library")
	s := d.untilJukebox(jukebox.Playing, 1)
	d.wait(3 * time.Second)
	d.shots("jukebox")
	if !d.theater || d.Settings.FullScreen || !d.audible() {
		t.Error("the jukebox must sound, and fill the screen without changing the setting")
	}

	first := d.stages.alone.Current()
	if d.strike(chart.Ride); d.stages.alone.Current() == first {
		t.Error("the ride does not change the stage")
	}
	d.strike(chart.Kick)
	d.untilJukebox(jukebox.Paused, 1)
	d.UI.SendKey(ebiten.KeySpace, ui.Choose)
	d.untilJukebox(jukebox.Playing, 1)
	if d.wait(captionTime + time.Second); !d.bare {
		t.Error("the hints stay on the screen")
	}

	playing, place := s.view.Song, s.view.Place
	d.strike(chart.Snare)
	if top[*playScreen](d).setup.Song != playing || s.box.View(d.Now()).State != jukebox.Paused {
		t.Error("one stroke must start drumming the song, and hold the jukebox")
	}
	d.Pop()
	if d.untilJukebox(jukebox.Playing, 1); s.view.Place < place {
		t.Errorf("the jukebox went back from %v to %v", place, s.view.Place)
	}
	d.press(ui.Back)
	if d.wait(time.Second / 2); d.theater || d.audible() {
		t.Error("the jukebox goes on after it is left")
	}
	top[*jukeboxMenu](d)
}

func TestJukeboxPlaysAPickedListAndTellsOfBadFiles(t *testing.T) {
	folder := t.TempDir()
	for name, data := range map[string][]byte{
		"a.xm": xmtest.Bytes(ft2.ModuleOf(beatSong(t, "", 0, 8).Seq)), "bad.xm": []byte("no song"), "party.m3u": []byte("gone.xm\nbad.xm\na.xm\na.xm"),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	d := newDriver(t)
	d.Settings.Jukebox.Repeat = false
	menu := d.ShowTab(jukeboxTab).(*jukeboxMenu)
	menu.folder = folder
	d.settle()
	d.choose("Play a folder or a list")
	d.shots("jukebox-picker")
	d.typeText("party")
	d.press(ui.Choose)
	d.untilJukebox(jukebox.Playing, 1)
	d.press(ui.Down)
	d.untilJukebox(jukebox.Playing, 2)
	d.wait(16 * time.Second)
	d.untilJukebox(jukebox.Idle, 1)
	d.shots("jukebox-idle")
	if len(menu.skipped) != 2 || !strings.Contains(menu.skipped[1], "bad.xm: ") {
		t.Errorf("it skipped %q", menu.skipped)
	}
}

func TestStageBehindTheHighway(t *testing.T) {
	d := newDriver(t)
	d.Settings.Stage.FullDetail = true
	s := d.song("first-light")
	for _, one := range d.stages.catalog.Stages() {
		d.Settings.Stage.Choice = one.Name
		seat := d.Seat(chart.Drums, chart.Hard)
		seat.Autoplay = true
		setup := d.Setup(s, seat)
		setup.Span.From = 56 * time.Second
		d.Play(setup)
		d.settle()
		if d.stages.behind.Current() != one {
			t.Errorf("%s is not shown", one.Name)
		}
		if saveShot != nil {
			saveShot(d, "count-in")
			d.wait(6200 * time.Millisecond)
			saveShot(d, "stage-"+one.Name)
		}
		d.Pop()
		d.settle()
	}
}

func TestDetailIsRememberedAndOwnStagesAreListed(t *testing.T) {
	home := t.TempDir()
	d := newDriverOn(t, store.At(home))
	d.play(beatSong(t, "Beat", 0, 4), chart.Easy)
	d.wait(2 * time.Second)
	learned := d.stages.behind.Learned()
	d.close()
	if err := os.CopyFS(filepath.Join(home, "stages"), fstest.MapFS{"mine.kage": {Data: []byte("package main\n\nfunc (")}}); err != nil {
		t.Fatal(err)
	}
	d = newDriverOn(t, store.At(home))
	if learned < stage.FullDetail-1 || d.stages.behind.Learned() != learned {
		t.Errorf("it learned %d, and recalls %d", learned, d.stages.behind.Learned())
	}
	d.ShowSettings(stageSection)
	d.until("the stage is listed", func() bool { return d.stages.catalog.Find("mine.kage") != nil })
	d.shots("settings-stage")
	d.focus("Stage")
	if d.press(ui.Left, ui.Left); d.Settings.Stage.Choice != "mine.kage" {
		t.Errorf("the choice is %q", d.Settings.Stage.Choice)
	}
}

func TestLightsWaitForTheAddressToBeEntered(t *testing.T) {
	receiver, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer receiver.Close()
	d := newDriver(t)
	d.ShowSettings(stageSection)
	d.settle()
	d.focus("The address of your WLED lights")
	if d.typeText(receiver.LocalAddr().String()); d.Settings.Lights.Address != "" {
		t.Fatal("an address is used while it is being typed")
	}
	d.press(ui.Choose)
	_ = receiver.SetReadDeadline(time.Now().Add(30 * time.Second))
	if n, _, err := receiver.ReadFrom(make([]byte, 1500)); n != 10+3*60 {
		t.Fatalf("%d bytes came: %v", n, err)
	}
	d.focus("Shape")
	d.press(ui.Right)
	d.shots("settings-lights")
	if d.choose("Disconnect"); d.Settings.Lights.Address != "" {
		t.Error("the lights stay connected")
	}
}

func TestAStageIsChosenAsAPlayerWouldWriteIt(t *testing.T) {
	for written, want := range map[string]string{"Skyline": "skyline", "CUBE": "cube", "Off": stage.Off, "": stage.Rotate, "skylight": "unknown"} {
		d := newDriver(t)
		d.Settings.Stage.Choice = written
		d.Settings.Repair()
		got := d.Settings.Stage.Choice
		if one := d.stages.catalog.Chosen(got); one != nil {
			got = one.Name
		} else if d.unknownStage() != nil {
			got = "unknown"
		}
		if got != want {
			t.Errorf("%q is %s, want %s", written, got, want)
		}
	}
}
