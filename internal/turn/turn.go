// Package turn lets long work share a browser's one thread with its page, which draws, and feeds its sound,
// only while no goroutine is running. Each loop that may last for more than a frame or two gives the page
// its turn, unless it is on a stroke's path. Outside a browser this costs nothing.
// Work that has a work.Progress calls its Step instead, which also gives the turn.
package turn

// GiveAt is Give for a loop whose steps are too quick to read the clock at each.
func GiveAt(step int) {
	if step%64 == 63 {
		Give()
	}
}
