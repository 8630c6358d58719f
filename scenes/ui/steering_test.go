package ui

import (
	"slices"
	"testing"

	"drumhero/game/chart"
)

const everyLane = chart.Lanes(1<<chart.NumLanes - 1)

func TestRightFollowsTheRowHoweverFarItGoes(t *testing.T) {
	b := newBench()
	b.screen = func() {
		b.Button(Rect{0, 560, 200, 50}, "Kick")
		b.Button(Rect{300, 490, 900, 50}, "Guide")
		b.Button(Rect{1000, 560, 200, 50}, "Start")
	}
	b.press(Right)
	if !b.HasFocus("Start") {
		t.Error("right left the row")
	}
}

func TestNoHintIsLeftOutAtAnyWidth(t *testing.T) {
	for width := float32(560); width < 1500; width += 20 {
		b := newBench()
		b.Pads, b.Transcript = MapPads(everyLane), new(Transcript)
		b.screen = func() {
			b.Button(Rect{0, 0, 200, 50}, "One")
			b.Button(Rect{300, 100, 200, 50}, "Two")
			b.Hint(Back, "back")
			b.Hints(Rect{0, 600, width, HintHeight})
		}
		b.frames(2)
		for _, c := range []Command{Up, Down, Left, Right, Next, Choose, Back} {
			if !slices.ContainsFunc(b.Transcript.Hints, func(h DrawnHint) bool { return h.Command == c && h.ByPad }) {
				t.Errorf("a bar of %v has no pad for command %d", width, c)
			}
		}
	}
}

func TestChoosingATabGoesIntoIt(t *testing.T) {
	b, tab := newBench(), 0
	b.screen = func() {
		b.Tabs(Rect{0, 0, 900, 50}, &tab, "Songs", "Lessons", "Jam")
		b.Button(Rect{0, 100, 200, 50}, "Play")
	}
	b.press(Up, Right, Choose)
	if tab != 1 || !b.HasFocus("Play") {
		t.Errorf("tab %d is shown, and the focus went in: %v", tab, b.HasFocus("Play"))
	}
}

func TestChooseAfterASearchTakesWhatWasFound(t *testing.T) {
	b := newBench()
	var list List
	text, rows, picked, chosen := "", 3, false, false
	b.screen = func() {
		b.Search(Rect{0, 0, 400, 40}, &text, "Search")
		picked = b.Button(Rect{0, 50, 400, 40}, "Add songs") || picked
		chosen = b.List(&list, Rect{0, 100, 400, 400}, rows, 50, func(int, Rect) {}) || chosen
	}
	b.press(Up)
	b.in.Typed, rows = []rune("neon"), 0
	b.frames(3)
	rows = 1 // the result comes some frames later
	b.press(Choose)
	if picked || !chosen {
		t.Errorf("the button was chosen: %v, and the row: %v", picked, chosen)
	}
}

func TestAFingerOnASliderScrollsOrSlidesByTheWayItGoes(t *testing.T) {
	onTrack := Pt(600, 275)
	for name, c := range map[string]struct {
		to             Point
		scrolls, moves bool
	}{
		"a swipe": {to: Pt(604, 75), scrolls: true},
		"a slide": {to: Pt(500, 279), moves: true},
		"a tap":   {to: onTrack, moves: true},
	} {
		b := newBench()
		var scroll Scroll
		volume := 1.0
		b.screen = func() {
			b.Scrolled(&scroll, Rect{0, 0, 800, 300}, func(area *Rect) {
				area.CutTop(250)
				b.Slider(area.CutTop(50), "Volume", &volume, Range{High: 1, Step: 0.05}, "")
				area.CutTop(400)
			})
		}
		b.in.Touch = true
		b.frames(30)
		scroll = Scroll{}
		b.drag(onTrack, c.to)
		if scroll.offset > 0 != c.scrolls || volume < 1 != c.moves {
			t.Errorf("%s scrolled by %v, and left the volume at %v", name, scroll.offset, volume)
		}
	}
}

func TestAPageWithNoWidgetScrollsByTheArrows(t *testing.T) {
	b := newBench()
	var scroll Scroll
	b.Calm = true
	b.screen = func() {
		b.Scrolled(&scroll, Rect{0, 0, 800, 300}, func(area *Rect) { area.CutTop(500) })
		b.Primary(Rect{0, 320, 200, 50}, "Done")
	}
	b.press(Up, Down, Down)
	if scroll.offset != 200 {
		t.Errorf("the page is at %v, and not at its end", scroll.offset)
	}
	b.press(Down)
	if !b.HasFocus("Done") {
		t.Error("the focus does not leave the end of the page")
	}
}

func TestEveryScreenHasRoomForOneOfTheTwoLayouts(t *testing.T) {
	for w := float32(320); w < 4000; w += 37 {
		for h := float32(320); h < 2400; h += 41 {
			scale := scaleFor(w, h, 2, 1.2)
			wide := w/scale > leastWideWidth-1 && h/scale > leastSide-1
			upright := w/scale > leastSide-1 && h/scale > leastUprightHeight-1
			if !wide && !upright {
				t.Fatalf("%v by %v pixels give %v by %v units", w, h, w/scale, h/scale)
			}
		}
	}
	if least := leastText * scaleFor(844, 390, 1, 1); least < 10 {
		t.Errorf("a phone on its side has text of %v pixels", least)
	}
}
