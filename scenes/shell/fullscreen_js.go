package shell

import "syscall/js"

// mayFillScreen reports whether the browser would grant the whole screen now. It does so only just
// after a click, a tap or a key, and never for a pad. In a frame it may refuse altogether.
func mayFillScreen() bool {
	activation := js.Global().Get("navigator").Get("userActivation")
	if activation.Truthy() && !activation.Get("isActive").Bool() {
		return false
	}
	document := js.Global().Get("document")
	return document.Get("fullscreenEnabled").Truthy() || document.Get("webkitFullscreenEnabled").Truthy()
}
