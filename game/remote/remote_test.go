//go:build !js

package remote

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"drumhero/game/store"
	"drumhero/internal/check"
)

// shortStore keeps the socket's path within the hundred bytes that systems allow, which a test's own folder may not.
func shortStore(t *testing.T) *store.Store {
	folder, err := os.MkdirTemp("", "dh") //nolint:usetesting // See above.
	check.OK(t, err)
	t.Cleanup(func() { os.RemoveAll(folder) })
	return store.At(folder)
}

func TestOneJukeboxAnswersAndOnlyItsUserCanReachIt(t *testing.T) {
	s := shortStore(t)
	socket := Socket(s)
	check.OK(t, os.MkdirAll(filepath.Dir(socket), 0o777))
	listener, err := Listen(socket)
	check.OK(t, err)
	go Serve(listener, func(r Request) Reply {
		if r.Command == Stage {
			return Reply{Refusal: "no such stage"}
		}
		return Reply{Lines: r.Arguments}
	})
	info, err := os.Stat(filepath.Dir(socket))
	check.OK(t, err)
	if runtime.GOOS != "windows" {
		check.Same(t, info.Mode().Perm(), 0o700)
	}
	if _, err := Listen(socket); err == nil {
		t.Error("a second jukebox took the socket")
	}
	reply, err := Send(socket, Request{Load, []string{"a\nb", "c"}})
	check.OK(t, err)
	check.Same(t, reply.Lines, []string{"a\nb", "c"})
	if _, err := Send(socket, Request{Command: Stage}); err == nil || err.Error() != "no such stage" {
		t.Errorf("the refusal is %v", err)
	}
	leftOut, err := s.Backup(io.Discard, nil)
	if err != nil || len(leftOut) > 0 {
		t.Errorf("the socket troubles a backup: %v, %v", err, leftOut)
	}

	listener.Close()
	if _, err := Send(socket, Request{Command: Status}); err == nil || !strings.Contains(err.Error(), "no jukebox") {
		t.Errorf("with no jukebox, the error is %v", err)
	}
}

func TestASocketLeftByACrashIsTakenOver(t *testing.T) {
	socket := Socket(shortStore(t))
	crashed, err := Listen(socket)
	check.OK(t, err)
	crashed.(*net.UnixListener).SetUnlinkOnClose(false)
	crashed.Close()
	listener, err := Listen(socket)
	check.OK(t, err)
	listener.Close()
}

func TestAPathTooLongForASocketIsNamedAsTheCause(t *testing.T) {
	socket := filepath.Join(t.TempDir(), strings.Repeat("long", 30), "socket")
	_, listening := Listen(socket)
	_, sending := Send(socket, Request{Command: Status})
	for _, err := range []error{listening, sending} {
		if err == nil || !strings.Contains(err.Error(), "set DRUMHERO_HOME to a shorter one") {
			t.Errorf("got %v", err)
		}
	}
}
