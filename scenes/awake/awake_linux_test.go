//go:build e2e

package awake

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"drumhero/e2e/desktop"
	"drumhero/internal/check"
)

// screenSaver passes on who has asked it to hold off.
type screenSaver chan dbus.Sender

func (s screenSaver) Inhibit(sender dbus.Sender, _, _ string) (uint32, *dbus.Error) {
	s <- sender
	return 1, nil
}

func TestE2ETheDesktopsScreenSaverIsInhibited(t *testing.T) {
	address := "unix:path=" + filepath.Join(t.TempDir(), "bus")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	t.Setenv("DISPLAY", "")
	desktop.Start(t, exec.Command("dbus-daemon", "--session", "--address", address))
	var bus *dbus.Conn
	desktop.Eventually(t, "the bus", func() bool {
		bus, _ = dbus.Connect(address)
		return bus != nil
	})
	defer bus.Close()
	saver := make(screenSaver, 1)
	check.OK(t, bus.Export(saver, "/org/freedesktop/ScreenSaver", "org.freedesktop.ScreenSaver"))
	_, err := bus.RequestName("org.freedesktop.ScreenSaver", 0)
	check.OK(t, err)

	resetIdleTime()
	desktop.Eventually(t, "the inhibition", func() bool { return len(saver) > 0 })
	time.Sleep(200 * time.Millisecond)
	var connected bool
	check.OK(t, bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, string(<-saver)).Store(&connected))
	if !connected {
		t.Error("the game has left the bus, which ends its inhibition")
	}
}
