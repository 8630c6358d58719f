//go:build !js

package alert

import (
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"
)

func TestACrashIsToldOfOnceAtTheNextStart(t *testing.T) {
	if folder := os.Getenv("CRASH_INTO"); folder != "" {
		watchForCrash(folder, nil)
		go panic("the stick broke")
		select {}
	}
	folder := t.TempDir()
	crash := exec.Command(os.Args[0], "-test.run", t.Name())
	crash.Env = append(os.Environ(), "CRASH_INTO="+folder)
	if crash.Run() == nil {
		t.Fatal("the other process did not crash")
	}
	defer debug.SetCrashOutput(nil, debug.CrashOptions{}) //nolint:errcheck // With no file it cannot fail.
	var shown []string
	for range 2 {
		watchForCrash(folder, func(message string) { shown = append(shown, message) })
	}
	if len(shown) != 1 || !strings.Contains(shown[0], "panic: the stick broke") {
		t.Fatalf("shown: %q", shown)
	}
	trace, err := os.ReadFile(shown[0][strings.LastIndex(shown[0], "\n")+1:])
	if err != nil || !strings.Contains(string(trace), "goroutine") {
		t.Errorf("the file that it names holds %q, %v", trace, err)
	}
}
