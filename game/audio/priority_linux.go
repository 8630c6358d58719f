package audio

import (
	"net"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// prioritizeReader gives the calling goroutine, which reads conn, a thread of its own that runs ahead of
// ordinary work, if the system lets this user have one. The thread ends with the goroutine.
func prioritizeReader(conn net.Conn) {
	raw, err := conn.(syscall.Conn).SyscallConn()
	if err != nil {
		return
	}
	runtime.LockOSThread()
	// Not real-time: Go's runtime sometimes spins while it waits for another thread, which that would starve.
	if unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), -11) != nil {
		runtime.UnlockOSThread()
		return
	}
	// It must wait in the kernel: Go's poller would wake it from a thread of ordinary priority.
	_ = raw.Control(func(fd uintptr) { _ = unix.SetNonblock(int(fd), false) })
}
