package alert

import (
	"os"
	"os/exec"
)

// noTerminal reports an app that was opened from the Finder or the Dock, whose parent is launchd.
func noTerminal() bool {
	const launchd = 1
	stderr, _ := os.Stderr.Stat()
	null, _ := os.Stat(os.DevNull)
	return os.Getppid() == launchd && os.SameFile(stderr, null)
}

// showBox passes the texts as arguments, so that nothing in them is taken for AppleScript.
func showBox(message string) {
	_ = exec.Command("/usr/bin/osascript",
		"-e", "on run texts",
		"-e", "display alert (item 1 of texts) message (item 2 of texts) as critical",
		"-e", "end run",
		"Drum Hero", message).Run()
}
