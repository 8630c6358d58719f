package lights

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/round"
)

func TestPacketsFollowTheProtocol(t *testing.T) {
	frame := make([]byte, 3*512)
	for i := range frame {
		frame[i] = byte(i)
	}
	var p packer
	var packets [][]byte
	for range 8 {
		p.pack(frame, func(packet []byte) { packets = append(packets, slices.Clone(packet)) })
	}
	for i, want := range map[int][]byte{
		0:  slices.Concat([]byte{0x40, 1, 0x0b, 1, 0, 0, 0, 0, 0x05, 0xa0}, frame[:1440]),
		1:  slices.Concat([]byte{0x41, 2, 0x0b, 1, 0, 0, 0x05, 0xa0, 0, 96}, frame[1440:]),
		14: slices.Concat([]byte{0x40, 15, 0x0b, 1, 0, 0, 0, 0, 0x05, 0xa0}, frame[:1440]),
		15: slices.Concat([]byte{0x41, 1, 0x0b, 1, 0, 0, 0x05, 0xa0, 0, 96}, frame[1440:]),
	} {
		if !bytes.Equal(packets[i], want) {
			t.Errorf("packet %d starts % x, and has %d bytes", i, packets[i][:ddpHeader], len(packets[i]))
		}
	}
	p.pack(frame[:1440], func(packet []byte) {
		if packet[0] != 0x41 {
			t.Error("a frame that just fills a packet is not pushed")
		}
	})
}

func TestWiring(t *testing.T) {
	for _, c := range []struct {
		Layout
		want string
	}{
		{Layout{Length: 1}, "[{0 0 0}]"},
		{Layout{Length: 3, Columns: true, Zigzag: true}, "[{-1 0 0} {0 0 0} {1 0 0}]"},
		{Layout{Length: 3, First: TopRight}, "[{1 0 0} {0 0 0} {-1 0 0}]"},
		{Layout{Shape: Matrix, Width: 3, Height: 2}, "[{-1 1 0} {0 1 0} {1 1 0} {-1 -1 0} {0 -1 0} {1 -1 0}]"},
		{Layout{Shape: Matrix, Width: 3, Height: 2, Zigzag: true}, "[{-1 1 0} {0 1 0} {1 1 0} {1 -1 0} {0 -1 0} {-1 -1 0}]"},
		{Layout{Shape: Matrix, Width: 3, Height: 2, First: BottomRight, Columns: true}, "[{1 -1 0} {1 1 0} {0 -1 0} {0 1 0} {-1 -1 0} {-1 1 0}]"},
		{Layout{Shape: Cube, Side: 2, First: BottomLeft, Zigzag: true}, "[{-1 -1 -1} {1 -1 -1} {1 1 -1} {-1 1 -1} {-1 1 1} {1 1 1} {1 -1 1} {-1 -1 1}]"},
	} {
		if got := fmt.Sprint(c.Places()); got != c.want {
			t.Errorf("%+v is wired %s", c.Layout, got)
		}
	}
}

func TestColorOrderAndCap(t *testing.T) {
	d, frame := dimmer{Guard{allowed: 1}}, make([]byte, 3)
	d.encode(frame, []Color{{1, 0.5, 0}}, &Settings{Colors: ColorOrder(slices.Index(ColorOrders, "GRB")), Brightness: 40})
	if !bytes.Equal(frame, []byte{26, 102, 0}) {
		t.Errorf("orange is sent as %v", frame)
	}
}

func TestAStrobeRisesTooSlowlyToFlash(t *testing.T) {
	for period := 2; period < 3*FrameRate; period++ {
		var d dimmer
		var sent []byte
		for i := range 10 * FrameRate {
			frame, on := make([]byte, 3), float32(i%period*2/period)
			d.encode(frame, []Color{{on, on, on}}, &Settings{Brightness: 100})
			sent = append(sent, frame[0])
			if lowest := slices.Min(sent[max(i-FrameRate/3, 0):]); frame[0]-lowest >= 26 {
				t.Fatalf("a strobe of %d frames rises from %d to %d within a third of a second", period, lowest, frame[0])
			}
		}
	}
}

func TestEveryDrumShowsOnEveryShape(t *testing.T) {
	start := time.Unix(1e9, 0)
	for shape := range Cube + 1 {
		layout := DefaultSettings().Layout
		layout.Shape = shape
		places := layout.Places()
		colors := make([]Color, len(places))
		for lane := range chart.NumLanes {
			var pattern Pattern
			pattern.Drums[lane] = Color{1, 0, 0}
			reddest := func(age time.Duration) (red float32) {
				pulse := Played(&round.View{Strokes: []round.Stroke{{Lane: lane, Age: age, Velocity: 100}}})
				pattern.Paint(colors, places, start.Add(age), &pulse)
				for _, c := range colors {
					red = max(red, c[0]-c[2])
				}
				return red
			}
			if soon, late := reddest(50*time.Millisecond), reddest(2*time.Second); soon < 0.3 || late > 0 {
				t.Errorf("on shape %d the %v shows %v at once, and %v when it is over", shape, lane, soon, late)
			}
		}
	}
}
