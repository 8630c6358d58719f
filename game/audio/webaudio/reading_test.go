package webaudio

import (
	"testing"
	"time"
)

func TestEveryBrowsersTimestampGivesTheSameOrigin(t *testing.T) {
	const (
		ms                    = time.Millisecond
		now, rendered         = 9000 * ms, 5000 * ms
		buffer, outputLatency = 4 * ms, 42 * ms
		want                  = now - rendered + buffer + outputLatency
	)
	for browser, c := range map[string]struct {
		position, time time.Duration
		stamped        bool
	}{
		"Chromium":   {now - 3*ms - want, now - 3*ms, true},
		"Firefox":    {rendered - outputLatency, now - outputLatency, false},
		"old Safari": {rendered / 48000, now, false},
		"no stamp":   {0, 0, false},
	} {
		origin, stamped := Reading{now, rendered, buffer, outputLatency, c.position, c.time}.Origin()
		if origin != want || stamped != c.stamped {
			t.Errorf("%s: the origin is %v out, and the stamp is believed: %v", browser, origin-want, stamped)
		}
	}
}

func TestTheUsualStepIgnoresAStall(t *testing.T) {
	readings := []time.Duration{0, 0, 8, 8, 20, 28, 28, 40, 140, 148, 148, 160, 168}
	if got, none := usualStep(readings), usualStep(readings[:2]); got != 10 || none != 0 {
		t.Errorf("the step is %d, and %d where there is none", got, none)
	}
}
