//go:build e2e

package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"drumhero/e2e/desktop"
)

func TestE2EAnotherTerminalSteersTheJukebox(t *testing.T) {
	game := setUp(t)
	_, program := launch(t, game, "jukebox", "--listen", "--buffer", "100")
	remote := func(words ...string) string {
		command := exec.CommandContext(t.Context(), game, append([]string{"remote"}, words...)...)
		command.Env = program.Env
		out, _ := command.CombinedOutput()
		return string(out)
	}
	reports := func(status string) {
		t.Helper()
		desktop.Eventually(t, status, func() bool { return strings.Contains(remote("status"), status) })
	}
	reports("state: listening to silence")
	remote("load", "backbeat", "backbeat")
	reports("number: 1 of 2")
	remote("next")
	reports("number: 2 of 2")
	remote("pause")
	reports("state: paused")
	remote("stage", "cube")
	reports("stage: cube")
	if said := remote("quit"); said != "" {
		t.Errorf("quit says %q", said)
	}
	if err := program.Wait(); err != nil || !strings.Contains(remote("status"), "no jukebox is running") {
		t.Errorf("the game ended with %v, and the remote says %q", err, remote("status"))
	}
}
