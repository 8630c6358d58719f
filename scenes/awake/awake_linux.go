package awake

import (
	"context"

	"github.com/ebitengine/purego"
	"github.com/godbus/dbus/v5"
)

// resetIdleTime tells both the desktop and the X server. Under Wayland only the first hears, and under a bare
// window manager only the second.
func resetIdleTime() {
	resetX11()
	go inhibit()
}

// inhibit holds the desktop's screen saver off until well after the next call is due.
// The inhibition ends with the connection, so it cannot outlive the game.
func inhibit() {
	ctx, cancel := context.WithTimeout(context.Background(), 2*period)
	defer cancel()
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return
	}
	defer bus.Close()
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		return
	}
	const service = "org.freedesktop.ScreenSaver"
	saver := bus.Object(service, "/org/freedesktop/ScreenSaver")
	if saver.CallWithContext(ctx, service+".Inhibit", 0, "Drum Hero", "Playing").Err == nil {
		<-ctx.Done()
	}
}

// resetX11 uses a connection of its own, since the window's belongs to the main thread.
func resetX11() {
	x11, err := purego.Dlopen("libX11.so.6", purego.RTLD_LAZY)
	if err != nil {
		return
	}
	call := func(name string, display uintptr) (result uintptr) {
		if function, err := purego.Dlsym(x11, name); err == nil {
			result, _, _ = purego.SyscallN(function, display)
		}
		return result
	}
	if display := call("XOpenDisplay", 0); display != 0 {
		call("XResetScreenSaver", display)
		call("XCloseDisplay", display)
	}
}
