package shell

import (
	"slices"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/session"
	"drumhero/scenes/ui"
)

// Receiver takes inputs in place of the menus, as a round does. Input is
// called at once on the input's own thread, and must not wait.
type Receiver interface{ Input(kit.Input) }

// Capture sends every pad, drum key and touch pad to p, until a frame passes in which it is not called.
// Escape, a controller's Start and the kit's pause signal still reach the screen, as Back.
func (a *App) Capture(p Receiver) { a.inputs.wanted = p }

// Captured reports whether inputs are going to a Receiver. Any goroutine may call it.
func (a *App) Captured() bool { return a.inputs.current() != nil }

// PausePressed reports that this frame's Back came from a kit's pause pad or signal.
func (a *App) PausePressed() bool { return a.inputs.pausePressed }

// A Receiver may also have either of these methods, which any goroutine may call.
type (
	// TakesPause reports that the kit's pause signal is for the Receiver alone, and does not reach the screen as Back.
	pauseTaker interface{ TakesPause() bool }
	// KeyPressed takes the keys and a controller's buttons by name, in place of the drums that they are bound to.
	keyTaker interface {
		KeyPressed(source kit.Source, name string)
	}
)

// LostKeyboard is a reason that gives way to a later one: a window that is being hidden loses the keyboard first.
const LostKeyboard = "Another window took the keyboard."

// Interrupt pauses the round that is being played, at once, and tells the player why. Any goroutine may call it.
func (a *App) Interrupt(why string) {
	if p, ok := a.inputs.current().(interface{ Pause(time.Time) }); ok {
		p.Pause(a.Now())
	}
	a.Later(func() {
		if s, ok := a.Top().(interrupter); ok {
			s.Interrupt(a, why)
		}
	})
}

// A router sends the rig's inputs to a Receiver if there is one, and else to the menus.
type router struct {
	mu       sync.Mutex
	receiver Receiver
	waiting  []kit.Input // for the menus

	// The rest is the game goroutine's.
	wanted       Receiver
	pausePressed bool
	// A drummer plays on a little after a song stops. Strokes do not steer until there has been a lull, or by deafUntil.
	lull, deafUntil time.Time
	// ending is set from a song's end until the next capture.
	ending ending
}

const (
	lullTime = 600 * time.Millisecond
	deafTime = 2500 * time.Millisecond
	// withdrawTime is how long the kit may take to say that a stroke was not meant.
	withdrawTime = kit.Settled + 2*time.Millisecond
)

func (r *router) current() Receiver {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.receiver
}

// hear is the rig's listener.
func (r *router) hear(in kit.Input) {
	p := r.current()
	if p != nil {
		p.Input(in)
	}
	if taker, ok := p.(pauseTaker); ok && taker.TakesPause() {
		return
	}
	if s, ok := p.(*session.Session); ok && in.Action == kit.Pause && !s.Pauses(in) {
		return
	}
	onPad := in.FromKit() && !in.Piano && in.Lane < chart.NumLanes
	stroke := p == nil && onPad && in.Action == kit.Press && in.Doubt == kit.None
	if !stroke && in.Action != kit.Pause && in.Action != kit.Withdraw {
		return
	}
	const mostWaiting = 32
	r.mu.Lock()
	defer r.mu.Unlock()
	if in.Action == kit.Withdraw {
		r.waiting = slices.DeleteFunc(r.waiting, func(w kit.Input) bool {
			return w.Lane == in.Lane && in.At.Sub(w.At) <= withdrawTime
		})
	} else if len(r.waiting) < mostWaiting {
		r.waiting = append(r.waiting, in)
	}
}

// endFrame puts this frame's Capture, or the lack of one, in force.
func (r *router) endFrame(now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.receiver, r.wanted = r.wanted, nil
	if r.receiver != nil {
		r.lull, r.deafUntil, r.ending = now.Add(lullTime), now.Add(deafTime), ending{}
	}
}

// An ending describes the drumming that may go on after a song's last note.
type ending struct {
	// gap is the longest wait between two strokes of one who is still keeping the beat.
	gap time.Duration
	// pads are where the touch pads were, and touched reports that a finger is still down there.
	pads    [chart.NumLanes]ui.Rect
	touched bool
}

// WaitForLull is for a song that has just ended. For as long as the player keeps its beat, up to
// two bars, their pads, drum keys, buttons and touch pads do not steer the screen that follows.
func (a *App) WaitForLull(beat time.Duration) {
	r, now := &a.inputs, a.UI.Now
	r.ending = ending{gap: min(max(beat*9/4, lullTime), deafTime), pads: a.touchPads.next}
	r.lull, r.deafUntil = now.Add(r.ending.gap), now.Add(max(9*beat, deafTime))
}

// playOn puts off the lull for a stroke, if it may belong to the song that has ended.
func (r *router) playOn(now time.Time) {
	if r.ending.gap > 0 && r.drumming(now) {
		r.lull = now.Add(r.ending.gap)
	}
}

// DrumsKey reports whether a key that has just gone down is played as a drum, and so must not steer.
func (a *App) DrumsKey(key ebiten.Key, now time.Time) bool {
	_, bound := a.Rig.Settings().Keys.Gesture(key.String())
	if bound {
		a.inputs.playOn(now)
	}
	return bound && a.inputs.drumming(now)
}

// hideDrummingFinger keeps from the menus a finger that plays on where the touch pads were.
func (r *router) hideDrummingFinger(in *ui.Input) {
	onPad := slices.ContainsFunc(r.ending.pads[:], func(pad ui.Rect) bool { return pad.Contains(in.Pointer) })
	r.ending.touched = in.Touch && in.Held && (r.ending.touched || onPad && r.drumming(in.Now))
	if r.ending.touched {
		r.playOn(in.Now)
		in.Held = false
	}
}

// drumming reports whether drums are being played, or were a moment ago.
func (r *router) drumming(now time.Time) bool { return now.Before(r.lull) && now.Before(r.deafUntil) }

// steerByPads turns the strokes that have settled into menu commands.
func (a *App) steerByPads(now time.Time) {
	a.UI.Pads = ui.PadMap{}
	if name := a.PadsName(); name != "" {
		a.UI.Pads = ui.MapPads(a.Rig.Pads(name))
	}
	r := &a.inputs
	r.pausePressed = false
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waiting = slices.DeleteFunc(r.waiting, func(in kit.Input) bool {
		switch {
		case now.Sub(in.At).Abs() < withdrawTime:
			return false
		case in.Action == kit.Pause:
			r.pausePressed = true
			a.UI.SendKey(ebiten.KeyEscape, ui.Back)
		case r.drumming(now):
			r.lull = now.Add(max(r.ending.gap, lullTime))
		default:
			a.UI.SendPad(in.Lane)
		}
		return true
	})
}

// Services returns what a session is played on and kept in.
func (a *App) Services() session.Services {
	return session.Services{Store: a.Store, Rig: a.Rig, History: a.History}
}

// StartSession counts a session in on the present output and keeps it going until it is stopped.
func (a *App) StartSession(s *session.Session) {
	s.Resume(a.Now())
	a.RunSession(s)
}
