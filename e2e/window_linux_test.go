//go:build e2e

// Package e2e plays the built game as a person would: in a real window, through a real sound server.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/xmtools/xm/xmtest"
)

// build builds the game, and returns the program's path.
func build(t testing.TB) string {
	game := filepath.Join(t.TempDir(), "drumhero")
	desktop.Run(t, "go", "build", "-o", game, "drumhero/cmd/drumhero")
	return game
}

// setUp builds the game, and gives it a display and a sound server.
func setUp(t testing.TB) string {
	game := build(t)
	desktop.StartDisplay(t)
	desktop.StartPulse(t, t.TempDir())
	return game
}

// launch starts the game for a new player, and returns that player's takes so far each time that it is called.
func launch(t *testing.T, game string, args ...string) (takes func() []take.Summary, program *exec.Cmd) {
	home := t.TempDir()
	t.Setenv("DRUMHERO_HOME", home)
	program = exec.Command(game, args...)
	program.Stderr = os.Stderr
	desktop.Start(t, program)
	return take.OpenHistory(store.At(home)).Summaries, program
}

const beat = 480 * time.Millisecond

// backbeat writes a song with a bar of a steady tone, and then sixteen beats of kick and snare over it.
func backbeat(t *testing.T) string {
	const rest, kicks, snares = "................", "x.......x.......", "....x.......x..."
	module := xmtest.Module(xmtest.Beat(
		rest+kicks+kicks+kicks+kicks,
		rest+snares+snares+snares+snares,
		"o..............."+rest+rest+rest+rest),
		xmtest.Kick(), xmtest.Snare(), xmtest.Tone())
	module.Title = "Backbeat"
	path := filepath.Join(t.TempDir(), "backbeat.xm")
	if err := os.WriteFile(path, xmtest.Bytes(module), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// awaitTone returns the instant at which the song began, once its tone has outlasted any click.
func awaitTone(t *testing.T, listen func() float32) time.Time {
	const longerThanAClick, longerThanADropout = 700, 100 // in milliseconds
	// The recording can only be late, so the earliest start that it implies is the truest.
	// A dropout holds the song up, and so makes the earlier readings void.
	var began time.Time
	deadline := time.Now().Add(time.Minute)
	for heard, silent := 0, 1; heard < longerThanAClick; {
		if listen() >= 1e-4 {
			heard++
			if implied := time.Now().Add(-time.Duration(heard) * time.Millisecond); silent > 0 || implied.Before(began) {
				began = implied
			}
			silent = 0
		} else if silent++; silent > longerThanADropout {
			heard = 0
		}
		if time.Now().After(deadline) {
			t.Fatal("the song was not heard")
		}
	}
	return began
}

// plugFIFO returns the path of a MIDI port, and a function that sends it bytes.
func plugFIFO(t *testing.T) (string, func(...byte)) {
	port := filepath.Join(t.TempDir(), "kit")
	if err := syscall.Mkfifo(port, 0o600); err != nil {
		t.Fatal(err)
	}
	wire, err := os.OpenFile(port, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { wire.Close() })
	return port, func(bytes ...byte) {
		if _, err := wire.Write(bytes); err != nil {
			t.Fatal(err)
		}
	}
}

// drumByEar plays the backbeat over a FIFO, but for its last two notes, and returns the take.
func drumByEar(t *testing.T, game string) take.Summary {
	port, send := plugFIFO(t)
	listen := desktop.Listen(t)
	// Each dropout would hold the song up behind this drummer, who only listens for its start. So the buffer is
	// a long one, and the drummer allows for the monitor's hearing it before the sink's share has been played.
	const buffer, sinkShare = "100", 33 * time.Millisecond
	takes, _ := launch(t, game, "play", backbeat(t), "--level", "expert", "--as-written", "--midi", port, "--buffer", buffer)
	began := awaitTone(t, listen).Add(sinkShare)
	for i := range 14 {
		time.Sleep(time.Until(began.Add(time.Duration(4+i) * beat)))
		// With a clock byte in the middle, as kits send them.
		send(0x99, byte(36+2*(i%2)), 0xF8, 100)
	}
	desktop.Eventually(t, "the finished take", func() bool { return len(takes()) > 0 && takes()[0].Finished })
	return takes()[0]
}

func TestE2EMIDIBytesPlayASongToItsResults(t *testing.T) {
	played := drumByEar(t, setUp(t))
	// The grades depend on how promptly this process is woken, so they are only logged.
	tally := played.Tally
	t.Logf("%d perfect, %d good and %d OK, with a mean offset of %v", tally.Perfect, tally.Good, tally.OK, time.Duration(played.All.Mean))
	if tally.Hits() != 14 || tally.Missed != 2 || tally.Strays != 0 || tally.Longest != 14 {
		t.Fatalf("the take is %+v, want 14 hits in a row and then 2 misses", tally)
	}
	// If the sound had dropped out, the offer of a larger buffer would hide these.
	desktop.Expect(t, "Backbeat", fmt.Sprintf("%.1f%%", 100*judge.RoundDown(tally.Accuracy(), 1)), "STEADINESS")
}

func TestE2EANewcomerPlaysByKeyboardAndClosingKeepsTheTake(t *testing.T) {
	takes, program := launch(t, setUp(t))
	desktop.Expect(t, "First Light")
	desktop.Press(t, "Return", "Return")
	desktop.Expect(t, "bar 2 of")
	// A key that is held is one stroke.
	desktop.Run(t, "xdotool", "keydown", "space", "sleep", "1.5", "keyup", "space")
	if err := program.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := program.Wait(); err != nil || len(takes()) != 1 {
		t.Fatalf("the game ended with %v and %d takes", err, len(takes()))
	}
	played := takes()[0]
	if strokes := played.Tally.Hits() + played.Tally.Strays; played.Title != "First Light" || played.Level != chart.Easy || strokes > 1 {
		t.Errorf("the take is of %q at %v, with %d strokes", played.Title, played.Level, strokes)
	}
	if played.Source != kit.Keyboard {
		t.Errorf("the stroke came from %v", played.Source)
	}
}

func TestE2EABadFileIsToldOfAndTheGameGoesOn(t *testing.T) {
	game, words := setUp(t), filepath.Join(t.TempDir(), "words.xm")
	if err := os.WriteFile(words, []byte("These are only words."), 0o600); err != nil {
		t.Fatal(err)
	}
	launch(t, game, words)
	desktop.Expect(t, "words.xm", "First Light")
}
