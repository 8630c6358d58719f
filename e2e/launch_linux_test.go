//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/e2e/workload"
	"drumhero/game/store"
	"drumhero/internal/check"
)

// BenchmarkLaunch times each way to start the game, for each profile: to its first picture or, with no window, its first sound,
// and then from a signal to its end. The graphics driver has no cache of shaders, and the game none of songs or takes at first.
func BenchmarkLaunch(b *testing.B) {
	folder := b.TempDir()
	game := setUp(b, "-fbdir", folder)
	display, err := os.Open(filepath.Join(folder, "Xvfb_screen0"))
	check.OK(b, err)
	defer display.Close()
	lit := func() bool {
		const rowSize = 4 * 1280
		row := make([]byte, rowSize)
		_, err := display.ReadAt(row, 600*rowSize)
		check.OK(b, err)
		return slices.Max(row) > 0
	}
	b.Chdir(folder)
	b.Setenv("MESA_SHADER_CACHE_DISABLE", "true")
	check.OK(b, os.WriteFile("song.xm", workload.Songs()[1].File(), 0o600))
	for _, profile := range workload.Profiles() {
		b.Run(profile.Name, func(b *testing.B) {
			home := b.TempDir()
			b.Setenv("DRUMHERO_HOME", home)
			check.OK(b, profile.Install(store.At(home)))
			for _, line := range []string{"", "play song.xm", "jam", "jukebox"} {
				desktop.Eventually(b, "a dark display", func() bool { return !lit() })
				timeLaunch(b, profile.Name, game, line, func() { desktop.Eventually(b, "a picture", lit) })
			}
			listen := desktop.Listen(b)
			desktop.Eventually(b, "silence", func() bool { return listen() == 0 })
			timeLaunch(b, profile.Name, game, "play song.xm --headless", func() {
				for deadline := time.Now().Add(desktop.Patience); listen() == 0; {
					if time.Now().After(deadline) {
						b.Fatal("nothing was heard")
					}
				}
			})
		})
	}
}

func timeLaunch(b *testing.B, profile, game, line string, await func()) {
	program, began := exec.Command(game, strings.Fields(line)...), time.Now()
	desktop.Start(b, program)
	await()
	started := time.Since(began)
	time.Sleep(time.Second)
	began = time.Now()
	check.OK(b, program.Process.Signal(syscall.SIGTERM))
	check.OK(b, program.Wait())
	fmt.Printf("| %s | drumhero %s | %d ms to start | %d ms to end |\n", profile, line, started.Milliseconds(), time.Since(began).Milliseconds())
}
