//go:build e2e

package drivers

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/game/midi/miditest"
	"drumhero/game/rig"
)

func TestE2EPulseFollowsTheChosenOutputAwayAndBack(t *testing.T) {
	desktop.StartPulse(t, t.TempDir())
	plugHeadphones := func() string {
		return desktop.Run(t, "pactl", strings.Fields("load-module "+desktop.Sink("Headphones", 44100))...)
	}
	headphones := plugHeadphones()
	r := open(t, rig.Options{MIDI: &miditest.Driver{}})
	on := func(device string, rate int) {
		t.Helper()
		if n := await(t, r, rig.OutputBack); n.Device != device || int(r.Output().Rate()) != rate {
			t.Fatalf("%v at %d Hz, want %s at %d", n, r.Output().Rate(), device, rate)
		}
	}
	if err := r.Change(func(s *rig.Settings) { s.Output = "Headphones" }); err != nil {
		t.Fatal(err)
	}
	on("Headphones", 44100)
	desktop.Run(t, "pactl", "unload-module", headphones)
	await(t, r, rig.OutputLost)
	on("Speakers", 48000)
	plugHeadphones()
	on("Headphones", 44100)
	plays(t, r.Output())
}

func TestE2EPulseServerRestarts(t *testing.T) {
	folder := t.TempDir()
	kill := desktop.StartPulse(t, folder)
	r := open(t, rig.Options{MIDI: &miditest.Driver{}})
	lost := r.Output()
	kill()
	await(t, r, rig.OutputLost)
	then := lost.Clock(time.Now())
	desktop.Eventually(t, "the clock to run on", func() bool { return lost.Clock(time.Now()) > then+100*time.Millisecond })
	desktop.StartPulse(t, folder)
	await(t, r, rig.OutputBack)
	plays(t, r.Output())
}

func TestE2EPulseCountsEachDropout(t *testing.T) {
	desktop.StartPulse(t, t.TempDir())
	r := open(t, rig.Options{MIDI: &miditest.Driver{}, Buffer: 10 * time.Millisecond})
	plays(t, r.Output())
	first := r.Output().Status()
	for range 3 {
		before := r.Output().Status().Dropouts
		if err := exec.Command("sh", "-c", "kill -STOP $PPID; sleep 0.1; kill -CONT $PPID; sleep 0.1").Run(); err != nil {
			t.Fatal(err)
		}
		desktop.Eventually(t, "a dropout", func() bool { return r.Output().Status().Dropouts > before })
	}
	if next, ok := r.LargerBuffer(first); !ok || next != 15*time.Millisecond {
		t.Errorf("offered %v, %v", next, ok)
	}
}

func TestE2EDevicesCommandListsAndWatches(t *testing.T) {
	folder := t.TempDir()
	game, fifo := filepath.Join(folder, "drumhero"), filepath.Join(folder, "kit")
	desktop.Run(t, "go", "build", "-o", game, "drumhero/cmd/drumhero")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	desktop.StartPulse(t, folder)
	t.Setenv("DRUMHERO_HOME", folder)
	ctx, cancel := context.WithTimeout(t.Context(), desktop.Patience)
	watch := exec.CommandContext(ctx, game, "devices", "--watch", "--midi", fifo, "--buffer", "20")
	stdout, err := watch.StdoutPipe()
	if err := errors.Join(err, watch.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() {
		cancel()
		_ = watch.Wait()
	}()
	lines := bufio.NewScanner(stdout)
	expect := func(wanted ...string) {
		t.Helper()
		for _, want := range wanted {
			lines.Scan()
			if !strings.Contains(lines.Text(), want) {
				t.Fatalf("got %q, want %q", lines.Text(), want)
			}
		}
	}
	expect("Sound outputs", "Speakers: default, in use through pulse at 48000 Hz, buffer 20ms")
	expect("MIDI inputs", "kit: gm preset")
	if err := os.WriteFile(fifo, []byte{0x99, 49, 120, 38, 16}, 0); err != nil {
		t.Fatal(err)
	}
	expect("crash 120", "snare filtered: crosstalk")
}
