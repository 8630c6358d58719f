//go:build e2e

package drivers

import (
	"os"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/game/rig"
	"drumhero/game/store"
)

// given returns what the script has set up, and skips the test outside the script.
func given(t *testing.T, variable string) string {
	t.Helper()
	value := os.Getenv(variable)
	if value == "" {
		t.Skip("run by `make e2e-drivers`")
	}
	return value
}

func open(t *testing.T, o rig.Options) *rig.Rig {
	r := rig.Open(store.Memory(), o)
	t.Cleanup(func() { r.Close() })
	return r
}

func await(t *testing.T, r *rig.Rig, event rig.Event) rig.Notice {
	t.Helper()
	timeout := time.After(desktop.Patience)
	for {
		select {
		case n := <-r.Notices():
			t.Log(n)
			if n.Event == event {
				return n
			}
		case <-timeout:
			t.Fatalf("no notice of event %d; kits %v, output %+v", event, r.Kits(), r.Output().Status())
		}
	}
}
