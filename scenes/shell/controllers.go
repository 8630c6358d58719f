package shell

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drumhero/game/kit"
	"drumhero/game/rig"
)

// controllers plays drums from game controllers and from console games' drum kits.
// No platform reports either except by polling.
type controllers struct {
	ids []ebiten.GamepadID
	// models holds what each controller that is plugged in was found to be. It is nil for one that is no kit.
	models map[ebiten.GamepadID]*kit.GameKitModel
	kits   []rig.GameKitState
}

func (c *controllers) isGameKit(id ebiten.GamepadID) bool { return c.models[id] != nil }

// poll is called in every frame, with the best guess at when the buttons moved.
func (c *controllers) poll(a *App, at time.Time) {
	c.identify()
	c.kits = c.kits[:0]
	for _, id := range c.ids {
		if model := c.models[id]; model != nil {
			c.kits = append(c.kits, rig.GameKitState{ID: int(id), Name: model.Name, Buttons: gameKitButtons(id, model)})
		} else if a.Captured() {
			playButtons(a, id, at)
		} else if len(inpututil.AppendJustPressedStandardGamepadButtons(id, nil)) > 0 {
			a.inputs.playOn(at)
		}
	}
	a.Rig.UpdateGameKits(c.kits, at)
}

// identify finds the controllers that have come or gone.
func (c *controllers) identify() {
	if c.models == nil {
		c.models = map[ebiten.GamepadID]*kit.GameKitModel{}
	}
	c.ids = ebiten.AppendGamepadIDs(c.ids[:0])
	for id := range c.models {
		if !slices.Contains(c.ids, id) {
			delete(c.models, id)
		}
	}
	for _, id := range c.ids {
		if _, known := c.models[id]; !known {
			standard := ebiten.IsStandardGamepadLayoutAvailable(id)
			stickDown := ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButtonLeftStick)
			c.models[id] = kit.IdentifyGameKit(ebiten.GamepadName(id), ebiten.GamepadSDLID(id), standard, stickDown)
		}
	}
}

func gameKitButtons(id ebiten.GamepadID, model *kit.GameKitModel) (down kit.Buttons) {
	for number, meaning := range model.Buttons {
		pressed := ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(number))
		if model.Standard {
			pressed = ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButton(number))
		}
		if pressed {
			down |= meaning
		}
	}
	return down
}

func playButtons(a *App, id ebiten.GamepadID, at time.Time) {
	for i, name := range rig.ButtonNames {
		button := ebiten.StandardGamepadButton(i)
		if inpututil.IsStandardGamepadButtonJustPressed(id, button) {
			a.SendBound(kit.Controller, name, kit.Press, at)
		} else if inpututil.IsStandardGamepadButtonJustReleased(id, button) {
			a.SendBound(kit.Controller, name, kit.Release, at)
		}
	}
}
