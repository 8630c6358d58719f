package shell

import (
	"time"

	"drumhero/game/kit"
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
		if action != kit.Press {
			gesture.Lane, gesture.Action = gesture.Plays(), action
		}
		a.Rig.Send(kit.Input{Gesture: gesture, At: at, Source: source})
	}
}
