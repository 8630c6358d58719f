package turn

import (
	"sync"
	"syscall/js"
	"testing"
	"time"
)

// Two workers that never wait for anything else must both get on, and leave the page its timers and frames.
func TestPageHasItsTurns(t *testing.T) {
	const wanted = 10
	seen := js.Global().Get("Function").New(`
		const seen = { timers: 0, frames: 0 }, draw = () => { seen.frames++; requestAnimationFrame(draw); };
		setInterval(() => seen.timers++, 10);
		draw();
		return seen;`).Invoke()
	var steps [2]int
	enough := func() bool {
		return min(seen.Get("timers").Int(), seen.Get("frames").Int(), steps[0], steps[1]) >= wanted
	}
	var workers sync.WaitGroup
	for i := range steps {
		workers.Go(func() {
			for began := time.Now(); !enough() && time.Since(began) < time.Minute; steps[i]++ {
				Give()
			}
		})
	}
	workers.Wait()
	if !enough() {
		t.Errorf("the page had %v timers and %v frames, and the workers %v steps", seen.Get("timers"), seen.Get("frames"), steps)
	}
}
