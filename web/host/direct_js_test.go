package host

import (
	"math"
	"runtime"
	"testing"
	"time"
)

// deep needs a larger stack, and collects garbage at the bottom of it.
func deep(n int) (sum float64) {
	if n == 0 {
		runtime.GC()
		return 0
	}
	kept := make([]float64, 1000+n)
	kept[n] = 1
	return deep(n-1) + kept[n]
}

// The page calls from a timer, when every goroutine is asleep, as it does for a stroke.
func TestAHandlerMayGrowItsStackCollectAndWakeOthers(t *testing.T) {
	const calls = 20
	sums := make(chan float64, calls)
	unused := NewHandler(func(_, _, _, _ float64) { t.Error("the wrong handler was called") })
	h := NewHandler(func(stamp, a, b, c float64) { sums <- stamp + a + b + deep(int(c)) })
	defer h.Release()
	unused.Release()
	frames := time.NewTicker(10 * time.Millisecond)
	defer frames.Stop()
	go func() {
		for range frames.C {
			deep(10)
		}
	}()
	for i := range calls {
		Script(`return (handle, depth) => setTimeout(() => handle(0.5, 20, 300, depth), 5)`).Invoke(h.Value, 100*i)
		if got, want := <-sums, 320.5+100*float64(i); got != want {
			t.Fatalf("call %d gave %v, not %v", i, got, want)
		}
	}
}

func TestARoutineTakesAndGivesNumbers(t *testing.T) {
	digits, nothing := NewRoutine(Script(`return (a, b, c) => 100 * a + 10 * b + c`)), NewRoutine(Script(`return () => {}`))
	if got, none := digits.Call(1, 2, 3.5), nothing.Call(0, 0, 0); got != 123.5 || !math.IsNaN(none) {
		t.Errorf("they gave %v and %v", got, none)
	}
}
