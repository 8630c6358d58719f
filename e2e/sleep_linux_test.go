//go:build e2e

package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/internal/check"
)

// With no sound server, a stopped process meets what one does after the computer has slept: a clock that has run on.
func TestE2EHeadlessPlayGoesOnFromWhereItWasStopped(t *testing.T) {
	game := build(t)
	t.Setenv("DRUMHERO_HOME", t.TempDir())
	t.Setenv("PULSE_SERVER", "unix:"+t.TempDir()+"/no-server")
	var result strings.Builder
	program := exec.Command(game, "play", backbeat(t), "--headless", "--autoplay", "--speed", "1.5")
	program.Stdout = &result
	scoreLines, err := program.StderrPipe()
	check.OK(t, err)
	desktop.Start(t, program)
	for lines := bufio.NewScanner(scoreLines); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "bar 1") {
			break
		}
	}
	check.OK(t, program.Process.Signal(syscall.SIGSTOP))
	time.Sleep(13 * beat)
	check.OK(t, program.Process.Signal(syscall.SIGCONT))
	time.Sleep(beat) // A count-in and a bar come before the first note.
	check.OK(t, program.Process.Signal(os.Interrupt))
	if check.OK(t, program.Wait()); !strings.HasPrefix(result.String(), "No stroke") {
		t.Errorf("the song jumped ahead to its notes:\n%s", &result)
	}
}
