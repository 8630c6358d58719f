package shell

import (
	_ "embed"
	"errors"
	"strings"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/rig"
	"drumhero/scenes/ui"
	"drumhero/web/host"
)

// drumKeys plays drums from the keyboard and the touch pads inside the browser's own event
// handlers, at the events' own times, where Ebitengine would wait for the next frame.
type drumKeys struct{}

//go:embed drumkeys.js
var drumKeysScript string

// listen is called once, before the first frame.
func (drumKeys) listen(a *App, _ <-chan struct{}) {
	go explainMIDI(a)

	key := func(action kit.Action) js.Value {
		return host.NewHandler(func(stamp, key, _, _ float64) {
			if a.inputs.current() != nil {
				a.SendBound(kit.Keyboard, ebiten.Key(key).String(), action, host.Instant(stamp))
			}
		}).Value
	}
	touch := host.NewHandler(func(stamp, finger, x, y float64) {
		if a.inputs.current() != nil {
			density := ebiten.Monitor().DeviceScaleFactor()
			a.TouchDown(int(finger), ui.Pt(float32(x*density), float32(y*density)), host.Instant(stamp))
		}
	})
	lift := host.NewHandler(func(stamp, finger, _, _ float64) { a.touchUp(int(finger), host.Instant(stamp)) })
	// A hidden tab has no frames and few timers, so this one is a js.Func, which lets the goroutine run at once.
	hidden := js.FuncOf(func(js.Value, []js.Value) any {
		go a.Interrupt("The tab was hidden.")
		return nil
	})
	var names []string
	for key := range ebiten.KeyMax + 1 {
		names = append(names, key.String())
	}
	host.Script(drumKeysScript).Invoke(strings.Join(names, " "),
		key(kit.Press), key(kit.Release), touch.Value, lift.Value, hidden)

	// Lifting a finger that is not down does nothing, but has the way to the listener compiled before the first stroke.
	lift.Invoke(0, -1)
	a.Rig.Send(kit.Input{Gesture: kit.Gesture{Action: kit.Release, Lane: kit.NoLane}})
}

// explainMIDI tells the player once if the browser will let no kit be heard.
func explainMIDI(a *App) {
	for errors.Is(a.Rig.NoKit(), midi.ErrAsking) {
		time.Sleep(time.Second / 4)
	}
	if err := a.Rig.NoKit(); err != nil && len(a.Rig.Kits()) == 0 && !errors.Is(err, rig.ErrNoKit) {
		a.Later(func() { a.UI.Toast(err.Error(), ui.Blue) })
	}
}

// drum has nothing to poll.
func (drumKeys) drum(*App, time.Time) {}
