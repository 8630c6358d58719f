package shelltest

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/midi/miditest"
	"drumhero/game/round"
)

// FloorTom is that drum's General MIDI note.
const FloorTom = 43

// PlayNotes plays a note every quarter of a second. Zero is a rest.
func (d *Driver) PlayNotes(port *miditest.Port, keys ...uint8) {
	for _, key := range keys {
		if key != 0 {
			d.Note(port, key, 100)
		}
		d.Wait(12 * FrameTime)
		d.Note(port, key, 0)
		d.Wait(3 * FrameTime)
	}
}

// LongKitName is a name that no screen has room for.
const LongKitName = "Électronique Барабаны ドラム Professional Drum Module Mk III USB MIDI Interface Port 1"

// A Drummer is a drummer who has a kit's port, and cannot reach the keyboard.
type Drummer struct {
	*Driver
	Port *miditest.Port
}

// Hit plays notes 350 ms apart.
func (s Drummer) Hit(velocity uint8, keys ...uint8) {
	for _, key := range keys {
		s.Port.Strike(key, velocity, s.Now())
		s.Settle()
		s.Wait(270 * time.Millisecond)
	}
}

// Together plays two notes at once, some times over.
func (s Drummer) Together(first, second uint8, times int) {
	for range times {
		s.Port.Strike(first, 90, s.Now())
		s.Hit(80, second)
	}
}

// Pedal moves the hi-hat's pedal through some positions.
func (s Drummer) Pedal(positions ...uint8) {
	for _, position := range positions {
		s.Port.Send(midi.Message{Status: midi.Control | 9, Data1: kit.PedalControl, Data2: position}, s.Now())
		s.Wait(150 * time.Millisecond)
	}
}

// Loud reports whether the latest frame could be heard.
func (s Drummer) Loud() bool { return slices.Max(s.Sound) > 0.01 }

// Note sends a note as a MIDI device does. A velocity of zero releases it.
func (d *Driver) Note(port *miditest.Port, key, velocity uint8) {
	status := byte(0x90)
	if velocity == 0 {
		status = 0x80
	}
	port.Send(midi.Message{Status: status, Data1: key, Data2: velocity}, d.Now())
}

// Sounding reports whether the latest frame had any sound at all.
func (d *Driver) Sounding() bool {
	return slices.ContainsFunc(d.Sound, func(v float32) bool { return v != 0 })
}

// PlayKeys plays a seat's notes on a keyboard for that long.
func (d *Driver) PlayKeys(port *miditest.Port, v *round.View, duration time.Duration) {
	for end := d.Now().Add(duration); d.Now().Before(end); d.Step() {
		for _, n := range v.Notes {
			if over := v.Time - n.At - n.Length; over >= -FrameTime && over <= 0 {
				d.Note(port, n.Key, 0)
			}
			if due := v.Time - n.At; due >= 0 && due < FrameTime {
				d.Note(port, n.Key, n.Velocity)
			}
		}
	}
}

// A playing screen has a round for a test to drum along to.
type playing interface {
	View(seat int) *round.View
	Ended() bool
}

// Drum plays the first seat's notes for that long, or until the round ends, each as late as offset says.
func (d *Driver) Drum(p playing, duration time.Duration, offset func(chart.Note) time.Duration) {
	v, played := p.View(0), map[round.Note]bool{}
	for end := d.Now().Add(duration); d.Now().Before(end) && !p.Ended(); d.Step() {
		for _, n := range v.Notes {
			due := time.Duration(float64(n.At-v.Time)/v.Speed) + offset(*n.Note)
			if id := (round.Note{Note: n.Note, At: n.At}); due <= 0 && due > -2*FrameTime && !played[id] {
				played[id] = true
				stroke := kit.Strike(n.Lane, n.Open)
				stroke.Key, stroke.Velocity = n.Key, n.Velocity
				d.Rig.Send(kit.Input{Gesture: stroke, At: d.Now().Add(due), Device: d.Rig.Active()})
			}
		}
	}
}

// OnTime is the offset for Drum that plays every note exactly.
func OnTime(chart.Note) time.Duration { return 0 }

// Audible runs frames for up to a quarter of a second, and reports whether any could be heard.
func (d *Driver) Audible() bool {
	for range 15 {
		d.Step()
		if slices.Max(d.Sound) > 0.01 {
			return true
		}
	}
	return false
}
