package turn

import (
	"sync"
	"syscall/js"
	"time"
)

const (
	// Work runs for as long as the page's last turn took, within these limits, so that slow frames do not starve it.
	leastShare, mostShare = 6 * time.Millisecond, 30 * time.Millisecond
	// stuck ends the wait for a turn that cannot come, because an event handler is waiting for the work.
	stuck = 100 * time.Millisecond
)

var (
	// gave and resumed are when any work last did either.
	gave, resumed time.Time
	share         = leastShare
	turns         = make(chan struct{})
)

// port brings a message back once the page has had its turn. A sleep would not do: another goroutine may
// run all through it, and a browser stretches it to 4 ms, or in a hidden tab to a second.
var port = sync.OnceValue(func() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case turns <- struct{}{}:
		default:
		}
		return nil
	}))
	return channel.Get("port2")
})

// Give lets the page have a turn, if it has had none for some milliseconds.
func Give() {
	if time.Since(resumed) < share {
		return
	}
	gave = time.Now()
	port().Call("postMessage", 0)
	timer := time.NewTimer(stuck)
	defer timer.Stop()
	select {
	case <-turns:
	case <-timer.C:
	}
	resumed = time.Now()
	share = min(max(resumed.Sub(gave), leastShare), mostShare)
}
