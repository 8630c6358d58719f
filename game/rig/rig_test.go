package rig

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/midi/miditest"
	"drumhero/game/store"
	"drumhero/internal/check"
)

const ms = time.Millisecond

// bench is a rig with virtual devices, and what it has heard.
type bench struct {
	*Rig
	driver *miditest.Driver
	out    *audio.Virtual
	inputs []kit.Input
}

func newBench(t *testing.T, s *store.Store, port string) *bench {
	b := &bench{driver: &miditest.Driver{}, out: audio.NewVirtual(48000)}
	b.Rig = Open(s, Options{Port: port, MIDI: b.driver, Output: b.out})
	b.Listen(func(in kit.Input) { b.inputs = append(b.inputs, in) })
	t.Cleanup(func() { b.Close() })
	return b
}

func (b *bench) plug(name string) *miditest.Port {
	defer b.Scan()
	return b.driver.Plug(name)
}

// told checks the notices since the last call, by how each begins.
func told(t *testing.T, r *Rig, want ...string) {
	t.Helper()
	var got []string
	for len(r.Notices()) > 0 {
		got = append(got, (<-r.Notices()).String())
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("told %q, want %q", got, want)
	}
}

func TestAKitThatReturnsUnderAnotherNumberKeepsItsMapping(t *testing.T) {
	disk := store.MemoryBackend()
	b := newBench(t, store.New(disk), "")
	port := b.plug("TD-17 20:0")
	check.OK(t, b.SetProfile("TD-17", kit.Profile{Notes: kit.Notes{60: kit.Ride}}))
	port.Unplug()
	b.Scan()
	if b.NoKit() == nil || b.Active() != "keyboard" {
		t.Errorf("with no kit: %v, and %s is active", b.NoKit(), b.Active())
	}
	at := time.Now()
	b.plug("TD-17 24:0").Strike(60, 100, at)
	told(t, b.Rig, "TD-17 is connected", "TD-17 is disconnected", "TD-17 is connected")
	want := []kit.Input{{Gesture: kit.Gesture{Lane: chart.Ride, Key: 60, Velocity: 100}, At: at, Device: "TD-17"}}
	if !slices.Equal(b.inputs, want) || b.NoKit() != nil || b.Pads("") != chart.Lanes(0).With(chart.Ride) {
		t.Errorf("heard %+v, with pads %08b", b.inputs, b.Pads(""))
	}

	later := newBench(t, store.New(disk), "")
	port = later.plug("2- TD-17")
	port.Strike(60, 100, at)
	check.OK(t, later.ForgetProfile("TD-17"))
	port.Strike(60, 100, at)
	if later.inputs[0].Lane != chart.Ride || later.inputs[1].Lane != kit.NoLane {
		t.Errorf("the next run heard %+v", later.inputs)
	}
}

func TestAKitRepluggedBetweenScansIsReopened(t *testing.T) {
	b := newBench(t, store.Memory(), "")
	b.plug("DTX").Unplug()
	b.plug("DTX").Strike(59, 100, time.Now())
	if len(b.inputs) != 1 || b.inputs[0].Lane != chart.Crash {
		t.Errorf("heard %+v, want Yamaha's crash", b.inputs)
	}
}

func TestABusyPortIsNamedOnceAndTakenWhenFree(t *testing.T) {
	b := newBench(t, store.Memory(), "")
	b.ports.mu.Lock()
	port := b.driver.Plug("Nitro")
	port.SetBusy(true)
	b.ports.mu.Unlock()
	b.Scan()
	b.Scan()
	if !errors.Is(b.NoKit(), midi.ErrBusy) {
		t.Errorf("the reason is %v", b.NoKit())
	}
	port.SetBusy(false)
	b.Scan()
	told(t, b.Rig, "Nitro: busy in another program", "Nitro is connected")
}

func TestWhichPortsAreOpened(t *testing.T) {
	for part, want := range map[string][]string{
		"": {"TD-17", "TD-17 #2", "Keys"}, "td": {"TD-17", "TD-17 #2"}, "24:0": {"TD-17"}, "through": {"Midi Through"}, "dtx": nil,
	} {
		b := newBench(t, store.Memory(), part)
		b.driver.PlugPort(midi.Port{ID: "loop", Name: "Midi Through 14:0", Loop: true})
		for _, name := range []string{"TD-17 20:0", "TD-17 24:0", "Keys 28:0"} {
			b.plug(name)
		}
		if !slices.EqualFunc(b.Kits(), want, func(k Kit, name string) bool { return k.Name == name }) {
			t.Errorf("%q opened %v", part, b.Kits())
		}
		if want == nil && !strings.Contains(b.NoKit().Error(), `"dtx"`) {
			t.Errorf("the reason is %v", b.NoKit())
		}
	}
}

func TestOneKitOnTwoPortsIsHeardOnceButTwoPlayersBoth(t *testing.T) {
	for _, echo := range []bool{true, false} {
		b := newBench(t, store.Memory(), "")
		first, second := b.plug("TD-17"), b.plug("UM-ONE")
		at := time.Now()
		for i := range 20 {
			at = at.Add(100 * ms)
			first.Strike(38, 127, at)
			if echo || i%3 == 2 {
				second.Strike(38, 127, at.Add(ms))
			} else {
				second.Strike(38, 110, at.Add(ms))
			}
		}
		if want := map[bool]int{true: 20, false: 40}[echo]; len(b.inputs) != want {
			t.Errorf("echo %v: heard %d strokes, want %d", echo, len(b.inputs), want)
		}
	}
}

func TestAFloodLosesNoStrokeAndGrowsNoMemory(t *testing.T) {
	b := newBench(t, store.Memory(), "")
	port := b.plug("TD-17")
	strokes, at := 0, time.Now()
	b.Listen(func(in kit.Input) {
		if in.Action == kit.Press && in.Doubt == kit.None {
			strokes++
		}
	})
	const seconds, rate = 30, 3000
	allocations := testing.AllocsPerRun(seconds-1, func() {
		for i := range rate {
			at = at.Add(time.Second / rate)
			port.Send([...]midi.Message{{Status: 0xB9, Data1: 4, Data2: byte(i % 128)}, {Status: 0x99, Data1: 38, Data2: 100}, {Status: 0x89, Data1: 38}}[i%3], at)
		}
	})
	if strokes != seconds*rate/3 || allocations > 0 {
		t.Errorf("%d strokes, %v allocations a second", strokes, allocations)
	}
}

func TestWhatScreensReadEachFrameAllocatesNothing(t *testing.T) {
	b := newBench(t, store.Memory(), "")
	b.Listen(nil)
	if n := testing.AllocsPerRun(100, func() {
		g, _ := b.Settings().Keys.Gesture("F")
		b.Send(kit.Input{Gesture: g, Source: kit.Keyboard})
		_, _, _, _ = b.Kits(), b.NoKit(), b.Offsets(b.Active()), b.Pads("")
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestWatchSaysWhatWasFilteredAndWhy(t *testing.T) {
	b := newBench(t, store.Memory(), "")
	port, at := b.plug("TD-17"), time.Now()
	sightings, stop := b.Watch()
	for _, c := range []struct {
		status, data1, data2 byte
		want                 string
	}{
		{0x99, 48, 20, "tom1 20"},
		{0x99, 46, 120, "tom1 withdrawn: crosstalk from a hard stroke on another pad; hihat open 120"},
		{0x99, 38, 20, "snare filtered: crosstalk from a hard stroke on another pad"},
		{0x99, 99, 90, "not mapped to a drum"},
		{0xB9, 4, 90, "hi-hat pedal position"},
		{0xB9, 88, 1, "ignored"},
		{0xA9, 49, 127, "crash choked"},
		{0x99, 44, 90, "hihat withdrawn: sent by stamping the hi-hat pedal; hi-hat pedal"},
	} {
		port.Send(midi.Message{Status: c.status, Data1: c.data1, Data2: c.data2}, at)
		if s := <-sightings; s.Meaning() != c.want {
			t.Errorf("%v means %q, want %q", s.Message, s.Meaning(), c.want)
		}
	}
	stop()
	if port.Strike(36, 100, at); len(sightings) > 0 {
		t.Error("still watching")
	}
}

func TestABackupLeavesAKitAndKeysAsThePlayerSetThem(t *testing.T) {
	there, here := store.Memory(), store.Memory()
	full := kit.PresetFor("TD-17")
	full.Piano, full.KeepFaint, full.Floors[chart.Snare], full.Dynamics = true, true, 30, kit.Dynamics{Soft: 1, Usual: 2, Loud: 3}
	old := newBench(t, there, "")
	check.OK(t, errors.Join(old.SetProfile("TD-17", full), old.SetProfile("Nitro", full), old.Change(func(*Settings) {})))
	var backup bytes.Buffer
	leftOut, err := there.Backup(&backup, nil)
	check.OK(t, errors.Join(append(leftOut, err)...))

	b, small := newBench(t, here, ""), kit.Profile{Notes: kit.Notes{36: kit.Kick, 38: kit.Snare}}
	check.OK(t, b.SetProfile("TD-17", small))
	check.OK(t, b.Change(func(s *Settings) { s.Keys, _ = s.Keys.Bind(kit.Snare, s.Keys[kit.Kick]...) }))
	keys := b.Settings().Keys
	archive, err := zip.NewReader(bytes.NewReader(backup.Bytes()), int64(backup.Len()))
	check.OK(t, err)
	_, err = here.Restore(store.BackupInZip(archive, int64(backup.Len())), store.Rules{}, nil)
	check.OK(t, err)
	check.Same(t, b.Profile("TD-17"), small)
	check.Same(t, b.Profile("Nitro"), full)
	check.Same(t, b.Settings().Keys, keys)
}
