package kit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/midi"
)

func sent(ms int, status, data1, data2 byte) midi.Timed {
	return midi.Timed{Time: time.Duration(ms) * time.Millisecond, Message: midi.Message{Status: status, Data1: data1, Data2: data2}}
}

func on(ms int, key, velocity byte) midi.Timed    { return sent(ms, 0x99, key, velocity) }
func cc(ms int, number, value byte) midi.Timed    { return sent(ms, 0xB9, number, value) }
func pressure(ms int, key, value byte) midi.Timed { return sent(ms, 0xA9, key, value) }

func gestures(p Profile, wire ...midi.Timed) (all []Gesture) {
	r := NewReader(p)
	for _, m := range wire {
		r.Read(m.Message, m.Time, func(g Gesture) { all = append(all, g) })
	}
	return all
}

// heard writes gestures as words, such as "snare?crosstalk" or "choke:crash". It leaves out presses of no lane.
func heard(p Profile, wire ...midi.Timed) string {
	var words []string
	for _, g := range gestures(p, wire...) {
		word := g.Action.String()
		switch {
		case g.Action == Press && g.Lane == NoLane:
			continue
		case g.Open:
			word = "openhat"
		case g.Action == Press:
			word = g.Lane.String()
		case g.Lane != NoLane:
			word += ":" + g.Lane.String()
		}
		if g.Doubt != None {
			word += "?" + g.Doubt.String()
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

type wire = []midi.Timed

func TestWhatArrivesOnTheWire(t *testing.T) {
	for _, c := range []struct {
		name string
		wire wire
		want string
	}{
		{"any channel", wire{sent(0, 0x90, 36, 90), sent(100, 0x9F, 38, 90)}, "kick snare"},
		{"both kinds of release", wire{on(0, 49, 90), on(1, 49, 0), sent(2, 0x89, 49, 64)}, "crash release:crash release:crash"},
		{"open and closed differ", wire{on(0, 42, 90), on(100, 46, 90), on(200, 26, 90), on(300, 22, 90)}, "hihat openhat openhat hihat"},
		{"one note follows the pedal", wire{on(0, 8, 90), cc(90, 4, 0), on(100, 8, 90), cc(190, 4, 90), on(200, 8, 90)}, "hihat openhat choke:hihat hihat"},
		{"a pedal that goes further", wire{cc(0, 4, 127), cc(1, 4, 64), on(2, 8, 90)}, "openhat"},
		{"closing cuts the open sound once", wire{cc(0, 4, 0), on(1, 46, 90), cc(50, 4, 40), cc(60, 4, 80), cc(70, 4, 0), cc(80, 4, 90)}, "openhat choke:hihat"},
		{"the open note follows the pedal", wire{cc(0, 4, 127), on(1, 46, 90), cc(90, 4, 0), on(100, 46, 90)}, "hihat openhat"},
		{"a kit with a closed note decides for itself", wire{cc(0, 4, 90), on(1, 42, 90), cc(90, 4, 70), on(100, 46, 90)}, "hihat openhat"},
		{"a stamp's faint note well before it", wire{on(0, 46, 12), on(28, 44, 110)}, "openhat withdraw:hihat?with-pedal pedal:hihat"},
		{"a stamp's faint note well after it", wire{on(0, 44, 110), on(28, 42, 12)}, "pedal:hihat hihat?with-pedal"},
		{"real strokes around a stamp", wire{on(0, 46, 90), on(16, 44, 110), on(44, 42, 90)}, "openhat pedal:hihat hihat"},
		{"a grab chokes", wire{pressure(0, 49, 0), on(0, 49, 90), pressure(500, 49, 127), pressure(600, 49, 0)}, "crash choke:crash"},
		{"pressure on a drum is nothing", wire{pressure(0, 38, 127)}, ""},
		{"companion controllers", wire{cc(0, 88, 64), cc(0, 16, 9), cc(0, 17, 9), cc(0, 18, 9), cc(0, 19, 127), on(0, 38, 90)}, "snare"},
		{"a stamp's hi-hat note", wire{on(0, 44, 60), on(3, 42, 100), on(100, 42, 100)}, "pedal:hihat hihat?with-pedal hihat"},
		{"a stamp's hi-hat note first", wire{on(0, 42, 100), on(3, 44, 60)}, "hihat withdraw:hihat?with-pedal pedal:hihat"},
		{"a grab's faint stroke", wire{pressure(0, 51, 127), on(5, 51, 15), on(35, 51, 100)}, "choke:ride ride?grab ride"},
		{"a grab's faint stroke first", wire{on(0, 51, 15), pressure(5, 51, 127)}, "ride withdraw:ride?grab choke:ride"},
		{"a cymbal fires the snare", wire{on(0, 49, 120), on(3, 38, 20)}, "crash snare?crosstalk"},
		{"crosstalk that comes first", wire{on(0, 38, 20), on(3, 49, 120), on(4, 36, 120)}, "snare withdraw:snare?crosstalk crash kick"},
		{"crosstalk comes within 10 ms", wire{on(0, 38, 20), on(11, 49, 120)}, "snare crash"},
		{"a beater bounces twice", wire{on(0, 36, 120), on(20, 36, 40), on(38, 36, 30)}, "kick kick?bounce kick?bounce"},
		{"a ghost note alone", wire{on(0, 38, 12)}, "snare"},
		{"a ghost note under a light hi-hat", wire{on(0, 42, 70), on(1, 38, 15)}, "hihat snare"},
		{"a ghost note just after an accent", wire{on(0, 38, 127), on(45, 38, 15)}, "snare snare"},
		{"a flam", wire{on(0, 38, 30), on(15, 38, 120)}, "snare snare"},
		{"a flat flam", wire{on(0, 38, 110), on(6, 38, 90)}, "snare snare"},
		{"pads struck together", wire{on(0, 36, 127), on(0, 38, 60), on(0, 49, 100), on(1, 57, 100)}, "kick snare crash crash"},
		{"a sustain pedal", wire{cc(0, 64, 70), cc(1, 64, 127), cc(2, 64, 0)}, "sustain-on sustain-off"},
	} {
		if got := heard(preset("gm"), c.wire...); got != c.want {
			t.Errorf("%s: heard %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRollsOfTwentyStrokesASecondSurvive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, key := range []byte{36, 38} {
		var roll wire
		for i := range 400 {
			roll = append(roll, on(50*i+random.IntN(9), key, byte(1+random.IntN(127))))
		}
		if got := heard(preset("gm"), roll...); strings.Contains(got, "?") || len(strings.Fields(got)) != len(roll) {
			t.Errorf("note %d: heard %s", key, got)
		}
	}
}

func TestAProfileTunesTheReader(t *testing.T) {
	p := preset("gm")
	p.Floors[chart.Snare], p.KeepFaint, p.Travel = 20, true, Travel{Open: 120, Closed: 10}
	got := heard(p, on(0, 49, 127), on(1, 38, 19), on(2, 38, 20), cc(99, 4, 15), on(100, 8, 90), cc(199, 4, 100), on(200, 8, 90))
	if want := "crash snare?below-floor snare hihat openhat"; got != want {
		t.Errorf("heard %q, want %q", got, want)
	}
}

func TestEveryNoteIsOnePressAndOneReleaseWithItsKey(t *testing.T) {
	p := preset("gm")
	p.Notes[60] = Spare
	for key := range byte(128) {
		got := slices.DeleteFunc(gestures(p, on(0, key, 77), on(1, key, 0)), func(g Gesture) bool { return g.Action > Release })
		if len(got) != 2 || got[0].Action != Press || got[0].Key != key || got[0].Velocity != 77 || got[1].Action != Release || got[1].Key != key {
			t.Errorf("note %d gave %+v", key, got)
		}
	}
}

func TestPausingFromTheStool(t *testing.T) {
	p := preset("gm")
	p.Notes[60] = Spare
	thrice := func(from, gap int, keys ...byte) (w wire) {
		for i := range 3 {
			for j, key := range keys {
				w = append(w, on(from+i*gap+8*j, key, 100))
			}
		}
		return w
	}
	for name, c := range map[string]struct {
		wire   wire
		pauses int
	}{
		"a spare pad":                 {wire{on(0, 60, 100)}, 1},
		"a spare pad that is shaken":  {wire{on(0, 60, 25), on(2, 38, 127)}, 0},
		"the signal":                  {append(wire{on(0, 36, 100)}, thrice(1200, 400, 49, 42)...), 1},
		"the signal on the ride":      {thrice(0, 300, 51, 57), 1},
		"the signal, carried on":      {append(thrice(0, 300, 49, 46), thrice(900, 300, 49, 46)...), 1},
		"with no rest before it":      {append(wire{on(0, 36, 100)}, thrice(500, 400, 49, 42)...), 0},
		"accents with the kick":       {thrice(0, 400, 49, 42, 36), 0},
		"two crashes":                 {thrice(0, 400, 49, 57), 0},
		"a count-in on the hi-hat":    {append(thrice(0, 400, 42), thrice(1200, 400, 42)...), 0},
		"a roll between two cymbals":  {wire{on(0, 49, 90), on(50, 51, 90), on(100, 49, 90), on(150, 51, 90), on(200, 49, 90), on(250, 51, 90)}, 0},
		"cymbals on each slow bar":    {thrice(0, 2000, 49, 42), 0},
		"keeping time with the pedal": {append(thrice(0, 400, 44), thrice(1200, 400, 44)...), 0},
	} {
		if got := strings.Count(heard(p, c.wire...), "pause"); got != c.pauses {
			t.Errorf("%s paused %d times", name, got)
		}
	}
}

func TestRandomMessagesGiveValidGesturesAndNoAllocation(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	p := preset("gm")
	p.Dynamics = Dynamics{Soft: 200, Usual: 3, Loud: 3} // as an editor might leave it
	r := NewReader(p)
	var at time.Duration
	var fault string
	check := func(g Gesture) {
		if g.Lane > NoLane || g.Key > 127 || g.Velocity > 127 || g.Action == Press && g.Velocity == 0 {
			fault = fmt.Sprintf("%+v", g)
		}
	}
	allocations := testing.AllocsPerRun(1, func() {
		for range 200000 {
			at += time.Duration(random.IntN(5e6))
			r.Read(midi.Message{Status: byte(random.Uint32()), Data1: byte(random.IntN(140)), Data2: byte(random.IntN(140))}, at, check)
		}
	})
	if fault != "" || allocations > 0 {
		t.Errorf("gesture %q, %v allocations", fault, allocations)
	}
}

func BenchmarkRead(b *testing.B) {
	r := NewReader(preset("gm"))
	for at := time.Duration(0); b.Loop(); at += 50 * time.Millisecond {
		r.Read(midi.Message{Status: 0x99, Data1: 38, Data2: 100}, at, func(Gesture) {})
	}
}
