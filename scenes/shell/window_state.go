package shell

import (
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/kit"
)

// windowState is what the player can do to the window from outside the game.
type windowState struct {
	focused, hidden, fullScreen bool
	density                     float64
}

func readWindowState() windowState {
	s := windowState{ebiten.IsFocused(), ebiten.IsWindowMinimized(), ebiten.IsFullscreen(), 1}
	if m := ebiten.Monitor(); m != nil {
		s.density = m.DeviceScaleFactor()
	}
	return s
}

// watch follows the window until it closes. Each question waits for the main thread, which a frame must not do.
func (w *window) watch(state windowState) {
	ticker := time.NewTicker(time.Second / 4)
	defer ticker.Stop()
	for {
		select {
		case <-w.closed:
			return
		case <-ticker.C:
		}
		if before, after := state, readWindowState(); after != before {
			state = after
			w.changed(before, after)
		}
	}
}

func (w *window) changed(before, after windowState) {
	a := w.app
	switch {
	case after.hidden && !before.hidden:
		a.Interrupt("The window was hidden.")
	case before.focused && !after.focused && a.inputs.current() != nil && a.Rig.Active() == kit.Keyboard.String():
		a.Interrupt(LostKeyboard)
	}
	a.Later(func() {
		w.density = after.density
		if after.fullScreen == before.fullScreen || after.fullScreen == w.fullScreen {
			return
		}
		w.fullScreen, a.Settings.FullScreen, a.ForceFullScreen = after.fullScreen, after.fullScreen, false
		if runtime.GOOS == "js" && !after.fullScreen {
			// A browser takes Esc to leave full screen, and the game never hears the key.
			a.Interrupt("The game left full screen.")
		}
	})
}
