//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"drumhero/e2e/desktop"
	"drumhero/game/audio"
	"drumhero/game/kit"
	"drumhero/game/midi/miditest"
	"drumhero/game/rig"
	"drumhero/game/store"
)

func TestE2EAKitIsGreetedAndLearnedAndKeysAreRebound(t *testing.T) {
	// A kit is named by its path, and a test's own folder is so long that the name would be broken across lines.
	folder, err := os.MkdirTemp("", "")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	game, port := setUp(t), filepath.Join(folder, "Tabletop")
	if err := syscall.Mkfifo(port, 0o600); err != nil {
		t.Fatal(err)
	}
	launch(t, game, "--midi", port)
	strike := func(key byte) {
		if err := os.WriteFile(port, []byte{0x99, key, 90}, 0); err != nil {
			t.Fatal(err)
		}
	}
	desktop.Expect(t, "Tabletop is connected", "Set it up")
	strike(36)
	desktop.Expect(t, "Play the kick")
	strike(100)
	desktop.Expect(t, "Kick once")
	desktop.Press(t, slices.Repeat([]string{"Return"}, len(kit.Steps))...)
	desktop.Expect(t, "listen")
	desktop.Press(t, "Escape")
	desktop.Expect(t, "First Light")

	desktop.Click(t, "Settings")
	desktop.Click(t, "Controls")
	desktop.Expect(t, "Your own set-up")
	desktop.Click(t, "Which keys")
	desktop.Expect(t, "Use the defaults")
	desktop.Press(t, "Return")
	desktop.Expect(t, "same one")
	// Shift is reported twice. Once the kick has lost it, Space is a menu key as well as the key being bound.
	want := rig.Bindings{}
	for _, key := range []struct {
		pad       kit.Pad
		x11, name string
	}{{kit.Kick, "z", "Z"}, {kit.Kick, "Shift_L", "ShiftLeft"}, {kit.Snare, "space", "Space"}, {kit.Snare, "Left", "ArrowLeft"}} {
		desktop.Press(t, key.x11)
		want[key.pad] = append(want[key.pad], key.name)
		desktop.Eventually(t, key.name+" to be saved, and the kit", func() bool {
			saved := rig.Open(store.At(os.Getenv("DRUMHERO_HOME")), rig.Options{Output: audio.NewVirtual(48000), MIDI: &miditest.Driver{}})
			defer saved.Close()
			return saved.Profile(port).Notes[100] == kit.Kick && slices.Equal(saved.Settings().Keys[key.pad], want[key.pad])
		})
	}
}
