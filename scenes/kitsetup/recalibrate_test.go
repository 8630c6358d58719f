package kitsetup

import (
	"testing"

	"drumhero/game/audio"
	"drumhero/game/rig"
	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

// retimed is an output on which the first release's clock was wrong.
type retimed struct{ *audio.Virtual }

func (retimed) Status() audio.Status { return audio.Status{Device: "Speakers", Retimed: true} }

func TestAnOutdatedCalibrationIsOfferedAgainOnce(t *testing.T) {
	const old = `{"version": 1, "data": {"offsets": {"keyboard": {"Speakers": {"input_ms": -17, "picture_ms": 0}}}}}`
	disk := store.MemoryBackend()
	check.OK(t, disk.Write("kits.json", []byte(old)))
	d := shelltest.NewWith(t, shell.Config{Store: store.New(disk), Overlays: []shell.Screen{new(Recalibrator)}})
	check.Same(t, d.Shows("Calibrate again?"), false)

	check.OK(t, d.Rig.Close())
	d.Rig = rig.Open(d.Store, rig.Options{Output: retimed{d.Output}, MIDI: d.MIDI})
	d.Settle()
	d.Shots("calibrate-again")
	d.Choose("Calibrate")
	check.Same(t, d.Shows("not calibrated"), true)
	d.Press(ui.Back)
	check.Same(t, d.AtTabs() && !d.Shows("Calibrate again?"), true)
}
