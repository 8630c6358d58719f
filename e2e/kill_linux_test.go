//go:build e2e

package e2e

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
)

func TestE2EATakeOutlastsEveryEndOfHeadlessPlay(t *testing.T) {
	const strokes = 8
	game := build(t)
	signal := func(_ *testing.T, program *exec.Cmd, signals ...os.Signal) {
		for _, s := range signals {
			_ = program.Process.Signal(s) // The game may be gone by the second.
			time.Sleep(time.Millisecond)
		}
	}
	for name, end := range map[string]func(t *testing.T, program *exec.Cmd, scoreLines io.Closer){
		"a kill": func(t *testing.T, program *exec.Cmd, _ io.Closer) {
			time.Sleep(5 * time.Second)
			signal(t, program, os.Kill)
		},
		"a logout": func(t *testing.T, program *exec.Cmd, _ io.Closer) {
			signal(t, program, syscall.SIGHUP, syscall.SIGHUP, syscall.SIGTERM, syscall.SIGHUP)
		},
		"a closed pipe": func(t *testing.T, program *exec.Cmd, scoreLines io.Closer) {
			check.OK(t, scoreLines.Close())
			time.Sleep(7 * time.Second) // The next score line is due by then.
			signal(t, program, os.Interrupt)
			check.OK(t, program.Wait())
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			port, send := plugFIFO(t)
			program := exec.Command(game, "play", "first-light", "--headless", "--speed", "1.5", "--midi", port)
			program.Env = append(os.Environ(), "DRUMHERO_HOME="+home, "PULSE_SERVER=unix:"+home+"/no-server")
			scoreLines, err := program.StderrPipe()
			check.OK(t, err)
			desktop.Start(t, program)
			for lines := bufio.NewScanner(scoreLines); lines.Scan(); {
				if strings.HasPrefix(lines.Text(), "bar 1") {
					break
				}
			}
			time.Sleep(3500 * time.Millisecond) // No count-in is longer.
			for range strokes {
				send(0x99, 38, 100)
				time.Sleep(100 * time.Millisecond)
			}
			end(t, program, scoreLines)
			_ = program.Wait() // It may have died of a signal.

			var kept []int
			for played := range take.OpenHistory(store.At(home)).Takes(nil) {
				kept = append(kept, len(played.Events))
			}
			check.Same(t, kept, []int{strokes})
		})
	}
}
