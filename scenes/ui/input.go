package ui

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
)

// Command is what a key, a controller's button or a pad means in a menu.
type Command uint8

// The commands.
const (
	NoCommand Command = iota
	Up
	Down
	Left
	Right
	Choose
	Back
	// Next and Previous go through the widgets in the order that they are drawn.
	Next
	Previous
	PageUp
	PageDown
	First
	Last
	// NextTab and PreviousTab change between the game's main screens.
	NextTab
	PreviousTab
	// Erase and EraseAll edit text.
	Erase
	EraseAll
	numCommands
)

// Input is what the window knows at the start of a frame.
type Input struct {
	Now time.Time
	// Width and Height are in pixels, with Density of them to a device-independent one.
	Width, Height int
	Density       float32
	// Pointer is the mouse or the first finger, in pixels, and Held whether it is down.
	Pointer Point
	Held    bool
	Touch   bool
	// Wheel is in notches, positive away from the player.
	Wheel float32
	Typed []rune
}

// An event is one press. A frame handles one, so that each meets the screen that the one before left.
type event struct {
	command Command
	key     ebiten.Key
	lane    chart.Lane
	from    origin
}

type origin uint8

const (
	fromNothing origin = iota
	fromKey
	fromPad
	fromController
	fromHint
)

// Send queues a command, as from a controller.
func (u *UI) Send(c Command) { u.post(event{command: c, from: fromController}) }

// SendKey queues a press of a key, which means c unless it is a Shortcut.
func (u *UI) SendKey(key ebiten.Key, c Command) { u.post(event{command: c, key: key, from: fromKey}) }

// SendPad queues a stroke on a pad.
func (u *UI) SendPad(lane chart.Lane) {
	u.post(event{command: u.Pads.command(lane), lane: lane, from: fromPad})
}

func (u *UI) post(e event) {
	const mostWaiting = 8 // a roll on a pad must not go on steering after it ends
	if len(u.queue) < mostWaiting {
		u.queue = append(u.queue, e)
	}
}

// Discard forgets the presses that have not been handled yet.
func (u *UI) Discard() { u.queue, u.event, u.typed = u.queue[:0], event{}, nil }

// Pressed reports whether the player gave that command this frame, and if so uses it up.
// Ask before the widgets to take a command from them, or after to get what they leave.
func (u *UI) Pressed(c Command) bool {
	if u.event.command != c || u.inert() {
		return false
	}
	u.event = event{}
	return true
}

// Shortcut reports a press of a key or a stroke on a pad, and lists them in the hint bar. The pad loses its usual
// meaning, unless on a small kit it stands in for a missing one. kit.NoLane gives a shortcut with no pad.
func (u *UI) Shortcut(lane chart.Lane, key ebiten.Key, label string) bool {
	if u.inert() {
		return false
	}
	if !u.Pads.spare.Has(lane) {
		lane = chart.NumLanes
	}
	u.shortcuts = append(u.shortcuts, shortcut{lane, key, label})
	e := u.event
	byKey := e.key == key && (e.from == fromHint || e.from == fromKey && !u.wasTyping)
	if byKey || e.from == fromPad && e.lane == lane {
		u.event = event{}
		return true
	}
	return false
}

type shortcut struct {
	lane  chart.Lane
	key   ebiten.Key
	label string
}

// PadMap says which pad gives each command. The zero PadMap is that of no kit.
type PadMap struct {
	lanes [Next + 1]chart.Lanes // each holds one lane, or none
	spare chart.Lanes           // those that a Shortcut may take
}

// MapPads shares out the commands, most needed first, among the pads that a kit has.
func MapPads(has chart.Lanes) PadMap {
	wishes := [...]struct {
		command Command
		lanes   []chart.Lane
	}{
		{Choose, []chart.Lane{chart.Snare, chart.Tom1, chart.Tom2}},
		{Down, []chart.Lane{chart.Tom3, chart.Tom2, chart.Tom1, chart.HiHat, chart.Ride, chart.Kick}},
		{Back, []chart.Lane{chart.Crash, chart.Ride, chart.Kick, chart.HiHat}},
		{Up, []chart.Lane{chart.Tom1, chart.Tom2, chart.HiHat}},
		{Right, []chart.Lane{chart.Ride, chart.Tom2}},
		{Left, []chart.Lane{chart.HiHat}},
		{Next, []chart.Lane{chart.Kick}},
	}
	m := PadMap{spare: has}
	for _, wish := range wishes {
		for i, lane := range wish.lanes {
			if has.Has(lane) {
				m.lanes[wish.command] = chart.Lanes(0).With(lane)
				has &^= m.lanes[wish.command]
				if i > 0 {
					m.spare &^= m.lanes[wish.command]
				}
				break
			}
		}
	}
	return m
}

func (m PadMap) command(lane chart.Lane) Command {
	for c, lanes := range m.lanes {
		if lanes.Has(lane) {
			return Command(c)
		}
	}
	return NoCommand
}

// gives reports whether a pad gives a command on this screen, where a Shortcut may have taken it.
func (u *UI) gives(c Command) bool {
	lane, ok := u.Pads.Lane(c)
	return ok && !slices.ContainsFunc(u.shortcuts, func(s shortcut) bool { return s.lane == lane })
}

// inLine reports that the kit lacks a pad for left, right or Next, and so reaches everything by going up and down.
func (u *UI) inLine() bool {
	return u.Pads != PadMap{} && (!u.gives(Left) || !u.gives(Right) || !u.gives(Next))
}

// InLine reports that the player has no way to give Left and Right, so a widget with two directions must take them in turn.
func (u *UI) InLine() bool { return u.inLine() }

// Lane returns the pad that gives a command, if there is one.
func (m PadMap) Lane(c Command) (lane chart.Lane, ok bool) {
	for lane = range chart.NumLanes {
		if c <= Next && m.lanes[c].Has(lane) {
			return lane, true
		}
	}
	return 0, false
}

// Key reports a press of a key that has no hint of its own, and uses it up.
func (u *UI) Key(key ebiten.Key) bool {
	pressed := !u.inert() && u.event.from == fromKey && u.event.key == key
	if pressed {
		u.event = event{}
	}
	return pressed
}
