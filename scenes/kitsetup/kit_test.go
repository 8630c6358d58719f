package kitsetup

import (
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/store"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

// until waits for the wizard to ask for a step, and then as long as it takes to read it.
func until(s shelltest.Drummer, title string) {
	s.T.Helper()
	w := shelltest.Top[*wizardScreen](s.Driver).wizard
	for start := s.Now(); w.Done() || kit.Steps[w.Index()].Title() != title; s.Step() {
		if s.Now().Sub(start) > 7*time.Second {
			s.T.Fatalf("the wizard is at step %d, and not %q", w.Index(), title)
		}
	}
	s.Wait(time.Second / 2)
}

func TestAnOddKitIsSetUpFromTheStoolInUnderAMinute(t *testing.T) {
	d := newDriver(t)
	s, began := shelltest.Drummer{Driver: d, Port: d.PlugNew("DTX drums 20:0")}, d.Now()
	d.Shots("greeting")
	s.Hit(90, 100, 100, 100) // a note that no preset has
	until(s, "Kick")
	d.Shots("wizard-first")
	s.Hit(80, 100, 100, 100)
	until(s, "Snare")
	s.Port.Strike(31, 80, d.Now())
	if d.Step(); !s.Loud() {
		t.Error("a stroke made no sound")
	}
	s.Hit(80, 31, 34)
	until(s, "Hi-hat pedal")
	s.Pedal(4, 50, 88, 50, 4, 88)
	s.Hit(60, 44)
	until(s, "Closed hi-hat")
	s.Hit(80, 42, 79)
	until(s, "Open hi-hat")
	s.Pedal(4)
	s.Hit(80, 46, 78)
	until(s, "High tom")
	s.Hit(80, 43, 43) // the wrong one
	until(s, "Mid tom")
	s.Together(100, 31, 1)
	until(s, "High tom")
	s.Hit(80, 48, 48)
	until(s, "Mid tom")
	s.Hit(80, 100) // there is none
	until(s, "Floor tom")
	s.Hit(80, 43, 43)
	d.Shots("wizard-tom")
	until(s, "Crash")
	s.Hit(80, 59, 49)
	until(s, "Ride")
	s.Hit(80, 51, 53, 52)
	until(s, "Pause pad")
	s.Hit(80, 70)
	until(s, "Your softest")
	s.Hit(20, 31, 31, 31)
	until(s, "Your loudest")
	s.Hit(115, 31, 31, 31)
	d.Wait(2 * time.Second)
	d.Settle()
	shelltest.Top[*reviewScreen](d)
	d.Shots("review")
	s.Hit(80, 31)
	shelltest.Top[*listeningScreen](d)
	s.Hit(80, 43, 43)
	d.Shots("listening")
	s.Hit(80, 31, 31)

	if took := d.Now().Sub(began); !d.AtTabs() || d.UI.InDialog() || took > time.Minute {
		t.Errorf("after %v the screen is %T", took, d.Top())
	}
	t.Log("set-up took", d.Now().Sub(began))
	p := d.Rig.Profile("DTX drums")
	for key, want := range map[uint8]kit.Pad{100: kit.Kick, 34: kit.Snare, 78: kit.OpenHat, 48: kit.Tom1, 43: kit.Tom3, 59: kit.Crash, 52: kit.Ride, 70: kit.Spare} {
		if p.Notes[key] != want {
			t.Errorf("note %d is %v, want %v", key, p.Notes[key], want)
		}
	}
	if p.Pads().Has(chart.Tom2) || p.Travel != (kit.Travel{Open: 4, Closed: 88}) || p.Dynamics != (kit.Dynamics{Soft: 20, Usual: 80, Loud: 115}) {
		t.Errorf("learned %+v", p)
	}
	if got := d.Rig.Settings(); got.Listening != rig.ModuleSounds || !got.DrumsOff {
		t.Errorf("listening %v, drums off %v", got.Listening, got.DrumsOff)
	}
}

func TestTheWizardWarnsWaitsForItsKitAndCanBeLeftOrUndone(t *testing.T) {
	d := newDriver(t)
	shell.ChangeRig(d.App, true, func(s *rig.Settings, left bool) { s.LeftHanded = left })
	s := shelltest.Drummer{Driver: d, Port: d.Plug(shelltest.LongKitName)}
	before := kit.PresetFor("")
	before.Notes[38] = kit.Spare // which must not act as Back while pads are being learned
	d.SaveProfile(shelltest.LongKitName, before)
	d.Open(&wizardScreen{device: shelltest.LongKitName})
	s.Hit(90, 36, 36)
	until(s, "Snare")
	s.Hit(90, 38, 36, 36, 38)
	w := shelltest.Top[*wizardScreen](d).wizard
	if len(w.Clashes()) != 1 {
		t.Errorf("clashes: %v", w.Clashes())
	}
	d.Shots("wizard-clash")
	s.Port.Unplug()
	d.Rig.Scan()
	if d.Wait(8 * time.Second); w.Index() != 1 {
		t.Error("it went on without its kit")
	}
	s.Port = d.Plug(shelltest.LongKitName)
	until(s, "Hi-hat pedal")
	s.Together(36, 38, 3)
	if d.Wait(time.Second); !d.AtTabs() || d.Rig.Profile(shelltest.LongKitName) != before {
		t.Fatalf("after leaving, the screen is %T", d.Top())
	}

	d.Open(&wizardScreen{device: shelltest.LongKitName})
	s.Hit(90, 60)
	for range kit.Steps {
		d.Press(ui.Choose)
	}
	if d.Rig.Profile(shelltest.LongKitName).Notes[60] != kit.Kick {
		t.Error("the kick was not saved")
	}
	if d.Choose("Undo set-up"); d.Rig.Profile(shelltest.LongKitName) != before {
		t.Error("set-up was not undone")
	}
}

func TestAKitIsGreetedOnceAndCostsANewcomerNoFourthPress(t *testing.T) {
	home := store.Memory()
	d := newDriverOn(t, home)
	d.MIDI.Plug("MIDIIN2 (TD-17)")
	d.PlugNew("TD-17 20:0")
	if !d.UI.InDialog() {
		t.Fatal("no greeting")
	}
	d.Strike(chart.Snare)
	if d.UI.InDialog() {
		t.Error("one stroke did not answer for both ports")
	}

	d = newDriverOn(t, home)
	if d.PlugNew("2- TD-17"); d.UI.InDialog() {
		t.Error("a kit that declined was greeted again")
	}
	d.MIDI.Plug("Nitro MIDI 1")
	s := shelltest.Drummer{Driver: d, Port: d.PlugNew("Nitro MIDI 2")}
	s.Hit(90, 36, 36)
	if got := shelltest.Top[*wizardScreen](d).device; got != "Nitro MIDI 2" {
		t.Errorf("setting up %q, and not the port that was played", got)
	}
}

func TestEachNewDeviceIsAskedAbout(t *testing.T) {
	d := newDriver(t)
	d.MIDI.Plug(shelltest.LongKitName)
	d.PlugNew("USB MIDI")
	d.Shots("greeting-long")
	d.Choose("Just play")
	d.Choose("It's a keyboard")
	if d.UI.InDialog() || !d.Rig.Piano("USB MIDI") || d.Rig.Piano(kit.Name(shelltest.LongKitName)) {
		t.Errorf("after two answers the devices are %+v", d.Rig.Kits())
	}
}

func TestTheTestScreenExplainsFiltersAndSetsFloors(t *testing.T) {
	d := newDriver(t)
	d.Plug(shelltest.LongKitName)
	s := shelltest.Drummer{Driver: d, Port: d.Plug("TD-17")}
	OpenPadTest(d.App, "TD-17")
	d.Wait(8 * time.Second)
	screen := shelltest.Top[*kitTestScreen](d)
	d.Shots("test-empty")
	s.Pedal(60)
	s.Hit(90, 99, 36)
	s.Port.Strike(48, 14, d.Now())
	s.Port.Strike(49, 120, d.Now())
	s.Port.Strike(38, 16, d.Now())
	if d.Step(); !s.Loud() {
		t.Error("the crash made no sound")
	}
	d.Shots("test")
	var remarks []string
	for _, line := range screen.log {
		word, _, _ := strings.Cut(line.remark, " from")
		remarks = append(remarks, word)
	}
	if want := []string{"No pad has this note. Set-up can learn it", "", "Withdrawn: crosstalk", "", "Filtered: crosstalk"}; !slices.Equal(remarks, want) {
		t.Errorf("the log says %q", remarks)
	}

	d.Wait(2 * time.Second)
	s.Together(49, 42, 3)
	d.Wait(time.Second)
	s.Hit(90, 43, 43, 38, 43, 43, 51, 51, 51) // filters off, and the snare's floor up three steps
	d.Shots("test-adjust")
	if p := d.Rig.Profile("TD-17"); !p.KeepFaint || p.Floors[chart.Snare] != 12 {
		t.Errorf("saved %+v", p)
	}
	d.Choose("Play the pads")
	if s.Hit(10, 38); !strings.Contains(screen.log[len(screen.log)-1].remark, "floor") {
		t.Errorf("under the floor: %+v", screen.log[len(screen.log)-1])
	}
	d.Press(ui.Back)
	d.Choose("Forget this kit")
	if d.Choose("Forget it"); !d.Rig.IsNewKit("TD-17") {
		t.Error("the kit is still known")
	}
}

func TestSetUpScreensDoNotAllocate(t *testing.T) {
	d := newDriver(t)
	s := shelltest.Drummer{Driver: d, Port: d.Plug("TD-17")}
	for _, screen := range []shell.Screen{
		&wizardScreen{device: "TD-17"}, &reviewScreen{}, &listeningScreen{}, &kitTestScreen{},
		&bindingsScreen{source: kit.Keyboard}, &calibrationScreen{device: "TD-17"},
	} {
		d.Open(screen)
		s.Hit(90, 36)
		d.AllocatesNothing()
	}
}

func TestAKeyboardIsNotGreetedAndNeitherSteersNorPauses(t *testing.T) {
	d := newDriver(t)
	port := d.PlugNew("Keystation 49 MK3")
	for range 3 { // the notes of a crash with a hi-hat, and then of a snare
		d.Note(port, 49, 100)
		d.Note(port, 42, 100)
		d.Wait(200 * time.Millisecond)
	}
	d.Note(port, 38, 100)
	d.Note(port, 38, 100)
	d.Settle()
	if !d.AtTabs() || d.UI.InDialog() || d.UI.Pads != (ui.PadMap{}) || d.Waiting() {
		t.Error("a keyboard was taken for a kit")
	}

	d = newDriver(t)
	d.PlugNew("USB MIDI")
	d.Shots("greeting")
	d.Choose("It's a keyboard")
	if !d.Rig.Piano("USB MIDI") || d.UI.InDialog() {
		t.Error("the greeting did not take it for a keyboard")
	}
}
