package shell

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// lowerRasterizerPriority puts sound before the picture on a computer with no graphics card. Mesa then draws
// on a thread for each core, named llvmpipe-0 and so on, and these would keep the sound server waiting.
func lowerRasterizerPriority() {
	const niceness = 15
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		name, _ := os.ReadFile(filepath.Join("/proc/self/task", thread.Name(), "comm"))
		id, err := strconv.Atoi(thread.Name())
		if err == nil && strings.HasPrefix(string(name), "llvmpipe") {
			_ = unix.Setpriority(unix.PRIO_PROCESS, id, niceness) // On Linux this sets one thread's.
		}
	}
}
