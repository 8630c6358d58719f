package lights

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"slices"

	"drumhero/game/chart"
	"drumhero/game/store"
	"drumhero/internal/enum"
)

// The limits of the player's own patterns.
const (
	// Side is the number of LEDs along each edge of the cube in which they are painted.
	Side          = 8
	MaxFrames     = 240
	MaxAnimations = 40
)

// Hue is one of the colors that can be painted.
type Hue uint8

// HueNames names each Hue.
var HueNames = []string{"White", "Red", "Orange", "Yellow", "Green", "Cyan", "Blue", "Violet"}

var hues = [...]Color{
	{1, 1, 1}, {1, 0.1, 0.1}, {1, 0.55, 0.1}, {1, 0.95, 0.15}, {0.15, 1, 0.3}, {0.1, 0.9, 1}, {0.2, 0.35, 1}, {0.75, 0.25, 1},
}

// LED holds a Hue in its high four bits, and a level up to FullLevel in its low four. The zero LED is dark.
type LED uint8

// FullLevel is an LED's brightest.
const FullLevel = 15

// Lit returns an LED of a hue, at a level.
func Lit(h Hue, level int) LED {
	if level <= 0 {
		return 0
	}
	return LED(h)<<4 | LED(level)
}

func (l LED) hue() Hue   { return Hue(l>>4) % Hue(len(hues)) }
func (l LED) level() int { return int(l & FullLevel) }

// Color returns the light that the LED gives.
func (l LED) Color() (c Color) {
	c.add(hues[l.hue()], float32(l.level())/FullLevel)
	return c
}

// Cell names an LED by its steps to the right, up and back, each from 0 to Side-1.
type Cell [3]int

// CellOf returns the cell of a frame's i-th LED.
func CellOf(i int) Cell { return Cell{i % Side, i / Side % Side, i / (Side * Side)} }

// Index returns the cell's place in a Frame.
func (c Cell) Index() int { return c[0] + Side*(c[1]+Side*c[2]) }

// Place returns the cell's point in the cube.
func (c Cell) Place() Place { return Place{spread(c[0], Side), spread(c[1], Side), spread(c[2], Side)} }

// cell returns the cell that is nearest to a place.
func (p Place) cell() Cell {
	step := func(v float32) int { return min(int((v+1)/2*Side), Side-1) }
	return Cell{step(p.X), step(p.Y), step(p.Z)}
}

// Frame is one picture of the cube, in rows from the bottom left, and layers from the front.
type Frame [Side * Side * Side]LED

// MarshalText gives two hexadecimal digits for each LED: its hue and its level.
func (f Frame) MarshalText() ([]byte, error) {
	text := make([]byte, 0, 2*len(f))
	for _, led := range f {
		text = hex.AppendEncode(text, []byte{byte(led)})
	}
	return text, nil
}

// UnmarshalText reads what MarshalText gives.
func (f *Frame) UnmarshalText(text []byte) error {
	leds, err := hex.AppendDecode(nil, text)
	if err != nil || len(leds) != len(f) {
		return fmt.Errorf("a frame must be %d hexadecimal digits", 2*len(f))
	}
	for i, led := range leds {
		f[i] = LED(led)
	}
	return nil
}

// squashed returns the frame with the brightest LED of each line along an axis in all of that line.
func (f *Frame) squashed(axis int) *Frame {
	var flat Frame
	for i := range f {
		cell := CellOf(i)
		for cell[axis] = range Side {
			if led := f[cell.Index()]; led.level() > flat[i].level() {
				flat[i] = led
			}
		}
	}
	return &flat
}

// Trigger is what plays an animation: nothing, the beat, or a drum.
type Trigger uint8

// The triggers. Those of the drums follow firstDrum in the order of their lanes.
const (
	NoTrigger Trigger = iota
	OnBeat
	firstDrum
)

// OnDrum returns a drum's trigger.
func OnDrum(lane chart.Lane) Trigger { return firstDrum + Trigger(lane) }

var triggerNames = withDrums(chart.Lane.String, "none", "beat")

// TriggerLabels names each Trigger on a screen.
var TriggerLabels = withDrums(chart.Lane.Label, "Nothing", "The beat")

// withDrums returns some names, followed by each drum's.
func withDrums(name func(chart.Lane) string, names ...string) []string {
	for lane := range chart.NumLanes {
		names = append(names, name(lane))
	}
	return names
}

// MarshalText returns the trigger's name.
func (t Trigger) MarshalText() ([]byte, error) { return []byte(triggerNames[t]), nil }

// UnmarshalText reads a trigger's name.
func (t *Trigger) UnmarshalText(name []byte) error {
	return enum.Parse(t, "trigger", triggerNames, name)
}

// Animation is a pattern that the player has painted. Its frames are shared, so a change makes new ones.
type Animation struct {
	Name string `json:"name"`
	// Rate is in frames a second, up to FrameRate.
	Rate    int     `json:"rate"`
	Trigger Trigger `json:"trigger"`
	Frames  []Frame `json:"frames"`
}

// FrameAt returns the index of the frame that shows some seconds after the start. It may be past the last.
func (a *Animation) FrameAt(seconds float64) int { return int(max(seconds, 0) * float64(a.Rate)) }

// onBeat returns the frame for a count of beats. The animation fills the whole number of beats that is nearest to its
// length at 120 a minute.
func (a *Animation) onBeat(beat float64) *Frame {
	beats := max(math.Round(2*float64(len(a.Frames))/float64(a.Rate)), 1)
	return &a.Frames[int(beat/beats*float64(len(a.Frames)))%len(a.Frames)]
}

// Animations is the document of the player's patterns.
type Animations struct {
	// ByID holds each under the time that it was made, so that those of two computers merge.
	ByID map[string]Animation `json:"patterns,omitempty"`
}

// OpenAnimations returns the stored patterns.
func OpenAnimations(s *store.Store) *store.Doc[Animations] {
	return store.NewDoc(s, "light-patterns", Animations{})
}

// Repair brings edited values back into range.
func (all *Animations) Repair() {
	for id, a := range all.ByID {
		a.Name, a.Rate = cmp.Or(a.Name, "Pattern"), min(max(a.Rate, 1), FrameRate)
		if len(a.Frames) == 0 {
			a.Frames = make([]Frame, 1)
		}
		all.ByID[id] = a
	}
}

// IDs returns those of the patterns, oldest first.
func (all Animations) IDs() []string { return slices.Sorted(maps.Keys(all.ByID)) }

// Put stores a pattern. It takes its trigger from any other that has it.
func (all *Animations) Put(id string, a Animation) {
	if all.ByID == nil {
		all.ByID = map[string]Animation{}
	}
	for otherID, other := range all.ByID {
		if other.Trigger == a.Trigger {
			other.Trigger = NoTrigger
			all.ByID[otherID] = other
		}
	}
	all.ByID[id] = a
}

// Bindings hold, by Trigger, the player's patterns that take the place of the built-in ones.
type Bindings [firstDrum + Trigger(chart.NumLanes)]*Animation

// Bindings returns the patterns by their triggers.
func (all Animations) Bindings() (b Bindings) {
	for _, id := range all.IDs() {
		a := all.ByID[id]
		b[a.Trigger] = &a
	}
	return b
}
