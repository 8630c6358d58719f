package scenes

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi/miditest"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/scenes/ui"
)

// A driver runs the game with no window, on a virtual clock, output and MIDI system.
type driver struct {
	*App
	t      testing.TB
	out    *audio.Virtual
	midi   *miditest.Driver
	in     ui.Input
	rounds []*round.Round
	sound  []float32 // that of the latest frame
}

const frameTime = time.Second / 60

// newDriver starts the game at 1280x720, with an empty store and no kit.
func newDriver(t testing.TB) *driver { return newDriverOn(t, store.Memory()) }

func newDriverOn(t testing.TB, s *store.Store) *driver {
	d := &driver{t: t, out: audio.NewVirtual(48000), midi: new(miditest.Driver), sound: make([]float32, 2*48000/60)}
	d.in = ui.Input{Width: 1280, Height: 720, Density: 1}
	d.App = newApp(Options{Store: s, Rig: rig.Open(s, rig.Options{Output: d.out, MIDI: d.midi})})
	d.Now = d.out.Now
	d.pump = func(r *round.Round) { d.rounds = append(d.rounds, r) }
	t.Cleanup(func() {
		d.close()
		d.Rig.Close()
	})
	d.settle()
	return d
}

// step plays a sixtieth of a second of sound, and runs a frame.
func (d *driver) step() {
	for _, r := range d.rounds {
		r.Advance(d.Now())
	}
	d.out.Render(d.sound)
	d.in.Now = d.Now()
	d.frame(d.in)
	d.in.Typed, d.in.Wheel = nil, 0
}

// wait runs frames for that much virtual time.
func (d *driver) wait(duration time.Duration) {
	for range duration / frameTime {
		d.step()
	}
}

// settle runs a few frames, finishing the work that each one starts.
func (d *driver) settle() {
	for range 5 {
		d.background.Wait()
		d.step()
	}
}

// open pushes a screen.
func (d *driver) open(s Screen) {
	d.Push(s)
	d.settle()
}

// press gives commands as the keyboard would.
func (d *driver) press(commands ...ui.Command) {
	for _, c := range commands {
		d.UI.SendKey(-1, c)
		d.settle()
	}
}

// choose moves the focus to the widget with that label and chooses it.
func (d *driver) choose(label string) {
	d.t.Helper()
	d.focus(label)
	d.press(ui.Choose)
}

// focus moves the focus to the widget with that label, by Tab.
func (d *driver) focus(label string) {
	d.t.Helper()
	for range 100 {
		if d.UI.HasFocus(label) {
			return
		}
		d.press(ui.Next)
	}
	d.t.Fatalf("%T has no widget called %q", d.Top(), label)
}

// click clicks at a place in design units.
func (d *driver) click(x, y float32) {
	d.in.Pointer, d.in.Held = ui.Pt(x*d.UI.Scale(), y*d.UI.Scale()), true
	d.step()
	d.in.Held = false
	d.settle()
}

func (d *driver) typeText(text string) {
	d.in.Typed = []rune(text)
	d.settle()
}

// plug connects a kit that has been greeted before.
func (d *driver) plug(name string) *miditest.Port {
	if err := d.Rig.Greet(kit.Name(name)); err != nil {
		d.t.Log(err)
	}
	return d.plugNew(name)
}

// plugNew connects a kit.
func (d *driver) plugNew(name string) *miditest.Port {
	port := d.midi.Plug(name)
	d.Rig.Scan()
	d.settle()
	return port
}

// strike plays pads in turn, on the kit that is plugged in.
func (d *driver) strike(lanes ...chart.Lane) {
	for _, lane := range lanes {
		d.Rig.Send(kit.Input{Gesture: kit.Gesture{Lane: lane, Velocity: 100}, At: d.Now(), Device: d.kitName()})
		d.settle()
	}
}

func (d *driver) song(track string) *song.Song {
	d.t.Helper()
	s, err := d.LoadSong(track, nil)
	if err != nil {
		d.t.Fatal(err)
	}
	return s
}

// top returns the current screen, which must be of that type.
func top[S Screen](d *driver) S {
	d.t.Helper()
	s, ok := d.Top().(S)
	if !ok {
		d.t.Fatalf("the screen is %T, want %T", d.Top(), s)
	}
	return s
}

// A screenSize is a window or a phone that every screen must fit.
type screenSize struct {
	name          string
	width, height int
	density       float32
}

var screenSizes = []screenSize{
	{"720", 1280, 720, 1}, {"1080", 1920, 1080, 1}, {"wide", 2560, 1080, 1}, {"540", 960, 540, 1},
	{"phone", 780, 1688, 2}, {"phone-sideways", 1688, 780, 2},
}

// saveShot is set in e2e builds.
var saveShot func(d *driver, name string)

// shots draws the screen at every size, without moving the clock. With the e2e tag, a display,
// and a folder in DRUMHERO_SHOTS, it saves each as NAME-SIZE.png there.
func (d *driver) shots(name string) {
	in := d.in
	for _, size := range slices.Backward(screenSizes) {
		in.Width, in.Height, in.Density = size.width, size.height, size.density
		d.frame(in)
		d.frame(in)
		if saveShot != nil {
			saveShot(d, name+"-"+size.name)
		}
	}
}
