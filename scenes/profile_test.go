//go:build !js

package scenes

import (
	"os"
	"testing"

	"drumhero/game/chart"
	"drumhero/game/lights"
	"drumhero/game/session"
	"drumhero/game/setlist"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/internal/check"
)

// The profile was written by version 0.2.0. Later releases must read it as it is.
func TestSecondSampleProfileOpens(t *testing.T) {
	home := t.TempDir()
	check.OK(t, os.CopyFS(home, os.DirFS("testdata/profile-0.2")))
	s := store.At(home)
	d := newDriverOn(t, s)
	check.Same(t, []bool{d.Settings.FreeFills, d.Settings.TextSize == session.LargeText}, []bool{true, true})
	check.Same(t, d.Rig.Settings().LaneOrder[0], chart.Crash)
	check.Same(t, d.Players.Settings("Pupil").ScrollSpeed, 2)
	check.Same(t, d.Visuals.Animations.Get().ByID["20270104-190000.000"],
		lights.Animation{Name: "Spark", Rate: 12, Trigger: lights.OnDrum(chart.Snare),
			Frames: []lights.Frame{{9: lights.Lit(2, lights.FullLevel)}}})

	item := setlist.Open(s).Get().Lists["Week 1"].Items[0]
	check.Same(t, item, setlist.Item{
		Song: "d5acfb8276eecc78", Title: "Beat", Track: "imported:00644915648582fb8cc01103/beat.xm", Level: new(chart.Hard),
		First: 5, Last: 6, Passes: 2, Speed: 0.8, Target: 0.9, Note: "Count aloud.",
	})
	check.Same(t, setlist.Open(s).Get().Deleted["Old"].At.Year(), 2027)
	check.Same(t, len(song.OpenCorrections(s).Get().Aside[item.Song].Custom.Edits), 1)
	var edited []string
	for _, n := range d.Song(item.Track).Chart(chart.Options{Level: chart.Expert}).Notes {
		if n.Edited {
			edited = append(edited, n.Lane.String()+n.Hand.String())
		}
	}
	check.Same(t, edited, []string{"kick", "snareL", "pedal"})

	// One take was finished and moved to the pupil. The other is a segment, as a crash leaves it.
	for player, finished := range map[string]bool{"Pupil": true, d.History.FirstPlayer(): false} {
		takes := d.History.SummariesOf(player)
		if len(takes) != 1 {
			t.Fatalf("%s has %d takes", player, len(takes))
		}
		played, err := d.History.Load(takes[0].ID)
		check.OK(t, err)
		check.Same(t, played.Finished, finished)
		check.Same(t, []int{played.Tally.Score, len(played.Events), played.Snapshot.Asked}, []int{15705, 87, 87})
	}
	check.Same(t, len(s.Problems()), 0)
}
