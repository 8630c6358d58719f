//go:build e2e && linux

package main

import (
	"testing"
)

func TestE2ETwoTabsLoseNothing(t *testing.T) {
	first := newTab(t, laptop)
	first.see("Set lists")
	second := first.another()
	second.drop(second.file("b.xm", testSong("Second Tune", 2)))
	second.tap(second.see("Hard", "Second Tune"))
	first.bringToFront()
	first.drop(first.file("a.xm", testSong("First Tune", 1)))
	first.tap(first.see("Sort", "First Tune"))
	first.until(`probe.stored("settings.json").then((text) => /"level": "hard"/.test(text) && /"song_order": "title"/.test(text))`)
	first.load()
	first.choose("Songs")
	first.see("Add songs")
	first.press("Tune")
	first.see("First Tune", "Second Tune")
	if names := eval[[]string](first, `indexedDB.databases().then((all) => all.map((d) => d.name))`); len(names) != 1 || names[0] != "drumhero" {
		t.Errorf("the databases are %q", names)
	}
}

func TestE2EFullStorageIsToldAndPlaysOn(t *testing.T) {
	b := newTab(t, setting{width: laptop.width, height: laptop.height, full: true})
	b.drop(b.file("a.xm", testSong("Kept Tune", 1)))
	b.see("it is full", "Kept Tune")
}
