//go:build !js

package shell

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drumhero/game/kit"
	"drumhero/scenes/keyboard"
	"drumhero/scenes/ui"
)

// drumKeys plays drums from the keyboard and the touch pads. Keys come from the keyboard's own thread where
// it can hear them. Otherwise they come as touches do, from Ebitengine, which reports them once a frame.
type drumKeys struct {
	keyboard *keyboard.Keyboard
	keys     []ebiten.Key
	touches  []ebiten.TouchID
}

// listen hears the keyboard until closed is closed.
func (h *drumKeys) listen(a *App, closed <-chan struct{}) {
	h.keyboard = keyboard.New(func(e keyboard.Event) {
		if p := a.inputs.current(); p == nil || takesKeys(p) {
			return
		}
		action := kit.Release
		if e.Down {
			action = kit.Press
		}
		a.SendBound(kit.Keyboard, e.Key, action, e.At)
	})
	go func() { _ = h.keyboard.Listen(closed) }() // If it fails, the frames serve.
}

func takesKeys(p Receiver) bool {
	_, takes := p.(keyTaker)
	return takes
}

// drum is called each frame while a screen captures the inputs, with the best guess at when they came.
func (h *drumKeys) drum(a *App, at time.Time) {
	h.keys = inpututil.AppendJustPressedKeys(h.keys[:0])
	for _, key := range h.keys {
		if takesKeys(a.inputs.current()) {
			// It needs each key in the frame in which the menus see it, to keep the key from steering too.
			a.SendBound(kit.Keyboard, key.String(), kit.Press, at)
		} else {
			h.keyboard.Polled(keyboard.Event{Key: key.String(), Down: true, At: at})
		}
	}
	h.keys = inpututil.AppendJustReleasedKeys(h.keys[:0])
	for _, key := range h.keys {
		if !ebiten.IsKeyPressed(key) {
			h.keyboard.Polled(keyboard.Event{Key: key.String(), At: at})
		}
	}
	h.touches = inpututil.AppendJustPressedTouchIDs(h.touches[:0])
	for _, id := range h.touches {
		x, y := ebiten.TouchPositionF(id)
		a.TouchDown(int(id), ui.Pt(float32(x), float32(y)), at)
	}
	h.touches = inpututil.AppendJustReleasedTouchIDs(h.touches[:0])
	for _, id := range h.touches {
		a.touchUp(int(id), at)
	}
}
