// Package awake holds off the screen saver, which no system does for a MIDI kit. Ebitengine has no call for it.
package awake

import (
	"sync/atomic"
	"time"
)

// period is shorter than the least wait, of a minute, that systems offer for a screen saver.
const period = 20 * time.Second

// A Keeper tells the system that the player is there. The zero Keeper is ready.
type Keeper struct{ stirred atomic.Bool }

// Stir notes that the screen is in use. It is cheap enough for every stroke and frame, and any goroutine may call it.
func (k *Keeper) Stir() { k.stirred.Store(true) }

// Run resets the system's idle time after each period with a Stir in it, until done is closed.
func (k *Keeper) Run(done <-chan struct{}) { k.run(done, resetIdleTime) }

func (k *Keeper) run(done <-chan struct{}, reset func()) {
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
			if k.stirred.Swap(false) {
				reset()
			}
		}
	}
}
