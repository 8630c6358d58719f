//go:build !js

package shell

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drumhero/game/kit"
	"drumhero/scenes/ui"
)

// drumKeys plays drums from the keyboard and the touch pads. Ebitengine reports them once a frame,
// without the system's auto-repeat, and keeps a press that is shorter than a frame.
type drumKeys struct {
	keys    []ebiten.Key
	touches []ebiten.TouchID
}

// listen has nothing to set up.
func (*drumKeys) listen(*App) {}

// drum is called each frame while a screen captures the inputs, with the best guess at when they came.
func (h *drumKeys) drum(a *App, at time.Time) {
	h.keys = inpututil.AppendJustPressedKeys(h.keys[:0])
	for _, key := range h.keys {
		a.SendBound(kit.Keyboard, key.String(), kit.Press, at)
	}
	h.keys = inpututil.AppendJustReleasedKeys(h.keys[:0])
	for _, key := range h.keys {
		if !ebiten.IsKeyPressed(key) {
			a.SendBound(kit.Keyboard, key.String(), kit.Release, at)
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
