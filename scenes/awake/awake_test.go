package awake

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheScreenIsKeptOnlyWhileItIsInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var k Keeper
		var resets atomic.Int32
		go k.run(t.Context().Done(), func() { resets.Add(1) })
		for range 3 {
			k.Stir()
			time.Sleep(period)
			synctest.Wait()
		}
		time.Sleep(time.Hour)
		if resets.Load() != 3 {
			t.Errorf("three busy periods and an idle hour reset the idle time %d times", resets.Load())
		}
	})
}
