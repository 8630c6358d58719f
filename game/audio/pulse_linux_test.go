package audio

import (
	"errors"
	"net"
	"os"
	"syscall"
	"testing"

	"github.com/jfreymuth/pulse/proto"

	"drumhero/internal/check"
)

func TestAServerThatDiesWithABacklogOfRequestsIsOnlyLost(t *testing.T) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	check.OK(t, err)
	defer syscall.Close(ends[1])
	file := os.NewFile(uintptr(ends[0]), "socket")
	defer file.Close()
	conn, err := net.FileConn(file)
	check.OK(t, err)
	defer conn.Close()
	client := new(proto.Client)
	client.Open(conn)
	s := &pulseStream{
		pulseServer: pulseServer{Client: client, conn: conn},
		engine:      newEngine(defaultRate, Status{}), block: make([]byte, 64*frameBytes),
	}
	request := &proto.Request{Length: 64 * frameBytes}
	s.handle(request)
	check.OK(t, s.Status().Err)

	// Writes fail from here on, while the reader has yet to come to the end of what was sent to it.
	check.OK(t, syscall.Shutdown(ends[1], syscall.SHUT_RD))
	for range 200 {
		s.handle(request)
	}
	if err := s.Status().Err; !errors.Is(err, errLost) {
		t.Errorf("the status gives %v", err)
	}
}
