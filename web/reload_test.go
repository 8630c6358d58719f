//go:build e2e && linux

package main

import (
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"

	"drumhero/game/store"
	"drumhero/game/take"
)

func TestE2EAReloadDuringASongKeepsItsTake(t *testing.T) {
	const strokes = 6
	b := newTab(t, laptop)
	b.startSong()
	b.until(`probe.peak(0.2) > 0`)
	time.Sleep(3 * time.Second) // The count-in is over by then.
	for range strokes {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: "KeyF"})
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Code: "KeyF"})
		time.Sleep(200 * time.Millisecond)
	}
	time.Sleep(5 * time.Second)

	b.load()
	b.choose("Progress")
	b.see("Long Walk", "played in all")
	b.choose("Settings")
	b.choose("Your data")
	home := store.Memory()
	restore(t, home, b.download("Back up", "drumhero-backup-*.zip"))
	takes := slices.Collect(take.OpenHistory(home).Takes(nil))
	if len(takes) != 1 || len(takes[0].Events) != strokes || takes[0].Finished {
		t.Errorf("the takes are %+v", takes)
	}
}
