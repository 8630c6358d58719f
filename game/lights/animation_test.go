package lights

import (
	"math/rand/v2"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/store"
	"drumhero/internal/check"
)

func randomFrame(random *rand.Rand) (f Frame) {
	for range 60 {
		f[random.IntN(len(f))] = Lit(Hue(random.IntN(len(hues))), random.IntN(FullLevel+1))
	}
	return f
}

func TestEffectsKeepWhatTheyShould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		f := randomFrame(random)
		check.Same(t, f.Shifted(Cell{1, -1, 1}).Shifted(Cell{-1, 1, -1}), f)
		mirrored, faded := f.Mirrored(), f.Faded()
		for i, led := range f {
			across := CellOf(i)
			across[0] = Side - 1 - across[0]
			if led != 0 && (mirrored[i] != led || mirrored[across.Index()] == 0) {
				t.Fatalf("the mirror has lost LED %d or its reflection", i)
			}
			if led != 0 && faded[0][i].level() >= led.level() {
				t.Fatalf("LED %d does not fade", i)
			}
		}
		check.Same(t, faded[len(faded)-1], Frame{})
	}
}

func TestTextCrossesItsLayerUpright(t *testing.T) {
	frames, err := Scrolling("T", 1, 3)
	check.OK(t, err)
	var rows [Side]int
	for i, led := range frames[Side-1] {
		if cell := CellOf(i); led.level() > FullLevel/2 {
			check.Same(t, cell[2], 3)
			rows[cell[1]]++
		}
	}
	if rows[Side-1] < 5 || rows[0] < 1 || rows[0] > 2 {
		t.Errorf("from the bottom, the rows of a T have %v LEDs", rows)
	}
	check.Same(t, frames[len(frames)-1], Frame{})
}

// steps returns an animation that lights one LED of the back layer in each frame, from left to right.
func steps(trigger Trigger, rate int) Animation {
	a := Animation{Name: "Steps", Trigger: trigger, Rate: rate, Frames: make([]Frame, Side)}
	for x := range a.Frames {
		a.Frames[x][Cell{x, 1, Side - 1}.Index()] = Lit(0, FullLevel)
	}
	return a
}

// whiteLED returns the LED of a strip of eight that is white, or -1.
func whiteLED(p Pattern, now time.Time, pulse Pulse) int {
	colors := make([]Color, Side)
	p.Paint(colors, Layout{Length: Side}.Places(), now, &pulse)
	for i, c := range colors {
		if min(c[0], c[1], c[2]) > 0.9 {
			return i
		}
	}
	return -1
}

func TestAPatternPlaysAtItsOwnRateOnItsDrumOrInTimeOnTheBeat(t *testing.T) {
	var all Animations
	all.Put("1", steps(OnDrum(chart.Snare), 4))
	all.Put("2", steps(OnBeat, 8))
	p, start := Pattern{Own: all.Bindings()}, time.Unix(50, 0)
	var strokes Strokes
	strokes.Add(chart.Snare, 127, start)
	for after, want := range map[time.Duration]int{0: 0, 300 * time.Millisecond: 1, 1900 * time.Millisecond: 7, 2 * time.Second: -1} {
		check.Same(t, whiteLED(p, start, strokes.Pulse(start.Add(after))), want)
	}
	for beat, want := range map[float64]int{-1: -1, 0: -1, 0.1: 0, 1: 4, 2: 0, 3.9: 7} {
		check.Same(t, whiteLED(p, start, Pulse{Beat: beat}), want)
	}
	p.Preview = Preview{Animation: new(steps(NoTrigger, 10)), Frame: 6, Since: start}
	check.Same(t, whiteLED(p, start.Add(350*time.Millisecond), Pulse{Beat: 1}), 1)
}

func TestPatternsAreStoredWholeAndATriggerHasOne(t *testing.T) {
	backend := store.MemoryBackend()
	first, second := steps(OnDrum(chart.Kick), 12), steps(OnDrum(chart.Kick), 500).Spliced(0, 2, randomFrame(rand.New(rand.NewPCG(2, 2))))
	check.OK(t, OpenAnimations(store.New(backend)).Update(func(all *Animations) {
		all.Put("1", first)
		all.Put("2", second)
	}))
	first.Trigger, second.Rate = NoTrigger, FrameRate
	check.Same(t, OpenAnimations(store.New(backend)).Get().ByID, map[string]Animation{"1": first, "2": second})
}

func TestTheGuardLetsNoStrobeFlashMoreThanThreeTimesASecond(t *testing.T) {
	for period := 2; period < FrameRate; period++ {
		var guard Guard
		var low float32
		flashes := 0
		for frame := range 10 * FrameRate {
			lit := float32(min(frame%period, 1))
			light := lit * guard.Share([]Color{{lit, lit, lit}}, 1.0/FrameRate)
			if light-low >= 0.1 {
				flashes, low = flashes+1, 1
			}
			low = min(low, light)
		}
		if flashes > 30 {
			t.Errorf("a strobe of %d frames gives %d flashes in ten seconds", period, flashes)
		}
	}
}

// BenchmarkPaint paints a frame for the largest lights, with a pattern on every drum and each just struck.
func BenchmarkPaint(b *testing.B) {
	var all Animations
	var strokes Strokes
	now := time.Unix(50, 0)
	for lane := range chart.NumLanes {
		all.Put(lane.String(), steps(OnDrum(lane), 10))
		strokes.Add(lane, 100, now)
	}
	places := Layout{Shape: Matrix, Width: MaxSide, Height: MaxSide}.Places()
	p, pulse, colors := Pattern{Own: all.Bindings()}, strokes.Pulse(now), make([]Color, len(places))
	for b.Loop() {
		p.Paint(colors, places, now, &pulse)
	}
}
