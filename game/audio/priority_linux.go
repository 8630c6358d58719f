package audio

import (
	"net"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// prioritizeReader gives the calling goroutine, which reads conn, a thread of its own that runs ahead of
// ordinary work, as far as the system allows this user. The thread ends with the goroutine.
func prioritizeReader(conn net.Conn) {
	raw, err := conn.(syscall.Conn).SyscallConn()
	if err != nil {
		return
	}
	runtime.LockOSThread()
	prioritizeThread()
	// It must wait in the kernel: Go's poller would wake it from a thread of ordinary priority.
	_ = raw.Control(func(fd uintptr) { _ = unix.SetNonblock(int(fd), false) })
}

// prioritizeThread does not ask for real time: Go's runtime sometimes spins while it waits for another thread,
// which a real-time one would starve.
func prioritizeThread() {
	attributes, err := unix.SchedGetAttr(0, 0)
	if err != nil || attributes.Policy != unix.SCHED_NORMAL {
		return
	}
	// Since Linux 6.12 any user may ask for a short time slice, with which a waking thread goes ahead of others.
	attributes.Runtime = uint64(200 * time.Microsecond)
	_ = unix.SchedSetAttr(0, attributes, 0)
	attributes.Nice = min(attributes.Nice, -11)
	_ = unix.SchedSetAttr(0, attributes, 0) // Most users are refused this.
}
