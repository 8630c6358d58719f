package awake

import "golang.org/x/sys/windows"

func resetIdleTime() {
	const systemRequired, displayRequired = 1, 2
	setState := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")
	_, _, _ = setState.Call(systemRequired | displayRequired)
}
