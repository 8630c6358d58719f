package rig

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"drumhero/game/audio"
	"drumhero/game/kit"
	"drumhero/game/midi/miditest"
	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/xmtools/mix"
)

// cards is a machine's outputs. The first is the default, and none can be had exclusively.
type cards struct{ names []string }

type card struct {
	*audio.Virtual
	status audio.Status
	gains  [mix.NumBuses]float32
	closed bool
}

func (c *card) Status() audio.Status { return c.status }

func (c *card) Resize(buffer time.Duration) { c.status.Buffer = buffer }

func (c *card) Close() error {
	c.closed = true
	c.status.Err = errors.New("gone")
	return nil
}

func (c *card) Do(command mix.Command) mix.Frame {
	c.gains[command.Bus] = command.Gain
	return 0
}

func (c *cards) list() (devices []audio.Device, _ error) {
	for _, name := range c.names {
		devices = append(devices, audio.Device{Name: name})
	}
	return devices, nil
}

func (c *cards) open(o audio.Options) audio.Output {
	out := &card{Virtual: audio.NewVirtual(48000), status: audio.Status{Device: o.Device, Latency: 10 * ms}}
	out.Resize(cmp.Or(o.Buffer, audio.DefaultBuffer))
	if o.Device == "" && len(c.names) > 0 {
		out.status.Device = c.names[0]
	}
	if !slices.Contains(c.names, out.status.Device) || o.Exclusive {
		out.status.Err = errors.New("no sound")
	}
	return out
}

// withCards runs a test in which the rig scans only while the test sleeps.
func withCards(t *testing.T, buffer time.Duration, names []string, test func(*testing.T, *Rig, *cards)) {
	synctest.Test(t, func(t *testing.T) {
		c := &cards{names}
		r := open(store.Memory(), Options{MIDI: &miditest.Driver{}, Buffer: buffer}, c.open, c.list)
		defer r.Close()
		test(t, r, c)
	})
}

func TestSoundGoesAndComes(t *testing.T) {
	withCards(t, 0, nil, func(t *testing.T, r *Rig, c *cards) {
		become := func(names ...string) {
			r.sound.mu.Lock()
			c.names = names
			if !slices.Contains(names, r.Output().Status().Device) {
				r.Output().Close()
			}
			r.sound.mu.Unlock()
			time.Sleep(5 * time.Second)
			synctest.Wait()
		}
		become()
		told(t, r, "no sound")
		become("Speakers", "Module")
		check.OK(t, r.Change(func(s *Settings) { s.Output, s.Exclusive, s.Volumes.Music = "Module", true, 0.5 }))
		told(t, r, "Sound is on Speakers", "Sound is on Module")
		become("Speakers")
		told(t, r, "gone", "Sound is on Speakers")
		become("Speakers", "Module")
		told(t, r, "Sound is on Module")
		become()
		become("Speakers")
		become("Speakers", "Module")
		told(t, r, "gone", "Sound is on Speakers", "Sound is on Module")
		if gains := r.Output().(*card).gains; gains != [...]float32{0.25, 1, 1} {
			t.Errorf("the new output's gains are %v", gains)
		}
	})
}

func TestVolumesAndDrumsOff(t *testing.T) {
	withCards(t, 0, []string{"Speakers"}, func(t *testing.T, r *Rig, _ *cards) {
		out := r.Output().(*card)
		check.OK(t, r.Change(func(s *Settings) {
			s.Volumes = Volumes{Music: 7, Drums: 1, Click: 0.5}
			s.ListenAt(ModuleSounds)
		}))
		if out.gains != [...]float32{1, 1, 0.25} || r.Output() != out {
			t.Errorf("gains are %v, or the output was reopened", out.gains)
		}
		var heard kit.Input
		r.Listen(func(in kit.Input) { heard = in })
		r.Send(kit.Input{})
		if !heard.DrumsOff {
			t.Error("a stroke does not say that the game's drums are off")
		}
	})
}

func TestDropoutsOfferTheNextBuffer(t *testing.T) {
	withCards(t, 5*ms, []string{"Speakers"}, func(t *testing.T, r *Rig, _ *cards) {
		r.Output().(*card).status.Dropouts = 3
		before := r.Output().Status()
		if _, ok := r.LargerBuffer(before); ok {
			t.Error("offered after a clean song")
		}
		r.Output().(*card).status.Dropouts++
		next, _ := r.LargerBuffer(before)
		check.OK(t, r.SetBuffer(next))
		if got := r.Output().Status().Buffer; got != 7*ms {
			t.Errorf("the buffer is %v", got)
		}
	})
}

func TestOffsetsAndWarningsBelongToAKitAndAnOutput(t *testing.T) {
	withCards(t, 0, []string{"Speakers", "AirPods", "TV"}, func(t *testing.T, r *Rig, _ *cards) {
		use := func(name string) { check.OK(t, r.Change(func(s *Settings) { s.Output = name })) }
		use("TV")
		offsets := Offsets{Input: 120 * ms, Picture: -15 * ms}
		check.OK(t, r.SetOffsets("TD-17", offsets))
		for output, want := range map[string]string{"Speakers": "", "AirPods": "Bluetooth", "TV": "130 ms late"} {
			use(output)
			if got := r.SlowOutput("TD-17"); !strings.Contains(got, want) || (got == "") != (want == "") {
				t.Errorf("%s: warned %q", output, got)
			}
			if (r.Offsets("TD-17") == offsets) != (output == "TV") || r.Calibrated("keyboard") {
				t.Errorf("%s: offsets %+v", output, r.Offsets("TD-17"))
			}
		}
	})
}

func TestACalibrationMadeUnderAWrongClockIsKeptButNotApplied(t *testing.T) {
	const old = `{"version": 1, "data": {"offsets": {"TD-17": {"Speakers": {"input_ms": -17, "picture_ms": 30}}}}}`
	for _, retimed := range []bool{false, true} {
		disk := store.MemoryBackend()
		check.OK(t, disk.Write("kits.json", []byte(old)))
		out := &card{Virtual: audio.NewVirtual(48000), status: audio.Status{Device: "Speakers", Retimed: retimed}}
		r := Open(store.New(disk), Options{Output: out, MIDI: &miditest.Driver{}})
		defer r.Close()
		check.OK(t, r.SetOffsets("keyboard", Offsets{Input: 9 * ms}))
		check.Same(t, r.Offsets("keyboard").Input, 9*ms)
		check.Same(t, r.Offsets("TD-17") == Offsets{}, retimed)
		check.Same(t, r.Calibrated("TD-17"), !retimed)
		check.Same(t, []bool{r.CalibrationOutdated("TD-17"), r.CalibrationOutdated("keyboard")}, []bool{retimed, false})
		check.Same(t, openKits(store.New(disk)).Get().Offsets["TD-17"]["Speakers"].InputMS, -17)
	}
}

func TestAStoppedExclusiveStreamIsClosedBeforeItIsOpenedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var holder *card
		openExclusive := func(audio.Options) audio.Output {
			out := &card{Virtual: audio.NewVirtual(48000), status: audio.Status{Device: "Module", Exclusive: true}}
			if holder != nil && !holder.closed {
				out.status.Err = errors.New("in use")
			} else {
				holder = out
			}
			return out
		}
		r := open(store.Memory(), Options{MIDI: &miditest.Driver{}}, openExclusive, new(cards).list)
		defer r.Close()
		holder.status.Err = errors.New("stopped")
		r.Scan()
		told(t, r, "stopped", "Sound is on Module")
	})
}

func TestEveryDrumHasTwoKeysOfItsOwn(t *testing.T) {
	keys := DefaultKeys()
	for _, pad := range Bindable {
		if len(keys[pad]) != 2 {
			t.Errorf("%v has %v", pad, keys[pad])
		}
		for _, name := range keys[pad] {
			if g, ok := keys.Gesture(name); !ok || g.Plays() != pad.Plays() || g.Open != (pad == kit.OpenHat) {
				t.Errorf("%s plays %+v", name, g)
			}
		}
	}
}

func TestRebindingTakesAKeyFromItsOldPadForGood(t *testing.T) {
	disk := store.MemoryBackend()
	b := newBench(t, store.New(disk), "")
	binder := NewBinder(b.Settings().Keys)
	binder.Press("F")
	binder.Press("J")
	if binder.Pad() != kit.Snare || binder.TakenFrom() != kit.Snare {
		t.Errorf("asking for %v, having taken from %v", binder.Pad(), binder.TakenFrom())
	}
	binder.Next()
	binder.Press("X")
	binder.Press("X")
	check.OK(t, b.Change(func(s *Settings) { s.Keys = binder.Bindings() }))
	keys := newBench(t, store.New(disk), "").Settings().Keys
	if !slices.Equal(keys[kit.Kick], []string{"F", "J"}) || len(keys[kit.Snare]) > 0 || !slices.Equal(keys[kit.ClosedHat], []string{"X"}) || keys.Pads().Has(kit.Snare.Lane()) {
		t.Errorf("the next run has %v", keys)
	}
}
