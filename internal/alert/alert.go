// Package alert tells the player of a fatal error when the game was started from the desktop, with no terminal.
package alert

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"drumhero/internal/printable"
)

// Show puts a message in a box and waits for it to be closed, if the standard error goes nowhere.
func Show(message string) {
	if noTerminal() {
		showBox(message)
	}
}

// WatchForCrash has a crash written to a file, if the standard error goes nowhere.
// A crashed program cannot show a box, so the next one to call this tells of the file.
func WatchForCrash() {
	if noTerminal() {
		watchForCrash(os.TempDir(), showBox)
	}
}

func watchForCrash(folder string, show func(string)) {
	current, kept := filepath.Join(folder, "drumhero-running.txt"), filepath.Join(folder, "drumhero-crash.txt")
	trace, _ := os.ReadFile(current) // With no file there has been no crash.
	if len(trace) > 0 && os.Rename(current, kept) == nil {
		cause, _, _ := bytes.Cut(trace, []byte("\n"))
		show(fmt.Sprintf("The game crashed last time: %s\n\nPlease attach this file to a bug report:\n%s",
			printable.Text(string(cause)), kept))
	}
	file, err := os.OpenFile(current, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		defer file.Close()
		_ = debug.SetCrashOutput(file, debug.CrashOptions{}) // The game runs as well without.
	}
}
