package shell

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drumhero/game/kit"
	"drumhero/game/rig"
)

// SendBound plays the pad that a key or a button is bound to, if any. Any goroutine may call it.
func (a *App) SendBound(source kit.Source, name string, action kit.Action, at time.Time) {
	if s, binding := a.inputs.current().(keyTaker); binding {
		if action == kit.Press {
			s.KeyPressed(source, name)
		}
		return
	}
	settings := a.Rig.Settings()
	gesture, bound := settings.Bindings(source).Gesture(name)
	if bound {
		gesture.Action = action
		a.Rig.Send(kit.Input{Gesture: gesture, At: at, Source: source})
	}
}

func (a *App) isDrumKey(key ebiten.Key) bool {
	_, bound := a.Rig.Settings().Keys.Gesture(key.String())
	return bound
}

// controllers plays drums from game controllers, which no platform reports except by polling.
type controllers struct{ ids []ebiten.GamepadID }

func (c *controllers) drum(a *App, at time.Time) {
	c.ids = ebiten.AppendGamepadIDs(c.ids[:0])
	for _, id := range c.ids {
		for i, name := range rig.ButtonNames {
			if button := ebiten.StandardGamepadButton(i); inpututil.IsStandardGamepadButtonJustPressed(id, button) {
				a.SendBound(kit.Controller, name, kit.Press, at)
			} else if inpututil.IsStandardGamepadButtonJustReleased(id, button) {
				a.SendBound(kit.Controller, name, kit.Release, at)
			}
		}
	}
}
