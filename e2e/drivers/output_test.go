//go:build e2e

package drivers

import (
	"slices"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/game/audio"
	"drumhero/game/midi/miditest"
	"drumhero/game/rig"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm/xmtest"
)

// plays checks that a device takes frames for longer than it could be silent unnoticed, and that a tone is among them.
func plays(t *testing.T, out audio.Output) {
	t.Helper()
	song, err := ft2.Play(xmtest.Module(xmtest.Beat("x..............................."), xmtest.Tone()), nil)
	if err != nil {
		t.Fatal(err)
	}
	out.Do(mix.Command{Op: mix.Start, Gain: 1, Sound: mix.Sound{Bank: mix.NewBank(song)}})
	heard := make([]float32, 512)
	desktop.Eventually(t, "the tone", func() bool {
		out.Heard(heard)
		return slices.Max(heard) > 0.05
	})
	start := out.Clock(time.Now())
	desktop.Eventually(t, "the clock", func() bool { return out.Clock(time.Now()) > start+3*time.Second })
	status := out.Status()
	t.Logf("%d Hz, %+v", out.Rate(), status)
	if status.Err != nil || status.Latency <= 0 {
		t.Error("the device is not playing")
	}
}

func TestE2ETheOutputPlays(t *testing.T) {
	driver := given(t, "DRUMHERO_TEST_DRIVER")
	r := open(t, rig.Options{MIDI: &miditest.Driver{}})
	devices, err := r.Outputs()
	if status := r.Output().Status(); status.Driver != driver || err != nil {
		t.Fatalf("the output is %+v, want %s; listing gave %v", status, driver, err)
	}
	plays(t, r.Output())
	if !r.Output().Status().Fallback {
		before := r.Output().Status()
		r.Output().(audio.Resizer).Resize(audio.LargestPlayableBuffer)
		plays(t, r.Output())
		if after := r.Output().Status(); after.Buffer <= before.Buffer || after.Latency <= before.Latency {
			t.Error("the buffer did not grow")
		}
	}
	// Reopening works too: by name where there is a choice, and exclusively or else shared.
	if err := r.Change(func(s *rig.Settings) {
		s.BufferMS, s.Exclusive = 20, true
		if len(devices) > 0 {
			s.Output = devices[0].Name
		}
	}); err != nil {
		t.Fatal(err)
	}
	await(t, r, rig.OutputBack)
	plays(t, r.Output())
}
