// Package host is the little of a browser that several packages need: its promises, bytes and timestamps.
package host

import (
	"errors"
	"sync"
	"syscall/js"
	"time"
)

// Await returns a promise's value, or its reason for failing. It must not be called inside an event handler.
func Await(promise js.Value) (js.Value, error) {
	var result js.Value
	settled := make(chan error, 1)
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		settled <- nil
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- errors.New(js.Global().Call("String", args[0]).String())
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	err := <-settled
	return result, err
}

// Script runs the body of a JavaScript function and returns its result.
func Script(body string) js.Value { return js.Global().Get("Function").New(body).Invoke() }

// Bytes copies an ArrayBuffer.
func Bytes(buffer js.Value) []byte {
	data := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
	return data
}

// Array copies bytes into a new Uint8Array.
func Array(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Instant returns the instant of a timestamp, such as an event's, in milliseconds on the page's clock.
func Instant(stamp float64) time.Time {
	return origin().Add(time.Duration(stamp * float64(time.Millisecond)))
}

// origin is when the page's clock was zero. Go's monotonic clock is that same one, so they never drift apart.
var origin = sync.OnceValue(func() (earliest time.Time) {
	for range 3 { // A reading that is interrupted comes out late.
		stamp := js.Global().Get("performance").Call("now").Float()
		if t := time.Now().Add(-time.Duration(stamp * float64(time.Millisecond))); earliest.IsZero() || t.Before(earliest) {
			earliest = t
		}
	}
	return earliest
})
