//go:build !js

package scenes

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/looper"
	"drumhero/game/midi"
	"drumhero/game/midi/miditest"
	"drumhero/game/take"
	"drumhero/scenes/ui"
)

const floorTom = 43

// tap plays a note every quarter of a second. Zero is a rest.
func (d *driver) tap(port *miditest.Port, keys ...uint8) {
	for _, key := range keys {
		if key != 0 {
			d.key(port, key, 100)
		}
		d.wait(12 * frameTime)
		d.key(port, key, 0)
		d.wait(3 * frameTime)
	}
}

func (d *driver) pressKey(key ebiten.Key, c ui.Command) {
	d.UI.SendKey(key, c)
	d.settle()
}

func (d *driver) loops() []*looper.Loop {
	d.t.Helper()
	loops, err := looper.Saved(d.Store, nil)
	if err != nil {
		d.t.Fatal(err)
	}
	return loops
}

func TestALoopIsMadeFromTheStoolSavedReopenedAndExported(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d := newDriver(t)
	pads, keys := d.plug("TD-17"), d.plug("Digital Piano")
	d.startJam("first-light")
	d.settle()
	s := top[*jamScreen](d)
	d.wait(4 * time.Second)
	d.tap(pads, 42)
	d.shots("jam-empty")
	d.tap(pads, floorTom, 0, 36, 42, 38, 42, 36, 36, 38, 46, 36, 42, 38, 42)
	d.shots("jam-recording")
	d.tap(pads, 36, 48, 38, 45, floorTom, 0, floorTom, 49, 0, 51, 51, 0, 51, 51, 51, floorTom)
	d.focus("Play")
	d.press(ui.Right)
	keys.Send(midi.Message{Status: 0xB0, Data1: 64, Data2: 127}, d.Now())
	d.tap(keys, 48, 0, 55, 52, 0, 57, 55, 0, 43, 45)
	d.pressKey(ebiten.KeyDigit2, ui.NoCommand)
	d.shots("jam-layers")
	d.allocatesNothing()
	if v := s.loop.view; v.State != looper.Overdubbing || v.Length.Round(time.Millisecond) != 4*time.Second || len(v.Layers) != 3 || !v.Layers[1].Muted {
		t.Fatalf("the loop is %+v", v)
	}

	d.key(keys, 60, 100)
	keys.Unplug()
	d.Rig.Scan()
	if d.wait(time.Second); d.sounding() || !s.paused {
		t.Error("the jam sounds on after a keyboard is unplugged")
	}
	d.shots("jam-paused")
	d.choose("End jam")
	loops, takes := d.loops(), d.History.Summaries()
	if len(loops) != 1 || len(loops[0].Layers) != 3 || len(takes) != 2 || takes[0].Mode != take.Jam {
		t.Fatalf("%d loops and %d takes were saved", len(loops), len(takes))
	}
	d.wait(8 * time.Second)
	d.shots("jam-tab")
	d.allocatesNothing()

	tab := top[*jamTab](d)
	for i := range tab.saved {
		tab.chosen = &tab.saved[i]
		for _, format := range looper.Formats {
			d.choose(format.Name)
		}
	}
	if files, _ := filepath.Glob(filepath.Join(home, "First Light - *")); len(files) != 9 {
		t.Errorf("the exports are %q", files)
	}
	tab.chosen = &tab.saved[0]
	d.shots("jam-saved")
	d.choose("Open in a jam")
	again := top[*jamScreen](d)
	d.pressKey(ebiten.KeyBackspace, ui.Erase)
	if loops := d.loops(); len(again.loop.view.Layers) != 2 || len(loops) != 2 || len(loops[0].Layers)+len(loops[1].Layers) != 5 {
		t.Errorf("after an undo in a saved loop there are %d loops", len(loops))
	}
}

func TestKeysAndThePointerWorkTheLooper(t *testing.T) {
	d := newDriver(t)
	d.ShowTab("Jam")
	d.settle()
	d.shots("jam-tab-empty")
	d.choose("Start the jam")
	s := top[*jamScreen](d)
	d.pressKey(ebiten.KeyEnter, ui.Choose)
	d.strike(chart.Kick, chart.Snare, chart.Tom1, chart.Snare)
	d.click(150, 140)
	if v := s.loop.view; v.State != looper.Playing || len(v.Layers) != 1 || len(v.Layers[0].Marks) != 4 {
		t.Fatalf("the loop is %+v", v)
	}
	d.in.Touch = true
	d.click(150, 140)
	d.shots("jam-touch")
	if s.loop.view.State != looper.Overdubbing {
		t.Error("a tap on the button did not overdub")
	}
	d.pressKey(ebiten.KeyBackspace, ui.Erase)
	if len(d.loops()) != 0 {
		t.Error("a loop that was undone is still saved")
	}
}

func TestAJamWithNoLooperIsSavedAndReplayed(t *testing.T) {
	d := newDriver(t)
	pads := d.plug("TD-17")
	d.Settings.LoopBars = looperOff
	d.startJam("")
	d.settle()
	d.tap(pads, 0, 36, 42, 38, 42, 36, floorTom, 38, 49)
	d.shots("jam-free")
	d.allocatesNothing()
	d.press(ui.Back)
	d.choose("End jam")
	tab := top[*jamTab](d)
	tab.chosen = &tab.saved[0]
	d.choose("Replay")
	p := top[*playScreen](d)
	d.wait(2200 * time.Millisecond)
	d.shots("jam-replay")
	if strokes := len(p.seats[0].view.Strokes); strokes != 8 || !d.sounding() {
		t.Errorf("the replay has %d strokes", strokes)
	}
	d.wait(time.Second)
	d.settle()
	if top[*jamTab](d); d.onlyTake().Tally.Strays != 0 {
		t.Error("a jam was judged")
	}
}
