package shell

import (
	"os"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyTheRasterizersThreadsLosePriority(t *testing.T) {
	for name, lowered := range map[string]bool{"llvmpipe-0": true, "drumhero": false} {
		t.Run(name, func(t *testing.T) {
			runtime.LockOSThread() // The thread ends with the test.
			if err := os.WriteFile("/proc/thread-self/comm", []byte(name), 0); err != nil {
				t.Fatal(err)
			}
			// The kernel gives 20 less the niceness.
			before, _ := unix.Getpriority(unix.PRIO_PROCESS, unix.Gettid())
			lowerRasterizerPriority()
			after, _ := unix.Getpriority(unix.PRIO_PROCESS, unix.Gettid())
			if lowered && after > 5 || !lowered && after != before {
				t.Errorf("its priority went from %d to %d", before, after)
			}
		})
	}
}
