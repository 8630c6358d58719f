package host

import (
	"slices"
	"sync"
	"syscall/js"
)

// A Handler is a Go function that the page calls with an event's timestamp and up to three more numbers.
// It is entered through an export of the module. A js.Func would first look up five properties by name, which
// takes longer than judging a stroke, and would hold on to the event until the collection after the song.
type Handler struct {
	// Value is the function to give to the page.
	js.Value
	index int
}

// handlers are by index, and nil where one has been released. The page has one thread, so they need no lock.
var handlers []func(stamp, a, b, c float64)

//go:wasmexport handle
func handle(index int32, stamp, a, b, c float64) { handlers[index](stamp, a, b, c) }

// bind makes the page's function for an index. site/start.js has put the module's exports where it looks.
var bind = sync.OnceValue(func() js.Value {
	return Script(`return (index) => drumhero.exports.handle.bind(null, index)`)
})

// NewHandler returns a Handler. f must not wait, and a goroutine that it wakes runs at the next frame or timer.
func NewHandler(f func(stamp, a, b, c float64)) Handler {
	index := slices.IndexFunc(handlers, func(f func(stamp, a, b, c float64)) bool { return f == nil })
	if index < 0 {
		index, handlers = len(handlers), append(handlers, nil)
	}
	handlers[index] = f
	return Handler{bind().Invoke(index), index}
}

// Release lets go of the function, which the page must not call again.
func (h Handler) Release() { handlers[h.index] = nil }
