//go:build unix

package midi

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestFIFOOutlivesItsWritersButNotItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kit")
	driver := Raw(path)
	if ports, err := driver.Ports(); len(ports) != 0 || err != nil {
		t.Fatalf("before it exists: %v, %v", ports, err)
	}
	if err := unix.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	ports, _ := driver.Ports()
	heard := make(chan Message, 1)
	connection, err := driver.Open(ports[0], func(m Message, _ time.Time) { heard <- m })
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	for _, piece := range [][]byte{{0x99, 36}, {100}} {
		if err := os.WriteFile(path, piece, 0); err != nil {
			t.Fatal(err)
		}
	}
	if m := <-heard; m != (Message{Status: 0x99, Data1: 36, Data2: 100}) || !connection.Alive() {
		t.Errorf("heard %v, alive %v", m, connection.Alive())
	}
	if os.Remove(path); connection.Alive() {
		t.Error("alive with no file")
	}
}

func TestAnOrdinaryFileIsNoPort(t *testing.T) {
	if ports, err := Raw("raw_test.go").Ports(); len(ports) != 0 || err == nil {
		t.Errorf("got %v, %v", ports, err)
	}
}
