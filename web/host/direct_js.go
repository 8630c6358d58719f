package host

import (
	"slices"
	"sync"
	"syscall/js"
)

// A stroke crosses between the page and Go by an export and an import of the module, with numbers alone. Package js
// takes longer over a crossing than the game does over judging, and keeps each object until the collection after the song.

// direct is the page's side of both: see site/direct.js.
var direct = sync.OnceValue(func() js.Value { return js.Global().Get("direct") })

// A Handler is a Go function that the page calls with an event's timestamp and up to three more numbers.
type Handler struct {
	// Value is the function to give to the page.
	js.Value
	index int
}

// handlers are by index, and nil where one has been released. The page has one thread, so they need no lock.
var handlers []func(stamp, a, b, c float64)

//nolint:unused // The page calls it.
//go:wasmexport handle
func handle(index int32, stamp, a, b, c float64) { handlers[index](stamp, a, b, c) }

// NewHandler returns a Handler. f must not wait, and a goroutine that it wakes runs at the next frame or timer.
func NewHandler(f func(stamp, a, b, c float64)) Handler {
	index := slices.IndexFunc(handlers, func(f func(stamp, a, b, c float64)) bool { return f == nil })
	if index < 0 {
		index, handlers = len(handlers), append(handlers, nil)
	}
	handlers[index] = f
	return Handler{direct().Call("handler", index), index}
}

// Release lets go of the function, which the page must not call again.
func (h Handler) Release() { handlers[h.index] = nil }

// A Routine is a function of the page's that takes up to three numbers, and may return one. If it throws, the program ends.
type Routine int32

// NewRoutine returns the Routine for a function, which the page then keeps for good.
func NewRoutine(f js.Value) Routine { return Routine(direct().Call("keep", f).Int()) }

//go:wasmimport direct call
func call(r Routine, a, b, c float64) float64

// Call calls the function. The result is NaN if it has none.
func (r Routine) Call(a, b, c float64) float64 { return call(r, a, b, c) }
