//go:build unix

package scenes

import (
	"syscall"
	"testing"
	"time"

	"drumhero/e2e/workload"
)

func nextFrame() { time.Sleep(time.Until(time.Now().Truncate(frameTime).Add(frameTime))) }

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// realSong returns one of the songs in the folder DRUMHERO_SONGS, or nil past the last.
func realSong(i int) []byte { return workload.RealSong(i) }

// emptyHome has the store and the exports start afresh.
func emptyHome(b *testing.B) {
	b.Setenv("HOME", b.TempDir())
	b.Setenv("DRUMHERO_HOME", b.TempDir())
}
