//go:build e2e

package e2e

import (
	"syscall"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/game/take"
)

func TestE2EAKitRecordsALoopThatKeepsItsLength(t *testing.T) {
	const kick, floorTom = 36, 43
	game := setUp(t)
	port, send := plugFIFO(t)
	takes, program := launch(t, game, "jam", "--midi", port, "--buffer", "100")
	desktop.Expect(t, "Free play")
	for _, key := range []byte{floorTom, kick, floorTom} {
		send(0x99, key, 100)
		time.Sleep(1200 * time.Millisecond)
	}
	desktop.Expect(t, "Playing")

	listen := desktop.Listen(t)
	var onsets []int
	for ms, quiet := 0, 0; len(onsets) < 6 && ms < 30_000; ms++ {
		if listen() < 0.05 {
			quiet++
			continue
		}
		if quiet > 300 {
			onsets = append(onsets, ms)
		}
		quiet = 0
	}
	t.Logf("the kick returns at %v ms", onsets)
	if len(onsets) != 6 {
		t.Errorf("it was heard %d times, want 6", len(onsets))
	}
	for i := 2; i < len(onsets); i++ {
		if change := onsets[i] - 2*onsets[i-1] + onsets[i-2]; change < -1 || change > 1 {
			t.Errorf("pass %d is %d ms longer than the one before", i, change)
		}
	}
	if err := program.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := program.Wait(); err != nil || len(takes()) != 1 || takes()[0].Mode != take.Jam {
		t.Errorf("the game ended with %v and the takes %+v", err, takes())
	}
}

func TestE2EAKeyboardPlaysAnInstrumentWithNoWindow(t *testing.T) {
	game := setUp(t)
	port, send := plugFIFO(t)
	listen := desktop.Listen(t)
	takes, program := launch(t, game, "play", backbeat(t), "--instrument", "3", "--headless", "--midi", port)
	for range 4000 { // past the count-in, to where the tone would be the only sound
		listen()
	}
	send(0x90, 64, 100)
	awaitTone(t, listen)
	send(0x80, 64, 0)
	if err := program.Wait(); err != nil || len(takes()) != 1 || !takes()[0].Keyed || takes()[0].Tally.Strays != 1 {
		t.Errorf("the game ended with %v and the takes %+v", err, takes())
	}
}
