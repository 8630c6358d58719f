//go:build e2e

package listen

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"drumhero/e2e/beeps"
	"drumhero/e2e/desktop"
	"drumhero/game/audio"
)

func TestE2EListeningHearsAnotherProgramOnEachDefaultOutput(t *testing.T) {
	for name, start := range map[string]func(*testing.T){
		"PulseAudio": func(t *testing.T) { desktop.StartPulse(t, t.TempDir()) },
		"PipeWire":   func(t *testing.T) { desktop.StartPipeWire(t) },
	} {
		t.Run(name, func(t *testing.T) {
			start(t)
			var ear Listener
			var running sync.WaitGroup
			ctx, stop := context.WithCancel(t.Context())
			running.Go(func() { ear.Run(ctx, audio.Monitor, time.Now) })
			silent := func() bool { return ear.View(time.Now()).Silent }
			hears := func(what string) {
				desktop.Eventually(t, "silence", silent)
				other := audio.Open(audio.Options{Buffer: 100 * time.Millisecond})
				defer other.Close()
				desktop.Eventually(t, what, func() bool {
					beeps.Play(other, 1)
					return !silent()
				})
			}
			hears("the speakers to be heard")
			desktop.Run(t, "pactl", strings.Fields("load-module "+desktop.Sink("Headphones", 44100))...)
			desktop.Run(t, "pactl", "set-default-sink", "Headphones")
			hears("the headphones to be heard")

			stop()
			running.Wait()
			desktop.Eventually(t, "the recording to end", func() bool {
				return desktop.Run(t, "pactl", "list", "short", "source-outputs") == ""
			})
		})
	}
}
