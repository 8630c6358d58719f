package songs

import (
	"os"
	"path/filepath"
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/smf/smftest"
)

func TestACardHasRoomForEveryDrumWithThePedal(t *testing.T) {
	keys := []uint8{36, 42, 38, 44, 45, 51, 49, 44}
	var strokes [][]smftest.Event
	for beat := range 64 {
		strokes = append(strokes, smftest.Drum(float64(beat), keys[beat%len(keys)], 90))
	}
	file := filepath.Join(t.TempDir(), "kit.mid")
	check.OK(t, os.WriteFile(file, smftest.Bytes(strokes...), 0o600))
	d := newDriver(t)
	Show(d.App, d.Song(file))
	showLibrary(d.App).onCard = true
	d.Until("the card shows the pedal", func() bool { return d.Shows("Pedal") })
	d.Shots("card-pedal")
}
