package collector_test

import (
	"runtime"
	"testing"

	"drumhero/internal/check"
	"drumhero/internal/collector"
)

func TestAHoldUnderAnotherCollectsNothing(t *testing.T) {
	defer collector.Hold()()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	collector.Hold()()
	runtime.ReadMemStats(&after)
	check.Same(t, after.NumGC, before.NumGC)
}
