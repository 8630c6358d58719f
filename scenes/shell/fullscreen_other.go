//go:build !js

package shell

func mayFillScreen() bool { return true }
