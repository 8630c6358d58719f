package songs

import (
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/scenes/shell/shelltest"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func TestSlicesAndOtherUsesAreShownAndCanBeOverruled(t *testing.T) {
	// The first instrument is a bass, and a kick where it dives. The second is a loop of four strokes.
	bass := xmtest.Tone()
	bass.Volume = xm.Envelope{On: true, Points: []xm.Point{{Tick: 0, Value: 64}, {Tick: 6, Value: 0}}}
	rest := make([]int16, xmtest.Rate/25)
	pair := slices.Concat(xmtest.Kick().Samples[0].PCM, rest, xmtest.Snare().Samples[0].PCM, rest)
	bar := []string{"C-4 01 .. 280 | C-4 02", "", "C-2 01", "D#2 01", "F-2 01", "G-2 01", "A#1 01", "C-2 01"}
	module := xmtest.Module(xmtest.Pattern(slices.Repeat(bar, 16)...), bass, xmtest.Instrument("", slices.Repeat(pair, 2)))

	d := newDriver(t)
	d.Library.Start()
	d.Drop(fstest.MapFS{"both.xm": {Data: xmtest.Bytes(module)}})
	d.Until("the song is selected", func() bool { return selectedTitle(d) == module.Title })
	d.Choose("Change…")
	d.Wait(time.Second / 4)
	d.Shots("sounds-sliced")
	rows := shelltest.Top[*soundsScreen](d).rows
	if rows[0].contents != "16 as kick" || rows[1].contents != "4 slices" {
		t.Fatalf("the sounds hold %q and %q", rows[0].contents, rows[1].contents)
	}
	d.Choose("Melodic")
	d.Wait(time.Second / 4)
	row := shelltest.Top[*soundsScreen](d).rows[0]
	if row.RoleOf(row.Voices[0]) != drums.Melodic || row.contents != "" {
		t.Errorf("the dive is still a %s, and the row says %q", row.RoleOf(row.Voices[0]), row.contents)
	}
}
