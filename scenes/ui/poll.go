package ui

import (
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Poller reads the window's keyboard, mouse, touches and controllers for the menus. The zero Poller is ready.
type Poller struct {
	// Drums, while it is set, says which keys are playing drums and so do not steer. Nor
	// then do a controller's buttons, but for Start, which is Back, and Select, which is Choose.
	Drums func(ebiten.Key) bool
	// Ignores, if set, says which controllers are drum kits, whose buttons do not steer.
	Ignores func(ebiten.GamepadID) bool

	in       Input
	mouse    Point
	finger   ebiten.TouchID
	keys     []ebiten.Key
	touches  []ebiten.TouchID
	gamepads []ebiten.GamepadID
	buttons  [numCommands]bool // which commands the controllers were holding
	// A held key or button repeats its event from due on.
	held event
	due  time.Time
}

const (
	repeatDelay = 380 * time.Millisecond
	repeatEvery = 55 * time.Millisecond
)

// Poll queues this frame's presses on u, and returns the rest of its Input, apart from the screen's size.
func (p *Poller) Poll(u *UI, now time.Time) Input {
	p.in.Now, p.in.Typed = now, ebiten.AppendInputChars(p.in.Typed[:0])
	p.pollPointer()
	p.keys = inpututil.AppendJustPressedKeys(p.keys[:0])
	for _, key := range p.keys {
		if p.Drums == nil || !p.Drums(key) {
			p.press(u, event{command: keyCommand(key, u.typing), key: key, from: fromKey})
		}
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButton3) {
		u.SendKey(ebiten.KeyEscape, Back)
	}
	p.pollControllers(u)

	switch {
	case p.held.from == fromKey && !ebiten.IsKeyPressed(p.held.key),
		p.held.from == fromController && !p.buttons[p.held.command]:
		p.held = event{}
	case p.held.from != fromNothing && now.After(p.due) && len(u.queue) == 0:
		u.post(p.held)
		p.due = p.due.Add(repeatEvery)
	}
	return p.in
}

func (p *Poller) press(u *UI, e event) {
	u.post(e)
	switch e.command {
	case Up, Down, Left, Right, PageUp, PageDown, Next, Previous, Erase:
		p.held, p.due = e, p.in.Now.Add(repeatDelay)
	default:
		p.held = event{}
	}
}

var keyCommands = [ebiten.KeyMax + 1]Command{
	ebiten.KeyArrowUp: Up, ebiten.KeyArrowDown: Down, ebiten.KeyArrowLeft: Left, ebiten.KeyArrowRight: Right,
	ebiten.KeyEnter: Choose, ebiten.KeyNumpadEnter: Choose, ebiten.KeySpace: Choose, ebiten.KeyEscape: Back,
	ebiten.KeyTab: Next, ebiten.KeyPageUp: PageUp, ebiten.KeyPageDown: PageDown,
	ebiten.KeyHome: First, ebiten.KeyEnd: Last, ebiten.KeyBackspace: Erase,
}

func keyCommand(key ebiten.Key, typing bool) Command {
	shift, control := ebiten.IsKeyPressed(ebiten.KeyShift), ebiten.IsKeyPressed(ebiten.KeyControl)
	switch c := keyCommands[key]; {
	case key == ebiten.KeySpace && typing, ebiten.IsKeyPressed(ebiten.KeyAlt):
		return NoCommand
	case control && (c == PageUp || c == Next && shift):
		return PreviousTab
	case control && (c == PageDown || c == Next):
		return NextTab
	case control && c == Erase:
		return EraseAll
	case shift && c == Next:
		return Previous
	default:
		return c
	}
}

func (p *Poller) pollPointer() {
	_, wheel := ebiten.Wheel()
	p.in.Wheel = float32(wheel)
	if runtime.GOOS == "js" {
		p.in.Wheel /= 100 // a browser counts pixels
	}
	if p.in.Touch && p.in.Held {
		// A lifted finger has no position, so the pointer stays where it last was.
		p.in.Held = inpututil.TouchPressDuration(p.finger) > 0
		if p.in.Held {
			p.in.Pointer = point(ebiten.TouchPositionF(p.finger))
		}
		return
	}
	p.touches = inpututil.AppendJustPressedTouchIDs(p.touches[:0])
	if len(p.touches) > 0 {
		p.finger = p.touches[0]
		p.in.Pointer, p.in.Held, p.in.Touch = point(ebiten.TouchPositionF(p.finger)), true, true
		return
	}
	mouse := point(ebiten.CursorPositionF())
	// A click that is shorter than a frame is still held for one.
	p.in.Held = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) ||
		inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	if mouse != p.mouse || p.in.Held {
		p.mouse, p.in.Pointer, p.in.Touch = mouse, mouse, false
	}
}

func point(x, y float64) Point { return Point{float32(x), float32(y)} }

var buttonCommands = [...]struct {
	button  ebiten.StandardGamepadButton
	command Command
}{
	{ebiten.StandardGamepadButtonLeftTop, Up}, {ebiten.StandardGamepadButtonLeftBottom, Down},
	{ebiten.StandardGamepadButtonLeftLeft, Left}, {ebiten.StandardGamepadButtonLeftRight, Right},
	{ebiten.StandardGamepadButtonRightBottom, Choose}, {ebiten.StandardGamepadButtonRightRight, Back},
	{ebiten.StandardGamepadButtonRightLeft, Next},
	{ebiten.StandardGamepadButtonFrontTopLeft, PreviousTab}, {ebiten.StandardGamepadButtonFrontTopRight, NextTab},
	{ebiten.StandardGamepadButtonFrontBottomLeft, PageUp}, {ebiten.StandardGamepadButtonFrontBottomRight, PageDown},
}

func (p *Poller) pollControllers(u *UI) {
	const threshold = 0.6 // how far a stick must be pushed to count as an arrow
	var down, steering [numCommands]bool
	p.gamepads = ebiten.AppendGamepadIDs(p.gamepads[:0])
	for _, pad := range p.gamepads {
		if p.Ignores != nil && p.Ignores(pad) {
			continue
		}
		x := ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal)
		y := ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickVertical)
		stick := [numCommands]bool{Up: y < -threshold, Down: y > threshold, Left: x < -threshold, Right: x > threshold}
		for _, b := range buttonCommands {
			down[b.command] = down[b.command] || stick[b.command] || ebiten.IsStandardGamepadButtonPressed(pad, b.button)
		}
		steering[Back] = steering[Back] ||
			inpututil.IsStandardGamepadButtonJustPressed(pad, ebiten.StandardGamepadButtonCenterRight)
		steering[Choose] = steering[Choose] ||
			inpututil.IsStandardGamepadButtonJustPressed(pad, ebiten.StandardGamepadButtonCenterLeft)
	}
	for c := range numCommands {
		if steering[c] || down[c] && !p.buttons[c] && p.Drums == nil {
			p.press(u, event{command: c, from: fromController})
		}
	}
	p.buttons = down
}
