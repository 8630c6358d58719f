package ui

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
)

// A bench runs one screen at 1280x720, where a design unit is a pixel.
type bench struct {
	UI
	in     Input
	focus  Focus
	screen func()
}

func newBench() *bench {
	return &bench{in: Input{Now: time.Unix(1, 0), Width: 1280, Height: 720, Density: 1}}
}

func (b *bench) frames(n int) {
	for range n {
		b.in.Now = b.in.Now.Add(time.Second / 60)
		b.Begin(b.in, &b.focus)
		b.screen()
		b.End()
		b.in.Typed, b.in.Wheel = nil, 0
	}
}

func (b *bench) press(commands ...Command) {
	b.frames(2)
	for _, c := range commands {
		b.Send(c)
		b.frames(2)
	}
}

func (b *bench) drag(from, to Point) {
	b.frames(2)
	b.in.Pointer, b.in.Held = from, true
	b.frames(1)
	b.in.Pointer = to
	b.frames(20)
	b.in.Held = false
	b.frames(2)
}

func TestArrowsGoToTheNearestWidget(t *testing.T) {
	labels := [2][3]string{{"a", "b", "c"}, {"d", "e", "f"}}
	for want, path := range map[string][]Command{
		"a": {Up, Left}, "b": {Right}, "f": {Right, Right, Right, Down}, "d": {Right, Down, Left}, "e": {Previous, Previous},
	} {
		b, got := newBench(), ""
		b.screen = func() {
			for y, row := range labels {
				for x, label := range row {
					if b.Button(b.Page().Row(y, 2, Gap).Column(x, 3, Gap), label) {
						got += label
					}
				}
			}
		}
		b.press(append(path, Choose)...)
		if got != want {
			t.Errorf("%v chose %q, want %q", path, got, want)
		}
	}
}

func TestADialogTakesTheInputAndGivesTheFocusBack(t *testing.T) {
	b, opened, asking, answer := newBench(), 0, false, -1
	b.screen = func() {
		b.Button(Rect{0, 0, 100, 50}, "other")
		if b.Button(Rect{0, 60, 100, 50}, "open") {
			opened, asking = opened+1, true
		}
		if asking {
			answer = b.Ask("Sure?", "", "Yes", "No")
			asking = answer < 0
		}
	}
	b.press(Down, Choose)
	b.drag(Pt(50, 80), Pt(50, 80))
	b.press(Right, Choose)
	if opened != 1 || answer != 1 {
		t.Fatalf("opened %d times and answered %d, want 1 and 1", opened, answer)
	}
	b.press(Choose)
	if opened != 2 {
		t.Error("the focus did not return to the button that opened the dialog")
	}
}

func TestAListDrawsOnlyWhatIsInSight(t *testing.T) {
	const rows = 50_000
	b, list, chosen := newBench(), List{}, -1
	var drawn []int
	b.screen = func() {
		drawn = drawn[:0]
		if b.List(&list, Rect{0, 0, 600, 500}, rows, 62, func(i int, _ Rect) { drawn = append(drawn, i) }) {
			chosen = list.Selected
		}
	}
	b.drag(Pt(100, 400), Pt(100, 120))
	if drawn[0] != 4 || list.Selected != 0 {
		t.Errorf("a drag of four rows shows row %d first and selects %d", drawn[0], list.Selected)
	}
	b.drag(Pt(100, 100), Pt(100, 100))
	if list.Selected != 5 || chosen >= 0 {
		t.Errorf("a click selected %d and chose %d, want 5 and none", list.Selected, chosen)
	}
	b.drag(Pt(100, 100), Pt(100, 100))
	if chosen != 5 {
		t.Errorf("a second click chose %d, want 5", chosen)
	}
	b.press(Last, Up, Choose)
	b.frames(90)
	if chosen != rows-2 || len(drawn) > 9 || drawn[len(drawn)-1] != rows-1 {
		t.Errorf("at the end, chose %d and drew %v", chosen, drawn)
	}
}

func TestEveryKitOfThreePadsReachesEverySetting(t *testing.T) {
	for pads := range int(chart.AllLanes) + 1 {
		has := chart.Lanes(pads)
		if !has.Has(chart.Snare) || !has.Has(chart.Kick) || !has.Has(chart.HiHat) {
			continue
		}
		b, index, volume, done, back := newBench(), 0, 1.0, false, false
		b.Pads = MapPads(has)
		b.screen = func() {
			b.Choice(Rect{0, 0, 600, 50}, "choice", &index, "x", "y")
			b.Slider(Rect{0, 60, 600, 50}, "volume", &volume, Range{0, 1, 0.1}, "")
			done = b.Button(Rect{700, 120, 100, 50}, "done") || done
			back = b.Pressed(Back) || back
		}
		for _, c := range []Command{Choose, Down, Choose, Choose, Down, Choose, Back} {
			lane, _ := b.Pads.Lane(c)
			b.frames(2)
			b.SendPad(lane)
		}
		b.frames(1)
		if index != 1 || volume != 0.1 || !done || !back {
			t.Errorf("pads %08b: index %d, volume %v, done %v, back %v", pads, index, volume, done, back)
		}
	}
}

func TestThreePadsGoRoundAListAndLeaveIt(t *testing.T) {
	b, list, pressed, shortcut := newBench(), List{}, false, false
	b.Pads = MapPads(chart.Lanes(0).With(chart.Kick).With(chart.Snare).With(chart.HiHat))
	b.screen = func() {
		shortcut = b.Shortcut(chart.HiHat, ebiten.KeyH, "must not take the only way down") || shortcut
		b.List(&list, Rect{0, 0, 600, 500}, 3, 62, func(int, Rect) {})
		pressed = b.Button(Rect{700, 0, 100, 50}, "beside") || pressed
	}
	// Down to the end and off it, round to the list's top, down one, out, and choose.
	for _, lane := range []chart.Lane{chart.HiHat, chart.HiHat, chart.HiHat, chart.HiHat, chart.HiHat, chart.Kick, chart.Snare} {
		b.frames(2)
		b.SendPad(lane)
	}
	b.frames(1)
	if list.Selected != 1 || !pressed || shortcut {
		t.Errorf("selected %d, pressed %v, shortcut %v; want 1, true, false", list.Selected, pressed, shortcut)
	}
}

func TestTypingIsNotAShortcut(t *testing.T) {
	b, text, fired := newBench(), "", 0
	b.Pads = MapPads(chart.AllLanes)
	b.screen = func() {
		if b.Shortcut(chart.Ride, ebiten.KeyR, "again") {
			fired++
		}
		b.Field(Rect{0, 0, 300, 40}, &text, "name")
	}
	b.frames(2)
	b.SendKey(ebiten.KeyR, NoCommand)
	b.in.Typed = []rune("ré\x1bü")
	b.press(Erase)
	b.SendPad(chart.Ride)
	b.frames(1)
	if text != "ré" || fired != 1 {
		t.Errorf("text %q, shortcut fired %d times; want ré, once", text, fired)
	}
}

func TestFormats(t *testing.T) {
	var c Canvas
	for _, f := range [][2]string{
		{c.Int(0), "0"}, {c.Int(-123), "-123"}, {c.Int(-1234567), "-1,234,567"}, {c.Fixed(-0.04, 1), "0.0"},
		{c.Accuracy(0.9996, 1), "99.9%"}, {c.Accuracy(0.29, 0), "29%"}, {c.Accuracy(1, 1), "100.0%"}, {c.BPM(125.6), "126 BPM"},
		{c.Percent(0.9642, 1), "96.4%"}, {c.Clock(187 * time.Second), "3:07"}, {c.Clock(59600 * time.Millisecond), "1:00"},
		{c.Millis(-11400 * time.Microsecond), "-11 ms"}, {c.Facts("", "a", "", "b"), "a  ·  b"},
		{new(Canvas).sentence("no sound: see a.txt"), "No sound: see a.txt"}, {new(Canvas).sentence("my song.xm: empty"), "my song.xm: empty"},
	} {
		if f[0] != f[1] {
			t.Errorf("got %q, want %q", f[0], f[1])
		}
	}
}

func TestTextStaysInItsRectangle(t *testing.T) {
	var c Canvas
	for _, text := range []string{"Night Transit", "Ünïcödé ░▒▓ 夜の電車 \xff", "one two three\nfour fivesixseveneightnineten"} {
		for width := float32(0); width < 200; width += 7 {
			c.Reset(1280, 720, 1)
			r := Rect{100, 100, width, 75}
			c.Text(r, text, Body.Centered())
			c.Paragraph(r, text, Body)
			for _, v := range c.vertices {
				if !r.Inset(-2, -2).Contains(Pt(v.DstX, v.DstY)) {
					t.Fatalf("%q in %v reaches %v, %v", text, r, v.DstX, v.DstY)
				}
			}
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	b, list, scroll, index, on, volume := newBench(), List{}, Scroll{}, 0, false, 0.5
	b.Pads = MapPads(chart.AllLanes)
	wave := [][]float32{{1, 2, 3}, {3, 2, 1}}
	b.screen = func() {
		page := b.Page()
		hints := page.CutBottom(HintHeight)
		b.Tabs(page.CutTop(50), &index, "Songs", "Lessons")
		left, right := page.Halves(0.5, Gap)
		b.List(&list, left, 40_000, 62, func(i int, r Rect) {
			b.Stars(r.CutRight(100), 3)
			b.Text(r, b.Facts(b.Int(i), b.Clock(time.Minute), "夜"), Body)
		})
		b.Scrolled(&scroll, right, func(area *Rect) {
			b.Wave(area.NextRow(60), wave, 0, 0.5)
			b.Toggle(area.NextRow(RowHeight), "toggle\nexplained", &on)
			b.Slider(area.NextRow(RowHeight), "slider", &volume, Range{0, 1, 0.1}, b.Percent(volume, 0))
			b.Choice(area.NextRow(RowHeight), "choice", &index, "x", "y")
		})
		b.Hints(hints)
	}
	b.frames(3)
	if n := testing.AllocsPerRun(20, func() { b.frames(1) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestAClickThatAWidgetTookIsNotClickedToo(t *testing.T) {
	b, chosen, clicked := newBench(), false, false
	b.screen = func() {
		chosen = b.Button(b.Page(), "a") || chosen
		clicked = b.Clicked(b.Page()) || clicked
	}
	b.drag(Pt(600, 300), Pt(600, 300))
	if !chosen || clicked {
		t.Errorf("chosen: %v, and clicked: %v", chosen, clicked)
	}
}
