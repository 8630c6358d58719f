//go:build !windows && !darwin

package alert

// noTerminal is false, as a desktop here puts the standard error in its log.
func noTerminal() bool { return false }

func showBox(string) {}
