//go:build !js

package settings

import (
	"net"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/game/chart"
	"drumhero/game/store"
	"drumhero/scenes/play"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
)

func TestDetailIsRememberedAndOwnStagesAreListed(t *testing.T) {
	home := t.TempDir()
	d := shelltest.NewOn(t, store.At(home), Tab)
	play.Song(d.App, shelltest.BeatSong(t, "Beat", 0, 4), chart.Easy)
	d.Settle()
	d.Wait(2 * time.Second)
	learned := d.Visuals.Behind.Learned()
	d.Close()
	if err := os.CopyFS(filepath.Join(home, "stages"), fstest.MapFS{"mine.kage": {Data: []byte("package main\n\nfunc (")}}); err != nil {
		t.Fatal(err)
	}
	d = shelltest.NewOn(t, store.At(home), Tab)
	if learned < stage.FullDetail-1 || d.Visuals.Behind.Learned() != learned {
		t.Errorf("it learned %d, and recalls %d", learned, d.Visuals.Behind.Learned())
	}
	Show(d.App, StagePage)
	d.Until("the stage is listed", func() bool { return d.Visuals.Catalog.Find("mine.kage") != nil })
	d.Shots("settings-stage")
	d.Focus("Stage")
	d.Press(ui.Left, ui.Left)
	if d.Settings.Stage.Choice != "mine.kage" {
		t.Errorf("the choice is %q", d.Settings.Stage.Choice)
	}
}

func TestLightsWaitForTheAddressToBeEntered(t *testing.T) {
	receiver, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer receiver.Close()
	d := shelltest.New(t, Tab)
	Show(d.App, StagePage)
	d.Settle()
	d.Focus("The address of your WLED lights")
	d.TypeText(receiver.LocalAddr().String())
	if d.Settings.Lights.Address != "" {
		t.Fatal("an address is used while it is being typed")
	}
	d.Press(ui.Choose)
	_ = receiver.SetReadDeadline(time.Now().Add(30 * time.Second))
	if n, _, err := receiver.ReadFrom(make([]byte, 1500)); n != 10+3*60 {
		t.Fatalf("%d bytes came: %v", n, err)
	}
	d.Focus("Shape")
	d.Press(ui.Right)
	d.Shots("settings-lights")
	d.Choose("Disconnect")
	if d.Settings.Lights.Address != "" {
		t.Error("the lights stay connected")
	}
}

func TestSettingsPersist(t *testing.T) {
	s := store.Memory()
	d, other := shelltest.NewOn(t, s, Tab), shelltest.NewOn(t, s, Tab)
	d.Plug("Small kit")
	Show(d.App, "Playing")
	d.Settle()
	d.Shots("settings")
	d.Focus("Scroll speed")
	d.Press(ui.Right, ui.Right)
	d.Choose("Left-handed")
	d.Choose("section Sound")
	d.Focus("Music volume")
	before := d.Rig.Settings().Volumes.Music
	d.Press(ui.Left)
	d.Shots("settings-sound")
	other.Settings.ReducedMotion = true
	other.Settle()

	again := shelltest.NewOn(t, s, Tab)
	if got := again.Settings; got.ScrollSpeed != 1.2 || !got.ReducedMotion {
		t.Errorf("the settings of two running copies came back as %+v", got)
	}
	if got := again.Rig.Settings(); !got.LeftHanded || got.Volumes.Music >= before {
		t.Errorf("the rig's settings came back as %+v", got)
	}
}
