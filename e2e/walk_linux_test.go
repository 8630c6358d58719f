//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"drumhero/e2e/desktop"
)

// The screens that need a kit, and the results, are reached by the other tests here.
func TestE2EEveryScreenOpensInTheWindow(t *testing.T) {
	launch(t, setUp(t), "--buffer", "100") // reading the screen takes the processor from the sound
	visit := func(click, shown string, keys ...string) {
		t.Helper()
		desktop.Click(t, click)
		desktop.Expect(t, shown)
		if len(keys) > 0 {
			desktop.Press(t, keys...)
		}
	}
	visit("Set lists", "No lists yet", "Escape")
	visit("Player", "Who is playing", "Escape")
	desktop.Press(t, "ctrl+Tab")
	visit("Add songs", "Pick a folder", "Escape")
	visit("Practice", "never counts", "Escape")
	for _, screen := range [][2]string{
		{"Play a part", "Finger bass"}, {"Two players", "Strike to join"}, {"Sheet music", "Drum tab"}, {"Sounds and beat", "Percussion"},
	} {
		desktop.Click(t, "More")
		visit(screen[0], screen[1], "Escape")
	}
	desktop.Click(t, "More")
	visit("Watch", "Autoplay", "Escape")
	visit("Effects", "Reverb", "Escape")
	desktop.Click(t, "Quit")
	desktop.Expect(t, "Add songs")

	for _, shown := range []string{"First beats", "take", "Looper", "Shuffle"} {
		desktop.Press(t, "ctrl+Tab")
		desktop.Expect(t, shown)
	}
	desktop.Click(t, "Play the library")
	desktop.Eventually(t, "the stage to cover the menu", func() bool { return !strings.Contains(desktop.Read(t), "Repeat") })
	desktop.Press(t, "Escape")
	desktop.Expect(t, "Repeat")
	desktop.Press(t, "ctrl+Tab")
	desktop.Expect(t, "Scroll speed")
	visit("Controls", "Calibrate")
	visit("Calibrate", "Play along", "Escape")
	visit("Sound", "Music volume")
	visit("Picture", "Reduced motion")
	visit("Your data", "backup")
}
