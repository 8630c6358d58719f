// Package keyboard hears the computer's keys on a thread of their own, as soon as they move and with their own
// times. Ebitengine reports keys only once a frame, which makes a drum late and its timing coarse.
// Keys are heard only while the game's window has the focus, and are named as ebiten.Key names them.
package keyboard

import (
	"sync"
	"time"
)

// Event is a key going down or coming up.
type Event struct {
	Key  string
	Down bool
	At   time.Time
}

const (
	// longestRepeatDelay is more than any system waits before it repeats a key that is held.
	longestRepeatDelay = 1100 * time.Millisecond
	// sameEvent is how long after a frame reported an event the thread may still report it.
	sameEvent = 100 * time.Millisecond
)

// Keyboard joins what its own thread hears with what frames report, so that each event is delivered once.
// Frames serve for a key until the thread has been seen to hear it. So where the system does not
// give us the keys, or not all of them, they are late but never lost.
type Keyboard struct {
	deliver func(Event)

	mu   sync.Mutex
	keys map[string]keyState
}

type keyState struct {
	// heard is the latest event from the thread, and polled the latest that a frame delivered.
	heard, polled Event
}

// New returns a keyboard that calls deliver for each event, on any goroutine.
func New(deliver func(Event)) *Keyboard {
	return &Keyboard{deliver: deliver, keys: map[string]keyState{}}
}

// Listen hears the keys until done is closed, or returns why it cannot. Call it on a goroutine of its own.
func (k *Keyboard) Listen(done <-chan struct{}) error { return listen(k.hear, done) }

// Polled takes an event that a frame has found.
func (k *Keyboard) Polled(e Event) {
	k.mu.Lock()
	state := k.keys[e.Key]
	wanted := state.heard.At.IsZero()
	if wanted && e.Down {
		k.keys[e.Key] = keyState{polled: e}
	}
	k.mu.Unlock()
	if wanted {
		k.deliver(e)
	}
}

// hear takes an event from the system, which may be the automatic repeat of a key that is held.
func (k *Keyboard) hear(e Event) {
	if e.Key == "" {
		return
	}
	k.mu.Lock()
	before := k.keys[e.Key]
	k.keys[e.Key] = keyState{heard: e}
	k.mu.Unlock()
	// A key that came up while another window had the focus still seems down, but not for long.
	repeat := before.heard.Down && e.At.Sub(before.heard.At) < longestRepeatDelay
	delivered := before.polled.Down && e.At.Sub(before.polled.At).Abs() < sameEvent
	if !e.Down || !repeat && !delivered {
		k.deliver(e)
	}
}
