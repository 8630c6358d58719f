package patterns

import (
	"net"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/lights"
	"drumhero/internal/check"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

func TestMain(m *testing.M) { shelltest.Main(m) }

func newPattern(t *testing.T) (*shelltest.Driver, *editor) {
	d := shelltest.New(t)
	Show(d.App)
	d.Settle()
	d.Choose("New pattern")
	return d, shelltest.Top[*editor](d)
}

func stored(d *shelltest.Driver, e *editor) lights.Animation {
	d.Settle()
	return d.Visuals.Animations.Get().ByID[e.id]
}

func lit(f lights.Frame) (count int) {
	for _, led := range f {
		count += min(int(led), 1)
	}
	return count
}

func TestAPatternIsPaintedAnimatedBoundAndDeleted(t *testing.T) {
	d, e := newPattern(t)
	d.Choose("Paint")
	d.Choose("Effects")
	d.Shots("pattern-effects")
	d.Choose("Mirror")
	check.Same(t, lit(stored(d, e).Frames[0]), 2)
	d.Choose("Effects")
	d.Choose("Fade out")
	check.Same(t, len(stored(d, e).Frames), 7)
	d.Choose("Undo")
	check.Same(t, len(stored(d, e).Frames), 1)

	d.Focus("Color")
	d.Press(ui.Right, ui.Right)
	d.Choose("Effects")
	d.Choose("Text")
	d.TypeText("rock")
	d.Shots("pattern-text")
	d.Press(ui.Choose)
	d.Focus("Plays on")
	d.Press(ui.Right, ui.Right)
	if got := stored(d, e); got.Trigger != lights.OnDrum(chart.Kick) || len(got.Frames) < 30 {
		t.Errorf("it plays on %v, with %d frames", got.Trigger, len(got.Frames))
	}
	if d.StageMoment().Own == (lights.Bindings{}) {
		t.Error("the stages have not been given it")
	}
	d.Choose("Play")
	d.Wait(time.Second)
	d.Shots("pattern-editor")
	d.Press(ui.Back)
	d.Shots("pattern-list")

	d.Choose("Pattern 1")
	d.Choose("Name")
	d.Choose("Add the letter")
	d.Choose("Done")
	check.Same(t, stored(d, e).Name, "Pattern 1a")
	d.Choose("Delete this pattern")
	d.Choose("Delete")
	d.Settle()
	check.Same(t, len(d.Visuals.Animations.Get().ByID), 0)
}

func TestADragPaintsARowAsOneChangeOrTurnsTheView(t *testing.T) {
	d, e := newPattern(t)
	d.Swipe(e.cube.project(lights.Cell{0, 3, 0}.Place()), e.cube.project(lights.Cell{7, 3, 0}.Place()))
	if count := lit(stored(d, e).Frames[0]); count != 8 || len(e.earlier) != 1 {
		t.Errorf("%d LEDs are lit, in %d changes", count, len(e.earlier))
	}
	before, corner := e.pattern, e.cube.area.At(0.02, 0.02)
	d.Swipe(corner, ui.Pt(corner.X+100, corner.Y))
	if e.cube.turn != -25 || e.pattern != before {
		t.Errorf("a drag beside the layer turns it to %d degrees, or paints", e.cube.turn)
	}
}

func TestTheRealLightsShowWhatIsPainted(t *testing.T) {
	receiver, err := net.ListenPacket("udp", "127.0.0.1:0")
	check.OK(t, err)
	defer receiver.Close()
	d, _ := newPattern(t)
	d.Choose("Paint")
	d.Settings.Lights.Layout.Length, d.Settings.Lights.Address = lights.Side, receiver.LocalAddr().String()
	d.Settle()
	packet := make([]byte, 100)
	check.OK(t, receiver.SetDeadline(time.Now().Add(time.Minute)))
	n, _, err := receiver.ReadFrom(packet)
	check.OK(t, err)
	const header = 10
	if leds := packet[header:n]; leds[0] == 0 || leds[0] != leds[2] || string(leds[3:]) != string(make([]byte, 21)) {
		t.Errorf("the strip shows %v, not one white LED at its left", leds)
	}
}
