package jam

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/midi"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/play"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

func TestALoopIsMadeFromTheStoolSavedReopenedAndExported(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d := shelltest.New(t, Tab)
	pads, keys := d.Plug("TD-17"), d.Plug("Digital Piano")
	Start(d.App, "first-light")
	d.Settle()
	s := shelltest.Top[*jamScreen](d)
	d.Wait(4 * time.Second)
	d.PlayNotes(pads, 42)
	d.Shots("jam-empty")
	d.PlayNotes(pads, shelltest.FloorTom, 0, 36, 42, 38, 42, 36, 36, 38, 46, 36, 42, 38, 42)
	d.Shots("jam-recording")
	d.PlayNotes(pads, 36, 48, 38, 45, shelltest.FloorTom, 0, shelltest.FloorTom, 49, 0, 51, 51, 0, 51, 51, 51, shelltest.FloorTom)
	d.Focus("Play")
	d.Press(ui.Right)
	keys.Send(midi.Message{Status: 0xB0, Data1: 64, Data2: 127}, d.Now())
	d.PlayNotes(keys, 48, 0, 55, 52, 0, 57, 55, 0, 43, 45)
	d.PressKey(ebiten.KeyDigit2, ui.NoCommand)
	d.Shots("jam-layers")
	d.AllocatesNothing()
	if v := s.loop.view; v.State != jam.Overdubbing || v.Length.Round(time.Millisecond) != 4*time.Second || len(v.Layers) != 3 || !v.Layers[1].Muted {
		t.Fatalf("the loop is %+v", v)
	}

	d.Note(keys, 60, 100)
	keys.Unplug()
	d.Rig.Scan()
	if d.Wait(time.Second); d.Sounding() || !s.paused {
		t.Error("the jam sounds on after a keyboard is unplugged")
	}
	d.Shots("jam-paused")
	d.Choose("End jam")
	loops, takes := d.Loops(), d.History.Summaries()
	if len(loops) != 1 || len(loops[0].Layers) != 3 || len(takes) != 2 || takes[0].Mode != take.Jam {
		t.Fatalf("%d loops and %d takes were saved", len(loops), len(takes))
	}
	d.Wait(8 * time.Second)
	d.Shots("jam-tab")
	d.AllocatesNothing()

	tab := shelltest.Top[*tabScreen](d)
	for i := range tab.saved {
		tab.chosen = &tab.saved[i]
		for _, format := range jam.LoopFormats {
			d.Choose(format.Name)
		}
	}
	if files, _ := filepath.Glob(filepath.Join(home, "First Light - *")); len(files) != 9 {
		t.Errorf("the exports are %q", files)
	}
	tab.chosen = &tab.saved[0]
	d.Shots("jam-saved")
	d.Choose("Open in a jam")
	again := shelltest.Top[*jamScreen](d)
	d.PressKey(ebiten.KeyBackspace, ui.Erase)
	d.Wait(2 * time.Second)
	d.Settle()
	if loops := d.Loops(); len(again.loop.view.Layers) != 2 || len(loops) != 2 || len(loops[0].Layers)+len(loops[1].Layers) != 5 {
		t.Errorf("after an undo in a saved loop there are %d loops", len(loops))
	}
}

func TestKeysAndThePointerWorkTheLooper(t *testing.T) {
	d := shelltest.New(t, Tab)
	d.ShowTab(Tab)
	d.Settle()
	d.Shots("jam-tab-empty")
	d.Choose("Start the jam")
	s := shelltest.Top[*jamScreen](d)
	d.PressKey(ebiten.KeyEnter, ui.Choose)
	d.Strike(chart.Kick, chart.Snare, chart.Tom1, chart.Snare)
	d.Click(150, 140)
	if v := s.loop.view; v.State != jam.Playing || len(v.Layers) != 1 || len(v.Layers[0].Marks) != 4 {
		t.Fatalf("the loop is %+v", v)
	}
	d.Input.Touch = true
	d.Click(150, 140)
	d.Shots("jam-touch")
	if s.loop.view.State != jam.Overdubbing {
		t.Error("a tap on the button did not overdub")
	}
	d.PressKey(ebiten.KeyBackspace, ui.Erase)
	d.Wait(2 * time.Second)
	d.Settle()
	if len(d.Loops()) != 0 {
		t.Error("a loop that was undone is still saved")
	}
}

func TestAJamWithNoLooperIsSavedAndReplayed(t *testing.T) {
	d := shelltest.New(t, Tab)
	pads := d.Plug("TD-17")
	d.Settings.LoopBars = jam.LooperOff
	Start(d.App, "")
	d.Settle()
	d.PlayNotes(pads, 0, 36, 42, 38, 42, 36, shelltest.FloorTom, 38, 49)
	d.Shots("jam-free")
	d.AllocatesNothing()
	d.Press(ui.Back)
	d.Choose("End jam")
	tab := shelltest.Top[*tabScreen](d)
	tab.chosen = &tab.saved[0]
	d.Choose("Replay")
	p := shelltest.Top[*play.Screen](d)
	d.Wait(2200 * time.Millisecond)
	d.Shots("jam-replay")
	if strokes := len(p.View(0).Strokes); strokes != 8 || !d.Sounding() {
		t.Errorf("the replay has %d strokes", strokes)
	}
	d.Wait(time.Second)
	d.Settle()
	if shelltest.Top[*tabScreen](d); d.OnlyTake().Tally.Strays != 0 {
		t.Error("a jam was judged")
	}
}

func TestAJamIsCalledSavedOnlyWhenItIs(t *testing.T) {
	disk := shelltest.NewFullDisk()
	d := shelltest.NewOn(t, store.New(disk), Tab)
	for _, want := range []string{"Not saved yet", "Saved: find it"} {
		Start(d.App, "")
		d.Settle()
		d.Strike(chart.Kick, chart.Snare, chart.Kick)
		d.Press(ui.Back)
		d.Choose("End jam")
		if !d.Shows(want) || d.Shows("Saved: find it") && d.Store.Holding() {
			t.Errorf("it does not say %q alone", want)
		}
		disk.MakeRoom()
		check.OK(t, d.Store.Flush())
	}
}
