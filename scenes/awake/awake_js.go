package awake

import (
	_ "embed"
	"sync"
	"syscall/js"

	"drumhero/web/host"
)

//go:embed awake.js
var script string

var keepScreenOn = sync.OnceValue(func() js.Value { return host.Script(script) })

// resetIdleTime keeps the screen on until well after the next call is due.
func resetIdleTime() { keepScreenOn().Invoke((2 * period).Milliseconds()) }
