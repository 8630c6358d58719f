//go:build e2e && linux

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"drumhero/game/backup"
	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
)

// readyToPlay imports a song through the picker, chooses its hardest level and plugs in the kit.
func (b *tab) readyToPlay(data []byte) (*song.Song, []chart.Note) {
	b.Helper()
	s, err := song.Load("song.xm", data, nil)
	b.check(err)
	b.choose("Songs")
	b.pick("Add songs", b.file("song.xm", data))
	b.tap(b.see("Expert", "your song"))
	eval[chromedp.Void](b, `probe.plug(true)`)
	b.tap(b.see("Just play", "Test Kit"))
	return s, s.Chart(chart.Options{Level: chart.Expert}).Notes
}

func TestE2EImportPlayReloadAndBackUp(t *testing.T) {
	b := newTab(t, laptop)
	s, notes := b.readyToPlay(testSong("Seam Tune", 5))
	eval[chromedp.Void](b, `probe.record()`)
	played := b.perform(notes, 3*time.Second)
	b.see("100.0%", "STEADINESS") // the results, which open once the take is saved

	heard := b.recorded(played.Origin, played.Rate.Frames(s.Seq.Duration(), 1))
	if worst, at := worstError(s, played.Rate, heard); worst > 1e-3 || played.Stalled < 500 {
		t.Errorf("with a stall of %.0f ms, the music is off by %.4f at %v: a gap, a click or drift", played.Stalled, worst, at)
	}
	checkDrumsAreHeard(t, played, heard)
	if slices.Max(played.Sounds) != 1 {
		t.Errorf("the strokes started %v sounds, want one each", played.Sounds)
	}

	b.load()
	b.choose("Songs")
	b.see("Seam Tune", "best 100%")
	b.until(`probe.stored("kits.json").then((text) => text.includes("Test Kit"))`)
	b.choose("Settings")
	b.choose("Your data")
	home := store.At(t.TempDir())
	restore(t, home, b.download("Back up", "drumhero-backup-*.zip"))
	takes := take.OpenHistory(home).Summaries()
	if len(takes) != 1 || takes[0].All.Perfect != len(notes) || takes[0].All.Strays != 0 || takes[0].Song != s.ID() {
		t.Fatalf("the desktop got %+v from the backup, for %d notes", takes, len(notes))
	}
	mean := time.Duration(takes[0].All.Mean)
	if t.Logf("strokes timed by the sound were judged %v late on average", mean); mean.Abs() > 10*time.Millisecond {
		t.Error("the chart has drifted from the sound")
	}

	// And back, from the desktop into a browser that has only a song of its own, which it keeps.
	const stage = "stages/my own stage.kage"
	b.check(home.Write(stage, []byte("kept")))
	var backup bytes.Buffer
	leftOut, backupErr := home.Backup(&backup, nil)
	b.check(errors.Join(append(leftOut, backupErr)...))
	b.close()
	other := newTab(t, setting{width: laptop.width, height: laptop.height, inflating: true})
	other.drop(other.file("a.xm", testSong("Other Tune", 1)), other.file("b.xm", testSong("Third Tune", 2)))
	other.see("your song")
	other.pick("Add songs", other.file("backup.zip", backup.Bytes()))
	other.press("Tune")
	other.see("Seam Tune", "Other Tune", "Third Tune")

	other.load()
	other.choose("Settings")
	other.choose("Your data")
	again := store.Memory()
	restore(t, again, other.download("Back up", "drumhero-backup-*.zip"))
	if _, err := again.Read(stage); err != nil {
		t.Error("a name with spaces did not come back from the browser:", err)
	}
}

// checkDrumsAreHeard looks on the left side, where the drums are, just after each stroke.
func checkDrumsAreHeard(t *testing.T, played performance, heard []float32) {
	t.Helper()
	for i, frame := range played.Frames {
		from, peak := max(frame-played.Origin, 0), float32(0)
		for f := from; f < min(from+played.Rate.Frames(40*time.Millisecond, 1), mix.Frame(len(heard)/2)); f++ {
			peak = max(peak, heard[2*f]-heard[2*f+1])
		}
		if peak < 0.02 {
			t.Fatalf("stroke %d was not heard: its peak is %v", i, peak)
		}
	}
}

func restore(t *testing.T, into *store.Store, file *bytes.Reader) {
	t.Helper()
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		t.Fatal(err)
	}
	restored, err := into.Restore(store.BackupInZip(archive, file.Size()), backup.Rules(into), nil)
	if err != nil || len(restored.Skipped) > 0 {
		t.Fatal(err, restored.Skipped)
	}
}
