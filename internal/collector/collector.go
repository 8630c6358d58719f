// Package collector holds off the garbage collector during play, where it is the main cause of dropouts.
package collector

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// headroom is how far memory may grow during a hold before garbage is collected after all.
const headroom = 192 << 20

// holds counts those in force, and keeps the collector's settings from before the first.
var holds struct {
	sync.Mutex
	count   int
	percent int
	limit   int64
}

// Hold collects garbage now, and then no more until the function that it returns is called.
// Holds may overlap. Only the first collects, as music may be playing under it.
func Hold() (release func()) {
	holds.Lock()
	defer holds.Unlock()
	holds.count++
	if holds.count == 1 {
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		holds.percent, holds.limit = debug.SetGCPercent(-1), debug.SetMemoryLimit(-1)
		inUse := int64(memory.Sys - memory.HeapIdle)
		debug.SetMemoryLimit(min(inUse+headroom, holds.limit))
	}
	return func() {
		holds.Lock()
		defer holds.Unlock()
		holds.count--
		if holds.count == 0 {
			debug.SetGCPercent(holds.percent)
			debug.SetMemoryLimit(holds.limit)
		}
	}
}
