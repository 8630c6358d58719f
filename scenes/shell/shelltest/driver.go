// Package shelltest runs screens in tests: with no window, on a virtual clock, output and MIDI system.
package shelltest

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/midi/miditest"
	"drumhero/game/rig"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A Driver runs the game with no window, on a virtual clock, output and MIDI system.
type Driver struct {
	*shell.App
	T        testing.TB
	Output   *audio.Virtual
	MIDI     *miditest.Driver
	Input    ui.Input
	Sessions []*session.Session
	Sound    []float32 // that of the latest frame
}

// FrameTime is the virtual time that one Step takes.
const FrameTime = time.Second / 60

// New starts a game of those main screens, or of a blank one, at 1280x720 with an empty store and no kit.
func New(t testing.TB, tabs ...*shell.Tab) *Driver { return NewOn(t, store.Memory(), tabs...) }

// NewOn is New on a store.
func NewOn(t testing.TB, s *store.Store, tabs ...*shell.Tab) *Driver {
	return NewWith(t, shell.Config{Store: s, Tabs: tabs})
}

// NewWith is New for any Config. It supplies the rig, and whatever else is left out.
func NewWith(t testing.TB, c shell.Config) *Driver {
	if c.Store == nil {
		c.Store = store.Memory()
	}
	if len(c.Tabs) == 0 {
		c.Tabs = []*shell.Tab{{Label: "Blank", Open: func(*shell.App) shell.Screen { return Blank{} }}}
	}
	if c.Imported == nil {
		c.Imported = func(*shell.App, library.Dropped) {}
	}
	d := &Driver{T: t, Output: audio.NewVirtual(48000), MIDI: new(miditest.Driver), Sound: make([]float32, 2*48000/60)}
	d.Input = ui.Input{Width: 1280, Height: 720, Density: 1}
	c.Rig = rig.Open(c.Store, rig.Options{Output: d.Output, MIDI: d.MIDI})
	d.App = shell.New(c)
	d.Now = d.Output.Now
	d.Visuals.Monitor = func(context.Context, func([]float32)) error { return nil } // No test hears the real computer.
	d.UI.Transcript = new(ui.Transcript)
	d.RunSession = func(s *session.Session) { d.Sessions = append(d.Sessions, s) }
	t.Cleanup(func() {
		d.Close()
		d.Rig.Close()
	})
	d.Settle()
	return d
}

// Step plays a sixtieth of a second of sound, and runs a frame.
func (d *Driver) Step() {
	for _, s := range d.Sessions {
		s.Advance(d.Now())
	}
	d.Output.Render(d.Sound)
	d.Input.Now = d.Now()
	d.Frame(d.Input)
	d.Input.Typed, d.Input.Wheel = nil, 0
}

// Wait runs frames for that much virtual time.
func (d *Driver) Wait(duration time.Duration) {
	for range duration / FrameTime {
		d.Step()
	}
}

// Settle runs a few frames, finishing the work that each one starts.
func (d *Driver) Settle() {
	for range 5 {
		d.WaitForWork()
		d.Step()
	}
}

// Open pushes a screen.
func (d *Driver) Open(s shell.Screen) {
	d.Push(s)
	d.Settle()
}

// Press gives commands as the keyboard would.
func (d *Driver) Press(commands ...ui.Command) {
	for _, c := range commands {
		d.UI.SendKey(-1, c)
		d.Settle()
	}
}

// Choose moves the focus to the widget with that label and chooses it.
func (d *Driver) Choose(label string) {
	d.T.Helper()
	d.Focus(label)
	d.Press(ui.Choose)
}

// Focus moves the focus to the widget with that label, by Tab.
func (d *Driver) Focus(label string) {
	d.T.Helper()
	for range 100 {
		if d.UI.HasFocus(label) {
			return
		}
		d.Press(ui.Next)
	}
	d.T.Fatalf("%T has no widget called %q", d.Top(), label)
}

// Click clicks at a place in design units.
func (d *Driver) Click(x, y float32) {
	d.Input.Pointer, d.Input.Held = ui.Pt(x*d.UI.Scale(), y*d.UI.Scale()), true
	d.Step()
	d.Input.Held = false
	d.Settle()
}

// TypeText types on the computer's keys.
func (d *Driver) TypeText(text string) {
	d.Input.Typed = []rune(text)
	d.Settle()
}

// Plug connects a kit that has been greeted before.
func (d *Driver) Plug(name string) *miditest.Port {
	if err := d.Rig.Greet(kit.Name(name)); err != nil {
		d.T.Log(err)
	}
	return d.PlugNew(name)
}

// PlugNew connects a kit.
func (d *Driver) PlugNew(name string) *miditest.Port {
	port := d.MIDI.Plug(name)
	d.Rig.Scan()
	d.Settle()
	return port
}

// Strike plays pads in turn, on the kit that is plugged in.
func (d *Driver) Strike(lanes ...chart.Lane) {
	for _, lane := range lanes {
		d.Rig.Send(kit.Input{Gesture: kit.Gesture{Lane: lane, Velocity: 100}, At: d.Now(), Device: d.KitName()})
		d.Settle()
	}
}

// Song opens a track.
func (d *Driver) Song(track string) *song.Song {
	d.T.Helper()
	s, err := d.LoadSong(track, nil)
	if err != nil {
		d.T.Fatal(err)
	}
	return s
}

// Top returns the current screen, which must be of that type.
func Top[S shell.Screen](d *Driver) S {
	d.T.Helper()
	s, ok := d.Top().(S)
	if !ok {
		d.T.Fatalf("the screen is %T, want %T", d.Top(), s)
	}
	return s
}

// Blank is a screen with nothing on it.
type Blank struct{}

// Frame draws nothing.
func (Blank) Frame(*shell.App, ui.Rect) {}

// Shows reports whether the latest frame drew a line that holds the text.
func (d *Driver) Shows(text string) bool {
	return slices.ContainsFunc(d.UI.Transcript.Texts, func(t ui.DrawnText) bool { return strings.Contains(t.Text, text) })
}

// PressKey presses a key, which means c unless the screen has a shortcut for it.
func (d *Driver) PressKey(key ebiten.Key, c ui.Command) {
	d.UI.SendKey(key, c)
	d.Settle()
}

// AllocatesNothing fails the test if a frame of the current screen allocates.
func (d *Driver) AllocatesNothing() {
	d.T.Helper()
	d.WaitForWork()
	// What other goroutines allocate is counted too, so the count is the frame's own only once they are idle.
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		n := testing.AllocsPerRun(10, func() { d.Frame(d.Input) })
		if n == 0 {
			return
		}
		if time.Now().After(deadline) {
			d.T.Fatalf("a frame of %T allocates %v times", d.Top(), n)
		}
	}
}

// Until runs frames while the library works.
func (d *Driver) Until(what string, done func() bool) {
	d.T.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		d.Settle()
		if time.Now().After(deadline) {
			d.T.Fatalf("never: %s", what)
		}
	}
	d.Settle()
}
