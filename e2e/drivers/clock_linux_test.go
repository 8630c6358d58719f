//go:build e2e

package drivers

import (
	"testing"
	"time"

	"drumhero/e2e/beeps"
	"drumhero/e2e/desktop"
	"drumhero/game/audio"
)

// clockChecker opens the default output, and returns it with a check of its clock against the server's monitor.
func clockChecker(t *testing.T, driver string) (audio.Output, func(when string)) {
	onsets := desktop.Onsets(t)
	out := audio.Open(audio.Options{})
	t.Cleanup(func() { out.Close() })
	if status := out.Status(); status.Driver != driver || status.Retimed != (driver == "pipewire") {
		t.Fatalf("the output is %+v", status)
	}
	return out, func(when string) {
		t.Helper()
		believed := beeps.Play(out, 7)
		miss := desktop.ClockError(t, believed, onsets())
		t.Logf("%s: the clock is %v out, with a latency of %v", when, miss, out.Status().Latency)
		if miss.Abs() > 4*time.Millisecond {
			t.Errorf("%s, the clock is over 4 ms out", when)
		}
	}
}

func awaitLatency(t *testing.T, out audio.Output, least, most time.Duration) {
	t.Helper()
	desktop.Eventually(t, "a latency of "+least.String()+" to "+most.String(), func() bool {
		latency := out.Status().Latency
		return latency >= least && latency <= most
	})
}

func TestE2EPulseAudiosClockIsTrue(t *testing.T) {
	desktop.StartPulse(t, t.TempDir())
	out, checkClock := clockChecker(t, "pulse")
	awaitLatency(t, out, 3*time.Millisecond, 6*time.Millisecond)
	checkClock("at first")
	out.(audio.Resizer).Resize(10 * time.Millisecond)
	awaitLatency(t, out, 8*time.Millisecond, 11*time.Millisecond)
	checkClock("with a larger buffer")
}

func TestE2EPipeWiresClockIsTrueWhateverTheQuantum(t *testing.T) {
	desktop.StartPipeWire(t)
	out, checkClock := clockChecker(t, "pipewire")
	forceQuantum := func(frames string) {
		desktop.Run(t, "pw-metadata", "-n", "settings", "0", "clock.force-quantum", frames)
	}
	awaitLatency(t, out, 3*time.Millisecond, 6*time.Millisecond)
	checkClock("at first")
	forceQuantum("1024")
	awaitLatency(t, out, 40*time.Millisecond, 70*time.Millisecond)
	checkClock("with a forced quantum")
	forceQuantum("0")
	awaitLatency(t, out, 3*time.Millisecond, 6*time.Millisecond)
	out.(audio.Resizer).Resize(10 * time.Millisecond)
	awaitLatency(t, out, 8*time.Millisecond, 11*time.Millisecond)
	checkClock("after that, with a larger buffer")
}
