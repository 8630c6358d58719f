package kit

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
)

// sitDown answers each step in turn from the stool, with no button pressed, and returns how long it took.
// Steps are by their place in Steps, and each one's times run from half a second after it is asked.
func sitDown(t *testing.T, answers map[int]wire) (*Wizard, time.Duration) {
	t.Helper()
	var now time.Duration
	w := NewWizard(preset("gm"), now)
	for step := range Steps {
		asked := now + 500*time.Millisecond
		for _, m := range answers[step] {
			now = asked + m.Time
			w.Advance(now)
			w.Hear(m.Message, now)
		}
		for ; w.Index() == step; now += 10 * time.Millisecond {
			if w.Advance(now); now > asked+time.Minute {
				t.Fatalf("stuck at %q", Steps[step].Ask)
			}
		}
	}
	return w, now
}

func thrice(key, velocity byte) wire {
	return wire{on(0, key, velocity-2), on(400, key, velocity), on(800, key, velocity+2)}
}

func TestWizardLearnsAnOddKitInUnderAMinute(t *testing.T) {
	w, took := sitDown(t, map[int]wire{
		0:  thrice(60, 70),
		1:  {on(0, 61, 70), on(3, 65, 15), on(400, 61, 70), on(797, 66, 12), on(800, 62, 70)}, // two zones, and crosstalk
		2:  {cc(0, 4, 5), cc(200, 4, 50), cc(300, 4, 100), on(300, 44, 50), on(302, 42, 90), cc(600, 4, 5)},
		3:  append(wire{cc(0, 4, 100), on(0, 44, 90)}, on(300, 63, 70), on(700, 63, 70)),
		4:  append(wire{cc(0, 4, 5)}, thrice(63, 70)...),
		5:  thrice(65, 70),
		7:  thrice(66, 70),
		8:  thrice(67, 70),
		9:  thrice(68, 70),
		10: thrice(69, 70),
		11: thrice(61, 18),
		12: thrice(61, 100),
	})
	want := Profile{Travel: Travel{5, 100}, Dynamics: Dynamics{Soft: 20, Usual: 70, Loud: 100}}
	want.Notes = Notes{
		21: HatPedal, 44: HatPedal, 83: HatPedal, 85: HatPedal,
		60: Kick, 61: Snare, 62: Snare, 63: EitherHat, 65: Tom1, 66: Tom3, 67: Crash, 68: Ride, 69: Spare,
	}
	if got := w.Profile(); got != want || !w.Done() || len(w.Clashes()) > 0 || took > time.Minute {
		t.Errorf("learned %+v in %v, with clashes %v", got, took, w.Clashes())
	}
}

func TestWizardKeepsUnstruckZonesAndDropsMissingPads(t *testing.T) {
	w, _ := sitDown(t, map[int]wire{0: thrice(36, 90), 1: thrice(38, 90), 3: {on(0, 46, 90), on(400, 42, 90)}, 4: thrice(46, 90), 8: thrice(49, 90)})
	p := w.Profile()
	if got := heard(p, on(0, 40, 90), on(100, 22, 90), on(200, 46, 90), on(300, 57, 90), on(400, 51, 90)); got != "snare hihat openhat crash" {
		t.Errorf("heard %q", got)
	}
	want := chart.Lanes(0).With(chart.Kick).With(chart.Snare).With(chart.HiHat).With(chart.Pedal).With(chart.Crash)
	if p.Pads() != want {
		t.Errorf("pads are %08b", p.Pads())
	}
	if soft, usual := p.Dynamics.Scale(30), p.Dynamics.Scale(90); soft > softVelocity || usual != usualVelocity {
		t.Errorf("with soft and loud skipped, 30 is %d and 90 is %d", soft, usual)
	}
}

func TestWizardGivesOneNoteToOnePadAndWarns(t *testing.T) {
	w, _ := sitDown(t, map[int]wire{0: thrice(36, 90), 5: thrice(48, 90), 6: thrice(48, 90)})
	if !slices.Equal(w.Clashes(), []Clash{{48, Tom1, Tom2}}) || w.Profile().Pads().Has(chart.Tom2) {
		t.Errorf("clashes %v, pads %08b", w.Clashes(), w.Profile().Pads())
	}
	if got := heard(w.Profile(), on(0, 48, 90)); got != "tom1" {
		t.Errorf("one stroke is %q", got)
	}
}

func TestWizardLearnsAHiHatWhoseNoteCameInThePedalsStep(t *testing.T) {
	for name, c := range map[string]struct {
		pedalStep, hatStep wire
		pedal              []uint8
	}{
		"the stamp sends it too":     {wire{on(0, 70, 90), on(45, 71, 60), on(600, 70, 90), on(645, 71, 60)}, thrice(71, 90), []uint8{70}},
		"the stamp sends it, louder": {wire{on(0, 70, 50), on(3, 71, 90)}, thrice(71, 90), nil},
		"a stick touches the hat":    {wire{on(0, 70, 90), on(300, 71, 40)}, append(wire{on(-300, 70, 90)}, thrice(71, 90)...), []uint8{70}},
		"the pedal has no note":      {wire{cc(0, 4, 0), on(100, 71, 40), cc(300, 4, 90)}, thrice(71, 90), nil},
		"two stamps are no hi-hat":   {wire{on(0, 70, 90)}, append(wire{on(-400, 70, 90), on(-200, 70, 90)}, thrice(71, 90)...), []uint8{70}},
	} {
		w, _ := sitDown(t, map[int]wire{0: thrice(36, 90), 2: c.pedalStep, 3: c.hatStep})
		if notes := w.Notes(); notes[71] != ClosedHat || !slices.Equal(notes.Of(HatPedal), c.pedal) {
			t.Errorf("%s: the hi-hat is %v and the pedal %v", name, notes.Of(ClosedHat), notes.Of(HatPedal))
		}
	}
	w, _ := sitDown(t, map[int]wire{0: thrice(36, 90), 2: {on(0, 44, 90)}, 3: thrice(44, 90)})
	if !slices.Equal(w.Clashes(), []Clash{{44, HatPedal, ClosedHat}}) {
		t.Errorf("a hi-hat that sends the pedal's note gives the warnings %v", w.Clashes())
	}
}

func TestWizardIgnoresALateStrokeOnThePadBefore(t *testing.T) {
	keys := []byte{60, 61, 44, 63, 64, 65, 66, 67, 68, 69, 70}
	answers := map[int]wire{}
	for step, key := range keys {
		answers[step] = thrice(key, 90)
	}
	clean, _ := sitDown(t, answers)
	for step := 1; step < len(keys); step++ {
		answers[step] = wire{on(-200, keys[step-1], 90)}
		for _, at := range []int{1000, 1400, 1800} {
			answers[step] = append(answers[step], on(at, keys[step], 90))
		}
		w, _ := sitDown(t, answers)
		if *w.Notes() != *clean.Notes() || len(w.Clashes()) > 0 {
			t.Errorf("%s has notes %v, with warnings %v", Steps[step].Title(), w.Notes().Of(Steps[step].Pad), w.Clashes())
		}
		answers[step] = thrice(keys[step], 90)
	}
}

func TestWizardLearnsAPedalThatRunsBackwards(t *testing.T) {
	w, _ := sitDown(t, map[int]wire{
		0: thrice(36, 90), 2: {cc(0, 4, 127), cc(300, 4, 0)}, 3: thrice(8, 90), 4: append(wire{cc(0, 4, 127)}, thrice(8, 90)...),
	})
	if got := w.Profile().Travel; got != (Travel{Open: 127, Closed: 0}) {
		t.Errorf("travel is %+v", got)
	}
}

func TestWizardWaitsGoesBackAndSkips(t *testing.T) {
	w := NewWizard(preset("gm"), 0)
	if w.Advance(silentFor - time.Second); w.Index() != 0 {
		t.Fatal("it went on without the player")
	}
	w.Hear(on(0, 38, 90).Message, time.Hour)
	w.Next(time.Hour)
	if w.Back(time.Hour); w.Index() != 0 || *w.Notes() != (Notes{}) {
		t.Fatalf("back at step %d with the kick on %v", w.Index(), w.Notes().Of(Kick))
	}
	for !w.Done() {
		w.Hear(on(0, 38, 90).Message, time.Hour)
		w.Skip(time.Hour)
	}
	if w.Profile() != preset("gm") {
		t.Error("skipping everything changed the profile")
	}
}

func TestWizardTakesOrdersFromTheKickAndSnare(t *testing.T) {
	const ms = time.Millisecond
	chord := func(at int) wire { return wire{on(at, 60, 90), on(at+15, 61, 70)} }
	for name, c := range map[string]struct {
		played  wire
		want    Instruction
		moves   int
		clashes int
	}{
		"one kick, with a bounce":           {wire{on(0, 60, 90), on(20, 60, 20)}, SkipStep, 1, 0},
		"a pad that sends the kick's note":  {thrice(60, 90), SkipStep, 1, 1},
		"a pad that shakes both":            {wire{on(0, 65, 120), on(2, 61, 30), on(3, 60, 10)}, GoOn, 1, 0},
		"a kick that shakes the snare":      {wire{on(0, 60, 120), on(2, 61, 30)}, SkipStep, 1, 0},
		"both together":                     {chord(0), GoBack, -1, 0},
		"the wrong pad, then both together": {append(wire{on(0, 65, 90)}, chord(400)...), AskAgain, 0, 0},
		"both together three times":         {slices.Concat(chord(0), chord(400), chord(800)), Leave, 0, 0},
	} {
		w := NewWizard(preset("gm"), 0)
		for _, key := range []byte{60, 61} {
			w.Hear(on(0, key, 90).Message, 0)
			w.Next(0)
		}
		for Steps[w.Index()].Pad != Tom1 {
			w.Skip(0)
		}
		step := w.Index()
		for _, m := range c.played {
			w.Hear(m.Message, m.Time)
		}
		_, next := w.Waiting(900 * ms)
		if staying := w.Advance(10 * time.Second); next != c.want || staying == (next == Leave) || w.Index()-step != c.moves || len(w.Clashes()) != c.clashes {
			t.Errorf("%s: order %d, moved %d, clashes %v", name, next, w.Index()-step, w.Clashes())
		}
		if learned := len(w.Notes().Of(Tom1)) > 0; learned != (c.want == GoOn) {
			t.Errorf("%s: the tom has notes %v", name, w.Notes().Of(Tom1))
		}
	}
}

func TestWizardGivesUpOnASilentKit(t *testing.T) {
	w := NewWizard(preset("gm"), 0)
	if !w.Advance(silentFor) || w.Index() != 1 {
		t.Fatal("a kit with no kick did not reach the snare")
	}
	if w.Advance(2 * silentFor) {
		t.Error("it is still asking")
	}
}
